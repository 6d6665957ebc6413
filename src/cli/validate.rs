use std::path::PathBuf;

use crate::Exit;
use crate::commands::validate::validate;
use crate::report::console::{self, Console};
use tempter_plumbing::error::Result;

/// Check that files are exactly what a contest may ship
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter validate mazes.in
  tempter validate data more.zip")]
pub struct Args {
    /// Input files, folders or zips; - is standard input
    #[arg(value_name = "FILE|DATA", default_value = "-")]
    data: Vec<PathBuf>,
    /// A plan whose edition to go by
    #[arg(long, value_name = "PLAN")]
    problem: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Exit> {
    let result = validate(&args.data, args.problem.as_deref(), console)?;
    console::show(&result, args.json)?;
    if result.is_incomplete {
        return Ok(Exit::FAILED);
    }
    Ok(Exit::ok_if(result.valid))
}
