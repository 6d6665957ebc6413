use std::path::PathBuf;

use crate::Exit;
use crate::commands::audit::{AuditOptions, audit};
use crate::options::RunArgs;
use crate::report::console::{self, Console};
use tempter_plumbing::error::Result;

/// Measure a dataset: which known faults it catches, and what it leaves out
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter audit mazes.in
  tempter audit data --solutions solutions")]
pub struct Args {
    /// A folder, an archive, a package or one input file
    data: PathBuf,
    /// Also run the programs in DIR/accepted, DIR/wrong_answer, DIR/time_limit_exceeded and so on
    #[arg(long, value_name = "DIR")]
    solutions: Option<PathBuf>,
    /// Also make mistakes in this right solution, and list those that the data lets through
    #[arg(long, value_name = "SOLUTION")]
    mutants: Option<PathBuf>,
    /// A plan whose edition to go by
    #[arg(long, value_name = "PLAN")]
    problem: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Exit> {
    let options = AuditOptions {
        data: args.data,
        problem: args.problem,
        solutions: args.solutions,
        mutants: args.mutants,
        run: args.run.into(),
    };
    let result = audit(&options, console)?;
    console::show(&result, args.json)?;
    if let Some(solutions) = &result.solutions
        && !solutions.is_all_judged()
    {
        return Ok(Exit::FAILED);
    }
    Ok(Exit::ok_if(result.is_clean()))
}
