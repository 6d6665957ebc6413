use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::Exit;
use super::options::{self, DataOptions};
use crate::export::{FORMATS, Format, Problem, Target};
use crate::plumbing::error::Result;
use crate::report::data::Exported;
use crate::report::{console, count};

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
    data: DataOptions,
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

pub fn run(args: &Args) -> Result<Exit> {
    let target = Target::claim(args.format, &args.output, args.force)?;
    let problem = Problem::new(args.data.load(|| options::seed(args.seed))?.tests)?;
    let messy = problem
        .tests
        .iter()
        .filter(|test| test.messy.is_some())
        .count();
    if messy > 0 {
        console::note(format!(
            "the package has the canonical form of {}",
            count(messy, "messy input")
        ));
    }
    let package = target.write(&problem)?;
    package.warnings.iter().for_each(console::warn);
    let exported = Exported {
        format: args.format,
        path: &args.output,
        tests: problem.tests.len(),
        package,
    };
    console::show(&exported, args.json).map(|()| Exit::OK)
}
