use std::path::PathBuf;

use crate::Exit;
use crate::commands::doctor::doctor;
use crate::report::console;
use tempter_plumbing::error::Result;

/// Show the compilers found and the confinement in force
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tempter doctor\n  tempter doctor --json")]
pub struct Args {
    /// A TOML file that extends or overrides the language table
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    console::show(&doctor(args.languages)?, args.json)?;
    Ok(Exit::OK)
}
