//! One program's mark, as it is kept from one run to the next.

use serde::{Deserialize, Serialize};

use tempter_debug::feedback::Feedback;
use tempter_judge::run::MISSING_MODULE;
use tempter_judge::{Judged, Status, SubtaskResult, TestResult, Verdict};
use tempter_plumbing::escape;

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
    /// With its slips of input and output looked past. `None` until it has been worked out.
    #[serde(default)]
    pub forgiven_score: Option<u32>,
    /// The first failed test of each subtask that was lost.
    #[serde(default)]
    pub losses: Vec<Loss>,
    /// `None` until it has been worked out, and for a program that needs none.
    #[serde(default, deserialize_with = "Feedback::if_current")]
    pub feedback: Option<Feedback>,
    #[serde(default)]
    pub feedback_shows_fixes: bool,
    /// For a compile error, the stamp of the compiler that gave it.
    #[serde(default)]
    pub compiler: Option<String>,
    /// Whether it failed through a missing `return`, which the forgiven score then ignores.
    #[serde(default)]
    pub lacks_return: bool,
    /// Whether it stopped for want of a module.
    #[serde(default)]
    pub lacks_module: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Loss {
    /// An index into the mark's subtasks.
    pub subtask: usize,
    pub test: String,
    /// Among that subtask's tests, from 1.
    pub number: usize,
    pub wrong_case: Option<usize>,
}

impl Mark {
    pub fn has_failed_a_test(&self) -> bool {
        ![Verdict::Accepted, Verdict::CompileError].contains(&self.verdict)
    }

    pub fn needs_feedback(&self) -> bool {
        self.has_failed_a_test() && self.feedback.is_none()
    }

    /// The forgiven score and its cost, if that is allowed and gives more than the strict score.
    pub fn forgiven(&self, cost: Option<u32>) -> Option<(u32, u32)> {
        self.forgiven_score
            .zip(cost)
            .filter(|(score, cost)| score.saturating_sub(*cost) > self.score)
    }

    /// Fails with what kept the tool from judging.
    pub fn of(judged: Judged) -> Result<Self, String> {
        let compiler_message = match judged.status {
            Status::Ran => None,
            Status::CompileError(message) => Some(message),
            Status::Error(message) => return Err(message),
        };
        let mut losses = Vec::new();
        for (index, test) in judged
            .tests
            .iter()
            .enumerate()
            .filter(|(_, test)| test.has_failed())
        {
            let number = judged.tests[..=index]
                .iter()
                .filter(|other| other.subtask == test.subtask)
                .count();
            losses.push(Loss {
                subtask: test.subtask.unwrap_or(0),
                test: escape::visible(&test.name),
                number,
                wrong_case: test.wrong_case,
            });
        }
        // Only a crash or an output in another form can come from a slip.
        let may_be_slip = |test: &TestResult| {
            test.ending.is_crash()
                || test.mismatch.as_ref().is_some_and(|it| !it.diff.is_empty())
                || (test.verdict != Verdict::WrongAnswer
                    && test.has_failed()
                    && judged.score == Some(0))
        };
        Ok(Self {
            forgiven_score: judged
                .score
                .filter(|_| !judged.lacks_return && !judged.tests.iter().any(may_be_slip)),
            lacks_return: judged.lacks_return,
            lacks_module: judged
                .tests
                .iter()
                .any(|test| test.hint == Some(MISSING_MODULE)),
            losses,
            verdict: judged.verdict.unwrap_or(Verdict::CompileError),
            score: judged.score.unwrap_or_default(),
            subtasks: judged.subtasks,
            language: judged.language,
            notes: judged.notes,
            compiler_message,
            was_close: judged.close_call,
            feedback: None,
            feedback_shows_fixes: false,
            compiler: None,
        })
    }
}
