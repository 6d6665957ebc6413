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
    /// `None` until it has been worked out, and for a program that needs none.
    #[serde(default, deserialize_with = "Feedback::if_current")]
    pub feedback: Option<Feedback>,
}

impl Mark {
    pub fn needs_feedback(&self) -> bool {
        let has_failed_a_test = ![Verdict::Accepted, Verdict::CompileError].contains(&self.verdict);
        has_failed_a_test && self.feedback.is_none()
    }

    /// Fails with what kept the tool from judging.
    pub fn of(judged: Judged) -> Result<Self, String> {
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
            feedback: None,
        })
    }
}
