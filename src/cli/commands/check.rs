//! `check`: a verdict on output that already exists.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Serialize;

use tempter_judge::claim_file;
use tempter_judge::run::Languages;
use tempter_judge::{Mismatch, Verdict};
use tempter_plumbing::error::{Context, Result};
use tempter_plumbing::files::DataFile;
use tempter_plumbing::input::Inputs;
use tempter_plumbing::notes::Notes;
use tempter_plumbing::output::NewFile;
use tempter_plumbing::{encoding, escape};
use tempter_problem::dataset::Problem;
use tempter_problem::dataset::{self, ANSWER_LIMIT, TestFiles};

pub struct CheckOptions {
    pub input: PathBuf,
    pub output: PathBuf,
    pub answer: Option<PathBuf>,
    pub problem: Option<PathBuf>,
}

impl CheckOptions {
    pub fn claim(&self, report: &Path) -> Result<NewFile> {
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

#[derive(Serialize)]
pub struct CheckResult {
    pub verdict: Verdict,
    pub wrong_case: Option<usize>,
    pub message: Option<String>,
    #[serde(skip)]
    pub cases: usize,
    #[serde(skip)]
    pub mismatch: Option<Mismatch>,
}

pub fn check(options: &CheckOptions, notes: &dyn Notes) -> Result<CheckResult> {
    let edition = Problem::find(options.problem.as_deref(), notes)?.edition;
    let files = TestFiles {
        name: String::new(),
        subtask: None,
        input: DataFile::at(&options.input),
        answers: options.answer.as_deref().map(DataFile::at),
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
    let file = DataFile::at(&options.output);
    if file.path().is_some_and(|path| !path.exists()) {
        let message = format!("there is no output file {}", escape::visible(&file.label));
        return Ok(rejected(Verdict::Presentation, message));
    }
    let mut output = Vec::new();
    file.stream()?
        .take(ANSWER_LIMIT.as_u64() + 1)
        .read_to_end(&mut output)
        .at("read", &options.output)?;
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
