use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::Exit;
use crate::commands::export::{ExportOptions, export};
use crate::options::DataArgs;
use crate::report::console::{self, Console};
use tempter_plumbing::error::Result;
use tempter_problem::export::{FORMATS, Format};

/// Write a package that a contest system takes as it is
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter export --format domjudge -o tempter.zip
  tempter export --format kattis -o tempter --data data")]
pub struct Args {
    /// The kind of package
    #[arg(long, value_name = "NAME", value_parser = format())]
    format: &'static Format,
    /// A zip if it ends in .zip; otherwise a folder, or one XML file for fps
    #[arg(long, short, value_name = "PATH")]
    output: PathBuf,
    #[command(flatten)]
    data: DataArgs,
    /// The suite's seed [default: drawn and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Replace the folder of an earlier export
    #[arg(long)]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn format() -> impl TypedValueParser<Value = &'static Format> {
    PossibleValuesParser::new(
        FORMATS.map(|format| PossibleValue::new(format.name).help(format.systems)),
    )
    .try_map(|name| {
        FORMATS
            .into_iter()
            .find(|format| format.name == name)
            .ok_or("no such format")
    })
}

pub fn run(args: Args, console: &Console) -> Result<Exit> {
    let options = ExportOptions {
        format: args.format,
        output: args.output,
        data: args.data.source(),
        seed: args.seed,
        force: args.force,
    };
    console::show(&export(&options, console)?, args.json)?;
    Ok(Exit::OK)
}
