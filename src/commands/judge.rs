//! `judge`: a verdict for each program.

use std::ffi::OsString;
use std::path::PathBuf;

use serde::Serialize;

use super::options::{DataSource, Enforced, RunOptions};
use crate::judge::{self, Judged, Manner};
use crate::plumbing::error::Result;
use crate::plumbing::notes::Notes;
use crate::plumbing::wording::count;
use crate::run::Submission;

pub struct JudgeOptions {
    /// Source files, executables, or folders of them.
    pub programs: Vec<PathBuf>,
    /// A program and its arguments, or nothing.
    pub command: Vec<OsString>,
    pub data: DataSource,
    pub all: bool,
    pub raw: bool,
    pub run: RunOptions,
}

#[derive(Serialize)]
pub struct JudgeResult {
    pub sandbox: Enforced,
    pub submissions: Vec<Judged>,
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub test_names: Vec<String>,
    /// The options that `stress` needs to run a program in the same way.
    #[serde(skip)]
    pub stress_options: Vec<String>,
}

impl JudgeResult {
    pub fn accepted(&self) -> usize {
        self.submissions
            .iter()
            .filter(|judged| judged.is_accepted())
            .count()
    }
}

pub fn judge(options: &JudgeOptions, notes: &dyn Notes) -> Result<JudgeResult> {
    let dataset = options.data.load(notes)?;
    if dataset.messy_count() > 0 && !options.raw {
        let inputs = count(dataset.messy_count(), "messy input");
        notes.remark(format!(
            "programs get the canonical form of {inputs}; --raw hands over the bytes"
        ));
    }

    let runner = options.run.runner(&dataset.edition, notes)?;
    let mut submissions = Vec::new();
    if !options.command.is_empty() {
        submissions.push(Submission::Command(options.command.clone()));
    }
    for path in &options.programs {
        submissions.extend(Submission::find(path, &runner.settings.languages, notes)?);
    }

    let mut manner = Manner {
        all: options.all,
        raw: options.raw,
        ..Manner::default()
    };
    if let DataSource::Data(path) = &options.data {
        manner.data = Some(path);
    }
    Ok(JudgeResult {
        sandbox: runner.confinement.into(),
        submissions: judge::judge(&runner, &submissions, &dataset.tests, manner, notes),
        title: dataset.edition.title,
        test_names: dataset.tests.into_iter().map(|test| test.name).collect(),
        stress_options: options.run.shell_words(),
    })
}
