use std::fmt::Display;
use std::path::PathBuf;

use super::Exit;
use crate::dataset::{self, Blob, Source};
use crate::judge::{self, Verdict};
use crate::plumbing::error::{Result, refused};
use crate::report::judge::Checked;
use crate::report::{Report, console};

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

pub fn run(args: &Args) -> Exit {
    check(args).unwrap_or_else(fail)
}

pub fn fail(reason: impl Display) -> Exit {
    console::aside(format!("FAIL {reason}"));
    Exit::TESTLIB_FAILURE
}

fn check(args: &Args) -> Result<Exit> {
    let source = Source {
        name: String::new(),
        input: Blob::at(&args.input),
        answers: args.answer.as_deref().map(Blob::at),
    };
    let (test, wrong) = dataset::load_one(&source)?;
    wrong.map_or(Ok(()), |wrong| Err(refused!("{wrong}")))?;
    let checked = Checked {
        cases: test.cases.len(),
        mismatch: judge::compare(&test, &Blob::at(&args.output).bytes()?),
    };
    console::aside(checked.text().trim_end());
    if args.json {
        console::show(&checked, true)?;
    }
    Ok(match checked.verdict() {
        Verdict::Accepted => Exit::OK,
        Verdict::Presentation => Exit::TESTLIB_PRESENTATION,
        _ => Exit::FINDING,
    })
}
