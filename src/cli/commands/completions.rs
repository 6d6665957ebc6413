//! `completions`: a completion script.

use crate::Exit;
use crate::report::console;
use tempter_plumbing::error::Result;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter completions bash > tempter.bash
  tempter completions zsh > _tempter")]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<Exit> {
    // Through a buffer, because the generator panics if its writer fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "tempter", &mut script);
    Exit::after_stream(console::data(&script))
}
