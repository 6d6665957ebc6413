use std::ffi::OsString;
use std::fmt::Display;
use std::path::PathBuf;

use crate::Exit;
use crate::commands::check::{CheckOptions, check};
use crate::report::console::{self, Console};
use crate::report::{Report, testlib};
use tempter_judge::Verdict;
use tempter_plumbing::error::Result;
use tempter_plumbing::notes::Notes;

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
    /// A file to write the message to
    report: Option<PathBuf>,
    /// Write that file as testlib's XML; also spelt -appes
    #[arg(long, requires = "report")]
    appes: bool,
    /// Passed by Polygon; the verdict is the same for every test set
    #[arg(long, value_name = "NAME")]
    testset: Option<OsString>,
    /// Passed by Polygon; the verdict is the same for every group
    #[arg(long, value_name = "NAME")]
    group: Option<OsString>,
    /// A plan or a dataset whose I/O style to go by
    #[arg(long, value_name = "PLAN")]
    problem: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// With one dash, `-appes` would be five short flags.
pub fn spell_testlibs_flag_long(arguments: &mut [OsString]) {
    for word in arguments {
        if word.eq_ignore_ascii_case("-appes") {
            *word = "--appes".into();
        }
    }
}

pub fn run(args: Args, console: &Console) -> Exit {
    check_and_tell(&args, console).unwrap_or_else(|error| fail(error, console))
}

fn check_and_tell(args: &Args, console: &Console) -> Result<Exit> {
    let options = CheckOptions {
        input: args.input.clone(),
        output: args.output.clone(),
        answer: args.answer.clone(),
        problem: args.problem.clone(),
    };
    let report = args
        .report
        .as_deref()
        .map(|path| options.claim(path))
        .transpose()?;
    let checked = check(&options, console);
    if let Some(report) = report {
        report.commit(testlib::report_file(&checked, args.appes).as_bytes())?;
    }

    let result = checked?;
    console.status(result.text().trim_end().into());
    if args.json {
        console::show(&result, true)?;
    }
    Ok(match result.verdict {
        Verdict::Accepted => Exit::OK,
        Verdict::Presentation => Exit::TESTLIB_PRESENTATION,
        _ => Exit::FINDING,
    })
}

pub fn fail(reason: impl Display, console: &Console) -> Exit {
    console.status(format!("FAIL {reason}"));
    Exit::TESTLIB_FAILURE
}
