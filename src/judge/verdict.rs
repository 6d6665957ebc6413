//! From how a process ended, and what it printed, to a verdict.

use std::fmt;

use bytesize::ByteSize;

use super::{Mismatch, compare};
use crate::dataset::Test;
use crate::plumbing::error::Result;
use crate::plumbing::escape;
use crate::run::{Ending, Limit, Limits, Outcome, Program, Runner, Usage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    Presentation,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
}

impl Verdict {
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::Presentation => ("PE", "presentation error"),
            Self::TimeLimit => ("TLE", "time limit exceeded"),
            Self::MemoryLimit => ("MLE", "memory limit exceeded"),
            Self::OutputLimit => ("OLE", "output limit exceeded"),
            Self::RuntimeError => ("RE", "run-time error"),
            Self::CompileError => ("CE", "compile error"),
        }
    }

    pub fn code(self) -> &'static str {
        self.names().0
    }

    pub fn meaning(self) -> &'static str {
        self.names().1
    }

    fn of(ending: Ending, mismatch: Option<&Mismatch>) -> Self {
        match ending {
            Ending::Exceeded(Limit::Cpu | Limit::Wall) => Self::TimeLimit,
            Ending::Exceeded(Limit::Memory) => Self::MemoryLimit,
            Ending::Exceeded(Limit::Output) => Self::OutputLimit,
            Ending::Exited(0) => Self::of_output(mismatch),
            Ending::Exited(_) | Ending::Signalled(_) => Self::RuntimeError,
        }
    }

    /// For a program that ran to its end.
    pub fn of_output(mismatch: Option<&Mismatch>) -> Self {
        match mismatch {
            None => Self::Accepted,
            Some(mismatch) if mismatch.is_presentation => Self::Presentation,
            Some(_) => Self::WrongAnswer,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

/// One program on one test.
#[derive(Clone)]
pub struct TestResult {
    pub name: String,
    pub verdict: Verdict,
    pub usage: Usage,
    pub failure: Option<Box<Failure>>,
}

/// What is kept of a failed run, all of it safe to print.
#[derive(Clone)]
pub struct Failure {
    pub ending: Ending,
    /// Only for a program that ran to its end.
    pub mismatch: Option<Mismatch>,
    pub stderr: String,
    pub hint: Option<&'static str>,
}

impl Failure {
    /// One line that says what went wrong.
    pub fn summary(&self) -> String {
        self.mismatch
            .as_ref()
            .map_or_else(|| format!("the program {}", self.ending), Mismatch::summary)
    }
}

impl TestResult {
    pub fn wrong_case(&self) -> Option<usize> {
        Some(
            self.failure
                .as_ref()?
                .mismatch
                .as_ref()?
                .wrong_case
                .as_ref()?
                .number,
        )
    }
}

/// Runs the program on `input`, which is some form of the test's input.
pub fn run_test(
    runner: &Runner,
    program: &Program,
    test: &Test,
    input: &[u8],
    limits: Limits,
) -> Result<Outcome> {
    // However long the test, its own answers fit, with CRLF and a trailing space.
    let output = limits.output.max(ByteSize(6 * test.cases.len() as u64));
    runner.run(program, input, Limits { output, ..limits })
}

pub fn assess(program: &Program, test: &Test, outcome: &Outcome) -> TestResult {
    let mismatch = if outcome.ending == Ending::Exited(0) {
        compare(test, &outcome.stdout)
    } else {
        None
    };
    let verdict = Verdict::of(outcome.ending, mismatch.as_ref());
    let failure = (verdict != Verdict::Accepted).then(|| {
        // A program that answered every case has read its input, whatever else it tried.
        let answered = mismatch
            .as_ref()
            .is_some_and(|mismatch| mismatch.diff.is_empty() || mismatch.is_presentation);
        let hint = if answered {
            None
        } else {
            program.guard_hint(outcome)
        };
        Box::new(Failure {
            ending: outcome.ending,
            mismatch,
            stderr: escape::excerpt(&outcome.stderr, 12),
            hint,
        })
    });
    TestResult {
        name: test.name.clone(),
        verdict,
        usage: outcome.usage,
        failure,
    }
}
