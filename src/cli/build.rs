use std::path::PathBuf;

use super::{Exit, options};
use crate::dataset::{self, Destination, Plan};
use crate::plumbing::error::Result;
use crate::plumbing::escape;
use crate::report::{console, count};

/// Make a dataset: inputs, answers and a manifest
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter build -o data
  tempter build -o data --suite plan.toml --seed 7 --force")]
pub struct Args {
    /// The folder to make
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// standard, hard, or a plan file
    #[arg(long, value_name = "NAME", default_value = "standard")]
    suite: PathBuf,
    /// The same seed always gives the same bytes [default: drawn and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Replace an earlier dataset
    #[arg(long)]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let plan = Plan::find(&args.suite)?;
    let destination = Destination::claim(&args.output, args.force)?;
    let built = dataset::build(&plan, options::seed(args.seed))?;
    destination.write(&built)?;
    console::show(&built, args.json)?;
    console::aside(format!(
        "wrote {} to {}",
        count(built.tests.len(), "test"),
        escape::path(&args.output)
    ));
    Ok(Exit::OK)
}
