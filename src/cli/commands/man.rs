//! `man`: manual pages.

use std::path::PathBuf;

use crate::Exit;
use tempter_plumbing::error::{Context, Result};

/// Write a manual page for each command
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter man -o man1")]
pub struct Args {
    /// The folder for tempter.1 and the others
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(args: &Args, command: clap::Command) -> Result<Exit> {
    std::fs::create_dir_all(&args.output)
        .and_then(|()| clap_mangen::generate_to(command, &args.output))
        .at("write in", &args.output)?;
    Ok(Exit::OK)
}
