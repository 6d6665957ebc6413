//! What the author of a wrong program is told: a cause for each subtask that was lost.

mod cause;
mod exhibit;
mod loss;
mod symptom;

pub use cause::{Cause, Fix};
pub use exhibit::Exhibit;
pub use loss::LostSubtask;

use serde::{Deserialize, Deserializer, Serialize};

use self::loss::Loss;
use self::symptom::PublicRuns;
use crate::explain::Explanation;
use crate::stress::{Run, Subject};
use tempter_judge::Verdict;
use tempter_plumbing::error::Result;
use tempter_problem::dataset::Test;

/// Feedback of another version is worked out again, since it may say what is not so.
const VERSION: u32 = 4;
const FIRST_WITHOUT_SECRETS: u32 = 3;

/// Holds no maze of the secret data, and nothing that the program printed after reading one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Feedback {
    version: u32,
    /// Of the first cause: a fault that is confirmed, or a kind of clue.
    pub mistake: Option<String>,
    pub is_flaky: bool,
    pub causes: Vec<Cause>,
    #[serde(flatten)]
    pub fix: Fix,
}

/// As version 3 stored it.
#[derive(Deserialize)]
struct Earlier {
    version: u32,
    mistake: Option<String>,
    is_flaky: bool,
    exhibit: Option<Exhibit>,
}

impl Feedback {
    /// For serde. Of an earlier version it keeps what is safe, which serves where the tests are gone.
    pub fn read_stored<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> std::result::Result<Option<Self>, D::Error> {
        let stored = serde_json::Value::deserialize(deserializer)?;
        let earlier = || {
            let Earlier {
                version,
                mistake,
                is_flaky,
                exhibit,
            } = Earlier::deserialize(&stored).ok()?;
            let cause = |mut exhibit: Exhibit| {
                exhibit.walk = None;
                Cause {
                    exhibit: Some(exhibit),
                    ..Cause::default()
                }
            };
            Some(Self {
                version,
                mistake,
                is_flaky,
                causes: Vec::from_iter(exhibit.map(cause)),
                ..Self::default()
            })
        };
        let feedback = Self::deserialize(&stored).ok().or_else(earlier);
        Ok(feedback.filter(|it| it.version >= FIRST_WITHOUT_SECRETS))
    }

    pub fn is_current(&self) -> bool {
        self.version == VERSION
    }

    /// `secret` are all the tests. Only the first cause gets the search for a patch, which fixes the others too.
    pub fn of(
        subject: Subject,
        lost: &[LostSubtask],
        secret: &[Test],
        shows_fixes: bool,
    ) -> Result<Self> {
        let losses = lost.iter().map(|subtask| Loss::of(subject, subtask));
        let mut left: Vec<Loss> = losses.collect::<Result<_>>()?;
        // A wrong answer comes before slowness, since it costs more and is easier to show.
        left.sort_by_key(Loss::is_timeout);
        let mut public = PublicRuns::new(subject)?;
        let mut feedback = Self {
            version: VERSION,
            ..Self::default()
        };
        while let Some(loss) = left.first() {
            let (is_first, symptom) = (feedback.causes.is_empty(), loss.symptom);
            let on_public = if is_first || !loss.is_timeout() {
                public.failure_with(symptom)?
            } else {
                None
            };
            let explained = loss.explain(subject, on_public, secret, shows_fixes && is_first)?;
            if is_first {
                (feedback.mistake, feedback.fix) = (explained.mistake, explained.fix);
            }
            feedback.is_flaky |= explained.is_flaky;

            let mut cause = explained.cause;
            let has_that_cause = |other: &mut Loss| {
                other.symptom == symptom
                    || (cause.is_slip && other.symptom.verdict != Verdict::TimeLimit)
            };
            cause.subtasks = left
                .extract_if(.., has_that_cause)
                .map(|it| it.subtask.index)
                .collect();
            cause.subtasks.sort_unstable();
            feedback.causes.push(cause);
        }
        Ok(feedback)
    }

    /// For a program's own author, from whom nothing is kept.
    pub fn in_full(explanation: &Explanation, run: &Run) -> Self {
        Self {
            version: VERSION,
            causes: vec![Cause::of(explanation, Some(run), true)],
            fix: Fix::of(explanation),
            ..Self::default()
        }
    }
}
