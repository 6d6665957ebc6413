//! Explains one lost subtask, and keeps the secret tests secret.

use std::time::Duration;

use super::cause::{Cause, Fix};
use super::exhibit;
use super::symptom::Symptom;
use crate::diagnose::{ClueKind, Failure, Reason, missing_pruning};
use crate::explain::{self, Depth, Explanation};
use crate::patch::NoPatch;
use crate::stress::{self, Coverage, LastCheck, Run, Subject};
use tempter_generators::Key;
use tempter_judge::Verdict;
use tempter_maze::Case;
use tempter_plumbing::error::Result;
use tempter_plumbing::messages::Message;
use tempter_problem::dataset::Test;

const PATCH_BUDGET: Duration = Duration::from_secs(20);
/// Clues that hold nothing of the failing input, or of the output.
const QUOTING_NOTHING: [ClueKind; 4] = [
    ClueKind::NoParityCut,
    ClueKind::NoDepthCut,
    ClueKind::NoStopOnSuccess,
    ClueKind::NoCellCountCut,
];

/// A subtask that a program has lost.
pub struct LostSubtask<'a> {
    pub index: usize,
    pub verdict: Verdict,
    /// Its own, with the one that failed first. There is at least one.
    pub tests: Vec<&'a Test>,
}

impl LostSubtask<'_> {
    fn run_again(&self, subject: Subject) -> Result<Option<Run>> {
        let tests = self.tests.iter().copied().cloned().collect();
        stress::first_failure(subject, tests, &mut Coverage::default())
    }
}

/// A lost subtask whose failure has been looked at.
pub struct Loss<'a> {
    pub subtask: &'a LostSubtask<'a>,
    pub symptom: Symptom,
    /// On a secret test. A timeout is waited for again only if that is needed.
    failure: Option<Run>,
}

/// What is found out about one loss.
#[derive(Default)]
pub struct Explained {
    pub cause: Cause,
    pub mistake: Option<String>,
    pub is_flaky: bool,
    pub fix: Fix,
}

impl<'a> Loss<'a> {
    pub fn of(subject: Subject, subtask: &'a LostSubtask<'a>) -> Result<Self> {
        let failure = match subtask.verdict {
            Verdict::TimeLimit => None,
            _ => subtask.run_again(subject)?,
        };
        let symptom = match &failure {
            Some(run) => Symptom::of(subject, run)?,
            None => Symptom::only(subtask.verdict),
        };
        Ok(Self {
            subtask,
            symptom,
            failure,
        })
    }

    pub fn is_timeout(&self) -> bool {
        self.subtask.verdict == Verdict::TimeLimit
    }

    /// `on_public` is a failure with the same symptom on a file that is no secret.
    pub fn explain(
        &self,
        subject: Subject,
        on_public: Option<Run>,
        secret: &[Test],
        shows_fixes: bool,
    ) -> Result<Explained> {
        let is_public = on_public.is_some();
        let original = match on_public.or_else(|| self.failure.clone()) {
            None if self.is_timeout() && !shows_fixes => return self.by_missing_pruning(subject),
            None if self.is_timeout() => self.subtask.run_again(subject)?,
            known => known,
        };
        let Some(original) = original else {
            return Ok(self.as_flaky(shows_fixes));
        };
        let example = stress::counter_example(subject, &original)?;
        let (run, is_flaky) = (example.run.clone(), example.flaky.is_some());
        let depth = if shows_fixes {
            Depth::Patch(PATCH_BUDGET)
        } else {
            Depth::Behaviour
        };
        let failure = Failure {
            example,
            original: if is_public { original } else { run.clone() },
        };
        let last_check = LastCheck {
            key: Key::new(0).child("patch"),
            tests: secret,
        };
        let mut explanation = explain::explain(subject, failure, None, depth, last_check)?;

        let is_secret = |case: &Case| {
            secret
                .iter()
                .flat_map(|test| &test.cases)
                .any(|it| it.maze == case.maze)
        };
        let shows_run = is_public || !run.test.cases.iter().any(is_secret);
        let mistake = mistake(&explanation);
        if !shows_run {
            explanation
                .clues
                .retain(|clue| QUOTING_NOTHING.contains(&clue.kind));
        }
        if let Some(past) = &mut explanation.past_slips {
            past.failure
                .take_if(|run| !past.is_from_probes && run.test.cases.iter().any(is_secret));
        }
        let mut cause = Cause::of(&explanation, Some(&run).filter(|_| shows_run), shows_fixes);
        if !shows_run {
            let crash = exhibit::crash(run.result.ending);
            cause
                .clues
                .insert(0, crash.into_iter().fold(self.summary(), Message::and));
        }
        Ok(Explained {
            cause,
            mistake,
            is_flaky,
            fix: if shows_fixes {
                Fix::of(&explanation)
            } else {
                Fix::default()
            },
        })
    }

    fn by_missing_pruning(&self, subject: Subject) -> Result<Explained> {
        let mut explained = Explained::default();
        explained.cause.clues.push(self.summary());
        for lack in missing_pruning(subject, &self.subtask.tests[0].cases)? {
            explained.mistake.get_or_insert(lack.kind.name());
            explained.cause.clues.push(lack.message);
        }
        Ok(explained)
    }

    fn as_flaky(&self, shows_fixes: bool) -> Explained {
        let mut explained = Explained {
            is_flaky: true,
            ..Explained::default()
        };
        explained.cause.clues = vec![self.summary(), Message::new("page-passes-again")];
        if shows_fixes {
            explained.fix = Fix::none(NoPatch::Flaky);
        }
        explained
    }

    /// For a failure that cannot be shown.
    fn summary(&self) -> Message {
        Message::new("page-secret").with("verdict", self.subtask.verdict.message())
    }
}

/// A slip comes first, since it costs every mark.
fn mistake(explanation: &Explanation) -> Option<String> {
    let clue = explanation
        .clues
        .iter()
        .find(|clue| clue.is_related && clue.kind < ClueKind::MatchesFault)
        .map(|clue| clue.kind.name());
    let reason = explanation
        .walk
        .as_ref()
        .map(|walk| walk.reason)
        .filter(|reason| *reason != Reason::Refused);
    if explanation.past_slips.is_some() {
        return clue;
    }
    explanation
        .fault
        .map(|fault| fault.name.into())
        .or(clue)
        .or(reason.map(|reason| reason.name().into()))
}
