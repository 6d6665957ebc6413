//! From how a process ended, and what it printed, to a verdict.

use std::fmt;
use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::run::{Ending, Limit, Limits, Outcome, Program, Runner};
use crate::{Mismatch, compare};
use tempter_plumbing::error::Result;
use tempter_plumbing::messages::Message;
use tempter_plumbing::{escape, json};
use tempter_problem::dataset::Test;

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

    /// Its meaning, for a student.
    pub fn message(self) -> Message {
        Message::new("verdict").with("verdict", self.code())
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

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.code().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Verdict {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        use Verdict::*;
        let code = String::deserialize(deserializer)?;
        let all = [
            Accepted,
            WrongAnswer,
            Presentation,
            TimeLimit,
            MemoryLimit,
            OutputLimit,
            RuntimeError,
            CompileError,
        ];
        all.into_iter()
            .find(|verdict| verdict.code() == code)
            .ok_or_else(|| serde::de::Error::custom("not a verdict"))
    }
}

/// One program on one test. All of its text but the name is safe to print.
#[derive(Clone, Serialize)]
pub struct TestResult {
    pub name: String,
    pub verdict: Verdict,
    #[serde(rename = "cpu_ms", serialize_with = "json::millis")]
    pub cpu: Duration,
    #[serde(rename = "wall_ms", serialize_with = "json::millis")]
    pub wall: Duration,
    #[serde(rename = "memory_kib", serialize_with = "json::kibibytes")]
    pub memory: ByteSize,
    /// The number of the first case without its answer.
    pub wrong_case: Option<usize>,
    /// One line that says what went wrong.
    pub message: Option<String>,
    pub hint: Option<&'static str>,
    #[serde(skip)]
    pub subtask: Option<usize>,
    #[serde(skip)]
    pub ending: Ending,
    /// Only for a program that ran to its end.
    #[serde(skip)]
    pub mismatch: Option<Box<Mismatch>>,
    /// Kept only for a failure.
    #[serde(skip)]
    pub stderr: String,
}

impl TestResult {
    pub fn has_failed(&self) -> bool {
        self.verdict != Verdict::Accepted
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
    // However long the test, its own answers fit.
    let needed = test.io.answer_bytes() * test.cases.len();
    let output = limits.output.max(ByteSize(needed as u64));
    let mut outcome = runner.run(program, input, Limits { output, ..limits })?;
    outcome.stdout = runner.settings.in_utf8(outcome.stdout);
    outcome.stderr = runner.settings.in_utf8(outcome.stderr);
    Ok(outcome)
}

pub fn assess(program: &Program, test: &Test, outcome: &Outcome) -> TestResult {
    let mut mismatch = None;
    if outcome.ending == Ending::Exited(0) {
        mismatch = compare(test, &outcome.stdout);
    }
    let mut result = TestResult {
        name: test.name.clone(),
        verdict: Verdict::of(outcome.ending, mismatch.as_ref()),
        cpu: outcome.usage.cpu,
        wall: outcome.usage.wall,
        memory: outcome.usage.memory,
        wrong_case: None,
        message: None,
        hint: None,
        subtask: test.subtask,
        ending: outcome.ending,
        mismatch: None,
        stderr: String::new(),
    };
    if !result.has_failed() {
        return result;
    }

    result.stderr = escape::excerpt(&outcome.stderr, 12);
    result.message = Some(format!("the program {}", outcome.ending));
    let has_answered = outcome.ending.is_crash() && compare(test, &outcome.stdout).is_none();
    result.hint = program.hint(outcome, has_answered);
    if let Some(mismatch) = mismatch {
        // A program that answered every case has read its input, whatever else it tried.
        if mismatch.diff.is_empty() || mismatch.is_presentation {
            result.hint = None;
        }
        result.message = Some(mismatch.summary());
        result.wrong_case = mismatch.wrong_case.as_ref().map(|wrong| wrong.number);
        result.mismatch = Some(mismatch.into());
    }
    result
}
