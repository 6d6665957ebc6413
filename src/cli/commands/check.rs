//! `check`: a verdict on output that already exists.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::Exit;
use crate::report::Report;
use crate::report::console::{self, Console};
use crate::report::testlib::{self, CheckResult};
use tempter_judge::run::Languages;
use tempter_judge::{Mismatch, Verdict, claim_file};
use tempter_plumbing::error::{Context, Result};
use tempter_plumbing::files::DataFile;
use tempter_plumbing::input::Inputs;
use tempter_plumbing::notes::Notes;
use tempter_plumbing::output::NewFile;
use tempter_plumbing::{encoding, escape};
use tempter_problem::dataset::{self, ANSWER_LIMIT, Problem, TestFiles};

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

pub fn run(args: &Args, console: &Console) -> Exit {
    check_and_tell(args, console).unwrap_or_else(|error| fail(error, console))
}

fn check_and_tell(args: &Args, console: &Console) -> Result<Exit> {
    let report = args
        .report
        .as_deref()
        .map(|path| args.claim(path))
        .transpose()?;
    let checked = check(args, console);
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

impl Args {
    fn claim(&self, report: &Path) -> Result<NewFile> {
        let mut inputs = Inputs::default();
        for path in [&self.input, &self.output]
            .into_iter()
            .chain(&self.answer)
            .chain(&self.problem)
        {
            inputs.add(path);
        }
        claim_file(report, &inputs, &Languages::load(None, None)?)
    }
}

fn check(args: &Args, notes: &dyn Notes) -> Result<CheckResult> {
    let edition = Problem::find(args.problem.as_deref(), notes)?.edition;
    let files = TestFiles {
        name: String::new(),
        subtask: None,
        input: DataFile::at(&args.input),
        answers: args.answer.as_deref().map(DataFile::at),
    };
    let test = dataset::load_one(&files, &edition.io)?.into_test()?;
    let rejected = |verdict, message| CheckResult {
        verdict,
        wrong_case: None,
        message: Some(message),
        cases: test.cases.len(),
        mismatch: None,
    };

    // What is wrong with the output is the contestant's doing, and no failure of the checker.
    let file = DataFile::at(&args.output);
    if file.path().is_some_and(|path| !path.exists()) {
        let message = format!("there is no output file {}", escape::visible(&file.label));
        return Ok(rejected(Verdict::Presentation, message));
    }
    let mut output = Vec::new();
    file.stream()?
        .take(ANSWER_LIMIT.as_u64() + 1)
        .read_to_end(&mut output)
        .at("read", &args.output)?;
    if output.len() as u64 > ANSWER_LIMIT.as_u64() {
        return Ok(rejected(
            Verdict::WrongAnswer,
            format!("the output is over the limit of {ANSWER_LIMIT}"),
        ));
    }

    let mismatch = tempter_judge::compare(&test, &encoding::decode(&output));
    let wrong_case = mismatch
        .as_ref()
        .and_then(|found| found.wrong_case.as_ref());
    Ok(CheckResult {
        verdict: Verdict::of_output(mismatch.as_ref()),
        wrong_case: wrong_case.map(|wrong| wrong.number),
        message: mismatch.as_ref().map(Mismatch::summary),
        cases: test.cases.len(),
        mismatch,
    })
}
