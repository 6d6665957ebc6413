use std::path::PathBuf;

use crate::Exit;
use crate::commands::solve::{SolveOptions, solve};
use crate::report::console::Console;
use crate::report::solve::AnswerPrinter;
use tempter_plumbing::error::Result;
use tempter_problem::dataset::Problem;

/// Print YES or NO for each case
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter solve mazes.in
  tempter gen random --cases 3 | tempter solve --explain")]
pub struct Args {
    /// The input, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Draw the path or give the reason, and list every T that would work
    #[arg(long)]
    explain: bool,
    /// Which engine answers
    #[arg(long, default_value = "dfs")]
    engine: Engine,
    /// A plan or a dataset whose bounds and I/O style to go by
    #[arg(long, value_name = "PLAN")]
    problem: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Engine {
    /// The reference search
    Dfs,
    /// The independent cross-check
    Frontier,
}

pub fn run(args: Args, console: &Console) -> Result<Exit> {
    let options = SolveOptions {
        file: args.file,
        edition: Problem::find(args.problem.as_deref(), console)?.edition,
        explain: args.explain,
        by_frontier: matches!(args.engine, Engine::Frontier),
    };
    let printer = AnswerPrinter::new(args.json);
    let solved = solve(&options, &printer, console);
    let ended = printer.end(solved.as_ref().err());
    Exit::after_stream(solved.and(ended))
}
