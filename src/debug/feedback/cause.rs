//! One cause of lost points, and what may be said of its fix.

use serde::{Deserialize, Serialize};

use super::Exhibit;
use crate::diagnose::{ClueKind, hint};
use crate::explain::Explanation;
use crate::patch::NoPatch;
use crate::stress::Run;
use tempter_plumbing::encoding;
use tempter_plumbing::messages::Message;

/// One kind of failure.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Cause {
    /// The indices of those that were lost in this way.
    pub subtasks: Vec<usize>,
    /// `None` if only a secret test shows the failure.
    pub exhibit: Option<Exhibit>,
    /// Whether it lies in the input and output, and so spoils any test.
    pub(super) is_slip: bool,
    /// A failure that is left once its slips of input and output are ignored.
    pub past_slips: Option<Exhibit>,
    /// Without an exhibit, the first says what happened.
    pub clues: Vec<Message>,
}

/// Empty unless fixes are shown.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Fix {
    pub lines: Vec<usize>,
    /// What the patch does, or why there is none.
    #[serde(rename = "fixes")]
    pub account: Vec<Message>,
    pub patch: Option<String>,
}

impl Cause {
    /// Without fixes, it names no line.
    pub(super) fn of(explanation: &Explanation, run: Option<&Run>, shows_fixes: bool) -> Self {
        let mut walk = explanation.walk.clone();
        if let Some(walk) = walk.as_mut().filter(|_| !shows_fixes) {
            (walk.message, walk.line) = (walk.summary.clone(), None);
        }
        let mut cause = Self {
            is_slip: explanation.past_slips.is_some(),
            ..Self::default()
        };
        if let Some(past) = &explanation.past_slips {
            let walk = walk.take();
            cause.past_slips = past.failure.as_ref().map(|run| Exhibit::of(run, walk));
        }
        cause.exhibit = run.map(|run| Exhibit::of(run, walk));
        cause.clues.extend(explanation.fault.map(hint));
        // A likeness is no cause, and a student would take it for one.
        let clues = explanation
            .clues
            .iter()
            .filter(|clue| clue.is_related && clue.kind != ClueKind::MatchesFault);
        cause.clues.extend(clues.map(|clue| {
            if shows_fixes {
                clue.with_line()
            } else {
                clue.message.clone()
            }
        }));
        cause
    }
}

impl Fix {
    pub(super) fn of(explanation: &Explanation) -> Self {
        let lines = explanation
            .suspect_lines
            .iter()
            .map(|line| line.number)
            .collect();
        match &explanation.patch {
            Ok(patch) => Self {
                lines,
                account: patch.account(),
                patch: Some(encoding::source_text(&patch.diff(""))),
            },
            Err(reason) => Self {
                lines,
                ..Self::none(*reason)
            },
        }
    }

    pub(super) fn none(reason: NoPatch) -> Self {
        Self {
            account: vec![reason.message()],
            ..Self::default()
        }
    }
}
