use std::ffi::OsString;
use std::path::PathBuf;

use crate::Exit;
use crate::commands::judge::{JudgeOptions, Judging};
use crate::options::{DataArgs, RunArgs};
use tempter_plumbing::error::{Context, Error, Result};

use crate::report;
use crate::report::console::{self, Console};

/// Run programs on a dataset and give each a verdict
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter judge solution.cpp
  tempter judge class --csv marks.csv --html report.html
  tempter judge --data mazes.in -- python3 solution.py")]
pub struct Args {
    /// Source files, executables, or folders or archives of them
    #[arg(
        value_name = "PROGRAM",
        required_unless_present = "command",
        conflicts_with = "command"
    )]
    programs: Vec<PathBuf>,
    /// A command to run instead
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    data: DataArgs,
    /// A plan whose edition to go by, for data that has no manifest
    #[arg(long, value_name = "PLAN", requires = "data")]
    problem: Option<PathBuf>,
    /// The suite's seed [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Run every test, even after one has failed
    #[arg(long)]
    all: bool,
    /// Hand over each input's own bytes, not its canonical form
    #[arg(long)]
    raw: bool,
    /// Write the table of verdicts for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a self-contained page for people
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Exit> {
    let options = JudgeOptions {
        programs: args.programs,
        command: args.command,
        data: args.data.source(),
        problem: args.problem,
        seed: args.seed,
        all: args.all,
        raw: args.raw,
        run: args.run.into(),
    };
    let judging = Judging::new(&options, console)?;
    let csv = args.csv.map(|path| judging.claim(&path)).transpose()?;
    let html = args.html.map(|path| judging.claim(&path)).transpose()?;
    if let (Some(csv), Some(html)) = (&csv, &html)
        && csv.collides_with(html)
    {
        return Err(Error::Occupied(
            "--csv and --html name the same file".into(),
        ));
    }
    let result = judging.run(console)?;

    console::show(&result, args.json)?;
    if let Some(file) = html {
        file.commit(report::html::page(&result).as_bytes())?;
    }
    if let Some(file) = csv {
        file.commit(&report::judge::csv(&result).trying("write the table")?)?;
    }
    if result
        .submissions
        .iter()
        .any(|judged| judged.verdict.is_none())
    {
        return Ok(Exit::FAILED);
    }
    Ok(Exit::ok_if(result.accepted() == result.submissions.len()))
}
