//! One program's mark, as it is kept from one run to the next.

use serde::{Deserialize, Serialize};

use super::Feedback;
use crate::judge::{Judged, Status, SubtaskResult, Verdict};

/// All of its text is safe to print.
#[derive(Clone, Serialize, Deserialize)]
pub struct Mark {
    pub verdict: Verdict,
    pub score: u32,
    pub subtasks: Vec<SubtaskResult>,
    pub language: Option<String>,
    pub notes: Vec<String>,
    pub compiler_message: Option<String>,
    /// Whether a test came so near the limit that it was run again.
    pub was_close: bool,
    /// The first test that failed, and how.
    #[serde(default)]
    pub failure: Option<Failure>,
    /// `None` until it has been worked out, and for a program that needs none.
    pub feedback: Option<Feedback>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Failure {
    pub test: String,
    pub message: String,
}

impl Mark {
    /// Fails with what kept the tool from judging.
    pub fn of(judged: Judged) -> Result<Self, String> {
        let failure = judged.first_failure().map(|test| Failure {
            test: test.name.clone(),
            message: test.message.clone().unwrap_or_default(),
        });
        let compiler_message = match judged.status {
            Status::Ran => None,
            Status::CompileError(message) => Some(message),
            Status::Error(message) => return Err(message),
        };
        Ok(Self {
            verdict: judged.verdict.unwrap_or(Verdict::CompileError),
            score: judged.score.unwrap_or_default(),
            subtasks: judged.subtasks,
            language: judged.language,
            notes: judged.notes,
            compiler_message,
            was_close: judged.close_call,
            failure,
            feedback: None,
        })
    }
}
