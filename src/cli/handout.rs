use std::path::PathBuf;

use crate::Exit;
use crate::commands::handout::{HandoutOptions, handout};
use crate::options::LangChoice;
use crate::report::console::{self, Console};
use crate::report::html;
use tempter_plumbing::error::Result;
use tempter_problem::dataset::DataSource;

/// Write one page for students, with the statement, the rubric and practice tests
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter handout -o handout
  tempter handout --lang zh -o handout-zh")]
pub struct Args {
    /// The folder for index.html
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// The suite or the plan that the class will be graded with
    #[arg(long, value_name = "NAME", default_value = "course")]
    suite: PathBuf,
    /// A dataset, in place of a suite
    #[arg(long, value_name = "DATA", conflicts_with = "suite")]
    data: Option<PathBuf>,
    /// Of the practice tests. They differ from the secret ones even if the seed is the same. [default: drawn]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The language of the page
    #[arg(long, value_name = "CODE", default_value = "en")]
    lang: LangChoice,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Exit> {
    let options = HandoutOptions {
        source: args
            .data
            .map_or(DataSource::Suite(args.suite), DataSource::Data),
        output: args.output,
        seed: args.seed,
        lang: args.lang.into(),
    };
    console::show(&handout(&options, console, html::handout::page)?, args.json)?;
    Ok(Exit::OK)
}
