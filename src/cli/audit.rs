use std::path::PathBuf;

use super::Exit;
use super::judge::{tell_errors, with_progress};
use super::options::RunOptions;
use crate::plumbing::error::Result;
use crate::report::audit::Audited;
use crate::report::console;
use crate::{faults, judge};

/// Measure a dataset: which known faults it catches, and what it leaves out
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter audit mazes.in
  tempter audit data --solutions solutions")]
pub struct Args {
    /// A folder, a zip or one input file
    data: PathBuf,
    /// Also run the programs in DIR/accepted, DIR/wrong_answer, DIR/time_limit_exceeded and so on
    #[arg(long, value_name = "DIR")]
    solutions: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(args: &Args) -> Result<Exit> {
    let audit = faults::audit(&args.data)?;
    let mut trial = None;
    if let Some(solutions) = args.solutions.as_ref().filter(|_| !audit.tests.is_empty()) {
        let runner = args.run.runner()?;
        trial = Some(judge::trial(&runner, solutions, |programs, options| {
            with_progress(&runner, programs, &audit.tests, options)
        })?);
    }
    audit
        .notes
        .iter()
        .chain(trial.iter().flat_map(|trial| &trial.notes))
        .for_each(console::note);
    console::show(
        &Audited {
            audit: &audit,
            trial: trial.as_ref(),
        },
        args.json,
    )?;
    let mut expectations = trial.iter().flat_map(|trial| &trial.expectations);
    if tell_errors(expectations.clone().map(|expectation| &expectation.judged)) {
        return Ok(Exit::FAILED);
    }
    Ok(Exit::ok_if(
        audit.is_clean() && expectations.all(|expectation| expectation.is_met),
    ))
}
