use std::fmt::Display;
use std::path::PathBuf;

use super::Exit;
use crate::commands::check::{CheckOptions, check};
use crate::judge::Verdict;
use crate::plumbing::notes::Notes;
use crate::report::Report;
use crate::report::console::{self, Console};

/// Compare output that already exists, as a testlib checker does
#[derive(clap::Args)]
#[command(after_help = "\
Exit codes: 0 accepted, 1 wrong answer, 2 presentation error, 3 failure.

Examples:
  tempter check mazes.in mine.txt
  tempter solve mazes.in | tempter check mazes.in - mazes.ans")]
pub struct Args {
    /// The input
    input: PathBuf,
    /// The program's output, or - for standard input
    output: PathBuf,
    /// The answers, which must agree with the reference
    answer: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, console: &Console) -> Exit {
    let options = CheckOptions {
        input: args.input,
        output: args.output,
        answer: args.answer,
    };
    let result = match check(&options) {
        Ok(result) => result,
        Err(error) => return fail(error, console),
    };
    console.status(result.text().trim_end().into());
    if args.json
        && let Err(error) = console::show(&result, true)
    {
        return fail(error, console);
    }
    match result.verdict {
        Verdict::Accepted => Exit::OK,
        Verdict::Presentation => Exit::TESTLIB_PRESENTATION,
        _ => Exit::FINDING,
    }
}

pub fn fail(reason: impl Display, console: &Console) -> Exit {
    console.status(format!("FAIL {reason}"));
    Exit::TESTLIB_FAILURE
}
