//! The program under test, and one run of it.

use std::time::Duration;

use tempter_judge::run::{Limits, Program, Runner, Submission};
use tempter_judge::{Habits, Printed, TestResult, Verdict, assess, replies, run_test};
use tempter_maze::Case;
use tempter_plumbing::error::Result;
use tempter_plumbing::messages::Message;
use tempter_plumbing::notes::Notes;
use tempter_problem::Edition;
use tempter_problem::dataset::Test;

/// More lines than this beyond the answers are a flood.
const MAX_STRAY_LINES: usize = 1000;

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub runner: &'a Runner,
    pub submission: &'a Submission,
    pub program: &'a Program,
    /// The version of the problem that it is meant to solve.
    pub edition: &'a Edition,
    /// With these, its slips of input and output are looked past.
    pub habits: Option<&'a Habits>,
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
        let outcome = match self.habits {
            Some(habits) => habits.run(self.runner, self.program, &test, limits)?,
            None => run_test(
                self.runner,
                self.program,
                &test,
                test.input.as_bytes(),
                limits,
            )?,
        };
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

    /// However they are printed.
    pub fn answers(&self) -> Vec<bool> {
        let leniently = || Printed::of(&self.stdout, &self.test.io, self.test.cases.len()).answers;
        replies(&self.stdout, &self.test.io).unwrap_or_else(leniently)
    }

    /// The cases up to the first that goes wrong, and the answer that was given to that, if any.
    pub fn up_to_failure(&self) -> (&[Case], Option<bool>) {
        let cases = &self.test.cases[..self.result.wrong_case.unwrap_or(self.test.cases.len())];
        (
            cases,
            self.answers().get(cases.len().wrapping_sub(1)).copied(),
        )
    }

    /// What went wrong, in a sentence.
    pub fn account(&self) -> Message {
        let wrong = self
            .result
            .mismatch
            .as_ref()
            .and_then(|mismatch| mismatch.wrong_case.as_ref());
        let what = match wrong {
            Some(wrong) => {
                let message = if wrong.got.is_some() {
                    Message::new("run-wrong-answer")
                } else {
                    Message::new("run-no-answer")
                };
                message
                    .with("expected", self.test.io.word(wrong.expected))
                    .with("got", wrong.got.as_deref().unwrap_or_default())
            }
            None => Message::new("run-verdict").with("verdict", self.verdict().code()),
        };
        let place = if wrong.is_some() {
            Message::new("run-on-case")
        } else {
            Message::new("run-on-file")
        };
        place
            .with("cases", self.test.cases.len())
            .with("case", wrong.map_or(0, |wrong| wrong.number))
            .with("what", what)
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

    /// It failed, and not for want of time or memory, which a right program can lack too.
    pub fn is_wrong(&self) -> bool {
        let is_over_a_limit = self.stalls() || self.verdict() == Verdict::MemoryLimit;
        self.result.has_failed() && !is_over_a_limit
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
