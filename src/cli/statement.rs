use std::path::PathBuf;

use crate::Exit;
use crate::commands::statement::{StatementOptions, statement};
use crate::report::console::{self, Console};
use tempter_plumbing::error::Result;
use tempter_problem::dataset::DataSource;

/// Write the statement or the editorial, to read and print
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter statement -o statement.html
  tempter statement plan.toml --lang zh -o statement.md
  tempter statement --data data --editorial -o editorial.tex")]
pub struct Args {
    /// A plan, or a built-in suite
    #[arg(value_name = "PLAN", default_value = "standard")]
    plan: PathBuf,
    /// A dataset, in place of a plan
    #[arg(long, value_name = "DATA", conflicts_with = "plan")]
    data: Option<PathBuf>,
    /// A file that ends in .html, .md or .tex
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// A language of the edition [default: English, or the first]
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,
    /// Write the editorial, which contestants must not see
    #[arg(long)]
    editorial: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Exit> {
    let options = StatementOptions {
        source: args
            .data
            .map_or(DataSource::Suite(args.plan), DataSource::Data),
        output: args.output,
        language: args.lang,
        is_editorial: args.editorial,
    };
    console::show(&statement(&options, console)?, args.json)?;
    Ok(Exit::OK)
}
