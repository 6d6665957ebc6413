//! The program under test, and one run of it.

use std::time::Duration;

use crate::dataset::Test;
use crate::judge::{TestResult, Verdict, assess, run_test};
use crate::maze::Case;
use crate::plumbing::error::Result;
use crate::plumbing::notes::Notes;
use crate::problem::Edition;
use crate::run::{Limits, Program, Runner, Submission};

/// More lines than this beyond the answers are a flood.
const MAX_STRAY_LINES: usize = 1000;

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub runner: &'a Runner,
    pub submission: &'a Submission,
    pub program: &'a Program,
    /// The version of the problem that it is meant to solve.
    pub edition: &'a Edition,
    pub notes: &'a dyn Notes,
}

/// One run of the program on one file.
#[derive(Clone)]
pub struct Run {
    pub test: Test,
    pub result: TestResult,
    pub stdout: Vec<u8>,
    /// Unescaped.
    pub stderr: String,
}

impl Subject<'_> {
    pub fn time_limit(self) -> Duration {
        self.program.limits().cpu
    }

    pub fn run(self, cases: &[Case]) -> Result<Run> {
        self.run_for(cases, self.time_limit())
    }

    pub fn run_for(self, cases: &[Case], cpu: Duration) -> Result<Run> {
        self.run_test(
            self.edition.test(cases.into()),
            Limits {
                cpu,
                ..self.program.limits()
            },
        )
    }

    pub fn run_test(self, test: Test, limits: Limits) -> Result<Run> {
        let outcome = run_test(
            self.runner,
            self.program,
            &test,
            test.input.as_bytes(),
            limits,
        )?;
        Ok(Run {
            result: assess(self.program, &test, &outcome),
            test,
            stdout: outcome.stdout,
            stderr: String::from_utf8_lossy(&outcome.stderr).into(),
        })
    }
}

impl Run {
    pub fn verdict(&self) -> Verdict {
        self.result.verdict
    }

    /// For a program that flushes each line, the machine's speed decides which limit comes first.
    pub fn prints_without_end(&self) -> bool {
        match self.verdict() {
            Verdict::OutputLimit => true,
            Verdict::TimeLimit => {
                let lines = memchr::memchr_iter(b'\n', &self.stdout).count();
                lines > self.test.cases.len() + MAX_STRAY_LINES
            }
            _ => false,
        }
    }

    /// It timed out, and not by printing.
    pub fn stalls(&self) -> bool {
        self.verdict() == Verdict::TimeLimit && !self.prints_without_end()
    }

    /// The same verdict, and for a crash the same signal or exit code.
    pub fn fails_like(&self, other: &Self) -> bool {
        if self.prints_without_end() && other.prints_without_end() {
            return true;
        }
        if self.verdict() == Verdict::RuntimeError {
            return self.result.ending == other.result.ending;
        }
        self.verdict() == other.verdict()
    }
}
