//! All that is known of one submission once it has been judged.

use std::time::Duration;

use bytesize::ByteSize;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::run::Submission;
use crate::{SubtaskResult, TestResult, Verdict};
use tempter_plumbing::json;

pub const CLOSE_CALL: &str = "it came close to the time limit, and was run again alone";

/// One submission's results.
#[derive(Clone, Serialize)]
pub struct Judged {
    pub program: Submission,
    /// `None` if it could not be judged.
    pub verdict: Option<Verdict>,
    pub language: Option<String>,
    #[serde(rename = "time_limit_ms", serialize_with = "json::millis")]
    pub time_limit: Option<Duration>,
    #[serde(rename = "memory_limit_kib", serialize_with = "json::kibibytes")]
    pub memory_limit: Option<ByteSize>,
    pub notes: Vec<String>,
    #[serde(flatten)]
    pub status: Status,
    /// `None` if it could not be judged.
    pub score: Option<u32>,
    pub max_score: u32,
    pub subtasks: Vec<SubtaskResult>,
    /// In dataset order, up to each subtask's first failure unless all were asked for.
    pub tests: Vec<TestResult>,
    /// Whether a test ended so near the time limit that it was run again, alone.
    pub close_call: bool,
    /// Whether its first failure comes from a missing `return`. A note says so.
    #[serde(skip)]
    pub lacks_return: bool,
}

#[derive(Clone)]
pub enum Status {
    Ran,
    /// What the compiler said.
    CompileError(String),
    /// The tool could not do its job. This is no verdict.
    Error(String),
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let (compiler_message, error) = match self {
            Self::Ran => (None, None),
            Self::CompileError(message) => (Some(message), None),
            Self::Error(message) => (None, Some(message)),
        };
        let mut keys = serializer.serialize_map(None)?;
        keys.serialize_entry("compiler_message", &compiler_message)?;
        keys.serialize_entry("error", &error)?;
        keys.end()
    }
}

impl Judged {
    /// With no verdict yet.
    pub(super) fn new(program: Submission, max_score: u32) -> Self {
        Self {
            program,
            verdict: None,
            language: None,
            time_limit: None,
            memory_limit: None,
            notes: Vec::new(),
            status: Status::Ran,
            score: None,
            max_score,
            subtasks: Vec::new(),
            tests: Vec::new(),
            close_call: false,
            lacks_return: false,
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Some(Verdict::Accepted)
    }

    pub fn first_failure(&self) -> Option<&TestResult> {
        self.tests.iter().find(|test| test.has_failed())
    }

    pub fn tests_passed(&self) -> usize {
        self.tests.iter().filter(|test| !test.has_failed()).count()
    }

    /// The CPU time of the slowest test.
    pub fn peak_cpu(&self) -> Option<Duration> {
        self.tests.iter().map(|test| test.cpu).max()
    }

    pub fn peak_memory(&self) -> Option<ByteSize> {
        self.tests.iter().map(|test| test.memory).max()
    }
}
