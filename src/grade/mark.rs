//! One program's mark, as it is kept from one run to the next.

use serde::{Deserialize, Serialize};

use tempter_debug::feedback::{Feedback, LostSubtask};
use tempter_judge::run::MISSING_MODULE;
use tempter_judge::{Judged, Status, SubtaskResult, TestResult, Verdict};
use tempter_plumbing::escape;
use tempter_problem::dataset::Test;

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
    #[serde(default, deserialize_with = "Feedback::read_stored")]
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
    pub test: String,
}

impl Mark {
    pub fn has_failed_a_test(&self) -> bool {
        ![Verdict::Accepted, Verdict::CompileError].contains(&self.verdict)
    }

    pub fn needs_feedback(&self) -> bool {
        self.has_failed_a_test() && !self.feedback.as_ref().is_some_and(Feedback::is_current)
    }

    /// A migrated folder's tests may not be those that gave this mark.
    pub fn lost_subtasks<'a>(&self, tests: &'a [Test]) -> Vec<LostSubtask<'a>> {
        let mut lost = Vec::new();
        for (index, subtask) in self.subtasks.iter().enumerate() {
            let own = tests
                .iter()
                .filter(|test| test.subtask.unwrap_or(0) == index && !test.cases.is_empty());
            let mut tests: Vec<&Test> = own.collect();
            tests.sort_by_key(|test| {
                self.losses
                    .iter()
                    .all(|loss| loss.test != escape::visible(&test.name))
            });
            if subtask.verdict != Verdict::Accepted && !tests.is_empty() {
                lost.push(LostSubtask {
                    index,
                    verdict: subtask.verdict,
                    tests,
                });
            }
        }
        lost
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
        for test in judged.tests.iter().filter(|test| test.has_failed()) {
            losses.push(Loss {
                test: escape::visible(&test.name),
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
