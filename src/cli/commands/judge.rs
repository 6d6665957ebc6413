//! `judge`: a verdict for each program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::programs::{Programs, is_collection};
use tempter_judge::run::{Runner, Skipped, Submission};
use tempter_judge::{Enforced, RunOptions, claim_file};
use tempter_judge::{Judged, Schedule, TestOptions};
use tempter_plumbing::error::Result;
use tempter_plumbing::notes::Notes;
use tempter_plumbing::output::NewFile;
use tempter_plumbing::wording::count;
use tempter_problem::dataset::{DataSource, FoundData, Problem};
use tempter_problem::{Statement, Subtask};

pub struct JudgeOptions {
    /// Source files, executables, or folders of them.
    pub programs: Vec<PathBuf>,
    /// A program and its arguments, or nothing.
    pub command: Vec<OsString>,
    pub data: DataSource,
    /// A plan whose edition beats that of the data.
    pub problem: Option<PathBuf>,
    /// The suite's, which is 0 unless it is given, so that verdicts repeat.
    pub seed: Option<u64>,
    pub all: bool,
    pub raw: bool,
    pub run: RunOptions,
}

#[derive(Serialize)]
pub struct JudgeResult {
    pub sandbox: Enforced,
    pub submissions: Vec<Judged>,
    pub skipped: Vec<Skipped>,
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub subtasks: Vec<Subtask>,
    #[serde(skip)]
    pub test_names: Vec<String>,
    /// The options that `stress` needs to run a program in the same way, on the same data.
    #[serde(skip)]
    pub stress_options: Vec<String>,
    /// The tests whose own bytes were handed over, and are not the canonical form.
    #[serde(skip)]
    pub raw_tests: Vec<String>,
}

impl JudgeResult {
    pub fn accepted(&self) -> usize {
        self.submissions
            .iter()
            .filter(|judged| judged.is_accepted())
            .count()
    }
}

/// The command in two steps, between which its reports can claim their files.
pub struct Judging<'a> {
    options: &'a JudgeOptions,
    problem: Problem,
    data: FoundData,
    runner: Runner,
    programs: Programs,
}

impl<'a> Judging<'a> {
    /// Finds the data and the programs.
    pub fn new(options: &'a JudgeOptions, notes: &dyn Notes) -> Result<Self> {
        let problem = Problem::find(options.problem.as_deref(), notes)?;
        let data = options.data.find_for(&problem, options.seed, notes)?;
        let run = if options.programs.iter().any(|path| is_collection(path)) {
            &options.run.for_strangers()
        } else {
            &options.run
        };
        let runner = run.runner(data.edition(), data.limits_from(), notes)?;
        let mut programs = Programs::default();
        if !options.command.is_empty() {
            programs
                .submissions
                .push(Submission::Command(options.command.clone()));
        }
        for path in &options.programs {
            if options.run.project && path.is_dir() {
                programs.submissions.push(Submission::Project(path.clone()));
            } else {
                programs.add(path, &runner.settings, notes)?;
            }
        }
        Ok(Self {
            options,
            problem,
            data,
            runner,
            programs,
        })
    }

    pub fn claim(&self, report: &Path) -> Result<NewFile> {
        let mut inputs = self
            .options
            .run
            .inputs_with(self.data.inputs(), &self.programs.submissions);
        for path in &self.options.programs {
            inputs.add(path);
        }
        claim_file(report, &inputs, &self.runner.settings.languages)
    }

    pub fn run(self, notes: &dyn Notes) -> Result<JudgeResult> {
        // Making a suite leaves a core idle.
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| self.runner.make_pch_for(&self.programs.submissions));
            self.judge(notes)
        })
    }

    fn judge(&self, notes: &dyn Notes) -> Result<JudgeResult> {
        let options = self.options;
        let seed = options.seed.unwrap_or(0);
        let dataset = self.data.load(Some(seed), notes)?;
        if dataset.messy_count() > 0 && !options.raw {
            let inputs = count(dataset.messy_count(), "messy input");
            notes.remark(format!(
                "programs get the canonical form of {inputs}; --raw hands over the bytes"
            ));
        }

        let mut test_options = TestOptions {
            all: options.all,
            raw: options.raw,
            ..TestOptions::default()
        };
        let mut stress_options = options.run.shell_words();
        stress_options.push(options.data.shell_words());
        stress_options.extend(self.problem.shell_words());
        match &options.data {
            DataSource::Data(path) => test_options.data = Some(path),
            DataSource::Suite(_) => stress_options.push(format!("--seed {seed}")),
        }
        let raw_tests = dataset
            .tests
            .iter()
            .filter(|test| options.raw && test.messy.is_some());
        let schedule = Schedule {
            runner: &self.runner,
            edition: &dataset.edition,
            tests: &dataset.tests,
            options: test_options,
            notes,
        };
        let mut submissions = schedule.judge(&self.programs.submissions);
        if dataset.edition.subtasks.is_empty() {
            for judged in &mut submissions {
                judged.subtasks.clear();
            }
        }
        Ok(JudgeResult {
            sandbox: self.runner.confinement.into(),
            submissions,
            skipped: self.programs.skipped.clone(),
            title: Statement::first(&dataset.edition).title,
            subtasks: dataset.edition.subtasks,
            raw_tests: raw_tests.map(|test| test.name.clone()).collect(),
            test_names: dataset.tests.into_iter().map(|test| test.name).collect(),
            stress_options,
        })
    }
}
