use std::path::PathBuf;

use crate::Exit;
use crate::commands::build::{BuildOptions, build};
use crate::report::console::{self, Console};
use tempter_plumbing::error::Result;

/// Make a dataset: inputs, answers and a manifest
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter build -o data
  tempter build -o data --suite plan.toml --seed 7 --force
  tempter build -o data --suite plan.toml --keep-data")]
pub struct Args {
    /// The folder to make
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// standard, hard, or a plan file
    #[arg(long, value_name = "NAME", default_value = "standard")]
    suite: PathBuf,
    /// In one version of tempter, a seed always gives the same bytes [default: drawn and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Replace an earlier dataset
    #[arg(long)]
    force: bool,
    /// Take up a changed story or solution, and keep the tests that the folder has
    #[arg(long, conflicts_with = "seed")]
    keep_data: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Exit> {
    let options = BuildOptions {
        output: args.output,
        suite: args.suite,
        seed: args.seed,
        force: args.force,
        keeps_data: args.keep_data,
    };
    let result = build(&options, console)?;
    console::show(&result, args.json)?;
    Ok(Exit::ok_if(!result.has_failed))
}
