use std::path::PathBuf;

use super::Exit;
use super::options::RunArgs;
use crate::commands::grade::{GradeOptions, grade};
use crate::commands::options::DataSource;
use crate::plumbing::error::Result;
use crate::report;
use crate::report::console::{self, Console};

/// Give each student of a class a mark and a page of feedback
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter grade class -o marks
  tempter grade class -o marks --attempt best --show-fixes")]
pub struct Args {
    /// A download from Moodle, Canvas or Blackboard, or a folder or a file for each student
    class: PathBuf,
    /// The folder for the marks and the pages; a later run goes on from what is there
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// A folder, an archive or a package, in place of a suite
    #[arg(long, value_name = "DATA", conflicts_with = "suite")]
    data: Option<PathBuf>,
    /// course, or a plan file with subtasks
    #[arg(long, value_name = "NAME", default_value = "course")]
    suite: PathBuf,
    /// The suite's seed [default: drawn once, and kept in DIR]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Which of a student's programs counts
    #[arg(long, value_name = "WHICH", default_value = "last")]
    attempt: Which,
    /// A CSV file of the whole class, so that those who sent nothing get a row
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Moodle's grading worksheet, to be filled in as DIR/moodle.csv
    #[arg(long, value_name = "FILE")]
    worksheet: Option<PathBuf>,
    /// Put suspect lines and patches on the students' pages
    #[arg(long)]
    show_fixes: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Which {
    Last,
    Best,
}

pub fn run(args: Args, console: &Console) -> Result<Exit> {
    let options = GradeOptions {
        class: args.class,
        output: args.output,
        data: args
            .data
            .map_or(DataSource::Suite(args.suite), DataSource::Data),
        seed: args.seed,
        takes_best: args.attempt == Which::Best,
        roster: args.roster,
        worksheet: args.worksheet,
        shows_fixes: args.show_fixes,
        run: args.run.into(),
    };
    let result = grade(&options, console, report::grade::files)?;
    console::show(&result, args.json)?;
    Ok(if result.is_complete {
        Exit::OK
    } else {
        Exit::FAILED
    })
}
