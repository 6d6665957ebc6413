use std::path::PathBuf;

use crate::Exit;
use crate::commands::init::{InitOptions, init};
use crate::report::console;
use tempter_plumbing::error::Result;

/// Start your own edition: a plan, statements and solutions to edit
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tempter init spring\n  tempter init spring --sides 5,7")]
pub struct Args {
    /// The folder to make
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// One subtask for each largest side
    #[arg(
        long,
        value_name = "N,...",
        value_delimiter = ',',
        default_value = "4,6,8"
    )]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=8))]
    sides: Vec<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let options = InitOptions {
        folder: args.folder,
        sides: args.sides,
    };
    console::show(&init(&options)?, args.json)?;
    Ok(Exit::OK)
}
