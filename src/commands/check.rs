//! `check`: a verdict on output that already exists.

use std::path::PathBuf;

use serde::Serialize;

use crate::dataset::{self, DataFile, TestFiles};
use crate::judge::{self, Mismatch, Verdict};
use crate::plumbing::error::Result;

pub struct CheckOptions {
    pub input: PathBuf,
    pub output: PathBuf,
    pub answer: Option<PathBuf>,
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

pub fn check(options: &CheckOptions) -> Result<CheckResult> {
    let files = TestFiles {
        name: String::new(),
        input: DataFile::at(&options.input),
        answers: options.answer.as_deref().map(DataFile::at),
    };
    let test = dataset::load_one(&files)?.into_test()?;
    let mismatch = judge::compare(&test, &DataFile::at(&options.output).bytes()?);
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
