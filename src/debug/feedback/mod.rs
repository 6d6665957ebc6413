//! What the author of a wrong program is told: a cause for each subtask that was lost.

mod exhibit;
mod symptom;

pub use exhibit::Exhibit;

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize};

use self::symptom::{PublicRuns, Symptom};
use crate::diagnose::{ClueKind, Failure, Reason, hint, missing_pruning};
use crate::explain::{self, Depth, Explanation};
use crate::patch::NoPatch;
use crate::stress::{self, Coverage, Run, Subject};
use tempter_generators::Key;
use tempter_judge::Verdict;
use tempter_maze::Case;
use tempter_plumbing::encoding;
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
    /// Suspect ones. Only with fixes.
    pub lines: Vec<usize>,
    /// What the patch does, or why there is none. Only with fixes.
    pub fixes: Vec<Message>,
    pub patch: Option<String>,
}

/// As version 3 stored it.
#[derive(Deserialize)]
struct Earlier {
    version: u32,
    mistake: Option<String>,
    is_flaky: bool,
    exhibit: Option<Exhibit>,
}

/// One kind of failure.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Cause {
    /// The indices of those that were lost in this way.
    pub subtasks: Vec<usize>,
    /// `None` if only a secret test shows the failure.
    pub exhibit: Option<Exhibit>,
    /// Whether it lies in the input and output, and so spoils any test.
    is_slip: bool,
    /// A failure that is left once its slips of input and output are ignored.
    pub past_slips: Option<Exhibit>,
    /// Without an exhibit, the first says what happened.
    pub clues: Vec<Message>,
}

/// A subtask that a program has lost.
pub struct LostSubtask<'a> {
    pub index: usize,
    pub verdict: Verdict,
    /// Its own, with the one that failed first. There is at least one.
    pub tests: Vec<&'a Test>,
}

impl LostSubtask<'_> {
    fn failure(&self, subject: Subject) -> Result<Option<Run>> {
        let tests = self.tests.iter().copied().cloned().collect();
        stress::first_failure(subject, tests, &mut Coverage::default())
    }

    /// A timeout is not waited for again.
    fn symptom(&self, subject: Subject) -> Result<Symptom> {
        let failure = if self.verdict == Verdict::TimeLimit {
            None
        } else {
            self.failure(subject)?
        };
        failure.map_or(Ok(Symptom::only(self.verdict)), |run| {
            Symptom::of(subject, &run)
        })
    }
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
        losses: &[LostSubtask],
        secret: &[Test],
        shows_fixes: bool,
    ) -> Result<Self> {
        let mut left = Vec::new();
        for loss in losses {
            left.push((loss, loss.symptom(subject)?));
        }
        // A wrong answer comes before slowness, since it costs more and is easier to show.
        left.sort_by_key(|(loss, _)| loss.verdict == Verdict::TimeLimit);
        let mut public = PublicRuns::new(subject)?;
        let mut whole = Self {
            version: VERSION,
            ..Self::default()
        };
        while let Some(&(loss, symptom)) = left.first() {
            let is_first = whole.causes.is_empty();
            let on_public = if is_first || loss.verdict != Verdict::TimeLimit {
                public.failure_with(symptom)?
            } else {
                None
            };
            let mut part =
                Self::of_loss(subject, loss, on_public, secret, shows_fixes && is_first)?;
            let mut cause = part.causes.remove(0);
            let is_explained = |(_, other): &mut (_, Symptom)| {
                *other == symptom || (cause.is_slip && other.verdict != Verdict::TimeLimit)
            };
            let explained = left.extract_if(.., is_explained);
            cause.subtasks = explained.map(|(loss, _)| loss.index).collect();
            cause.subtasks.sort_unstable();
            whole.is_flaky |= part.is_flaky;
            if is_first {
                whole = part;
            }
            whole.causes.push(cause);
        }
        Ok(whole)
    }

    /// With one cause.
    fn of_loss(
        subject: Subject,
        loss: &LostSubtask,
        on_public: Option<Run>,
        secret: &[Test],
        shows_fixes: bool,
    ) -> Result<Self> {
        let only = |clues: Vec<Message>| Self {
            version: VERSION,
            causes: vec![Cause {
                clues,
                ..Cause::default()
            }],
            ..Self::default()
        };
        let summary = Message::new("page-secret").with("verdict", loss.verdict.message());
        let is_public = on_public.is_some();
        if !is_public && !shows_fixes && loss.verdict == Verdict::TimeLimit {
            let lacks = missing_pruning(subject, &loss.tests[0].cases)?;
            let clues = lacks.iter().map(|clue| clue.message.clone());
            return Ok(Self {
                mistake: lacks.first().map(|clue| clue.kind.name()),
                ..only([summary].into_iter().chain(clues).collect())
            });
        }
        let Some(original) =
            on_public.map_or_else(|| loss.failure(subject), |run| Ok(Some(run)))?
        else {
            let fixes = Vec::from_iter(shows_fixes.then(|| NoPatch::Flaky.message()));
            return Ok(Self {
                is_flaky: true,
                fixes,
                ..only(vec![summary, Message::new("page-passes-again")])
            });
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
        let mut explanation =
            explain::explain(subject, failure, None, depth, Key::new(0).child("patch"))?;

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
        let mut feedback =
            Self::from_explanation(&explanation, Some(&run).filter(|_| shows_run), shows_fixes);
        if !shows_run {
            let summary = exhibit::crash(run.result.ending)
                .into_iter()
                .fold(summary, Message::and);
            feedback.causes[0].clues.insert(0, summary);
        }
        Ok(Self {
            mistake,
            is_flaky,
            ..feedback
        })
    }

    /// With one cause.
    pub fn from_explanation(
        explanation: &Explanation,
        run: Option<&Run>,
        shows_fixes: bool,
    ) -> Self {
        let mut walk = explanation.walk.clone();
        if let Some(walk) = walk.as_mut().filter(|_| !shows_fixes) {
            (walk.message, walk.line) = (walk.summary.clone(), None);
        }
        let mut cause = Cause {
            is_slip: explanation.past_slips.is_some(),
            ..Cause::default()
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
        let mut feedback = Self {
            version: VERSION,
            causes: vec![cause],
            ..Self::default()
        };
        if !shows_fixes {
            return feedback;
        }
        feedback.lines = explanation
            .suspect_lines
            .iter()
            .map(|line| line.number)
            .collect();
        match &explanation.patch {
            Ok(patch) => {
                feedback.fixes = patch.account();
                feedback.patch = Some(encoding::source_text(&patch.diff("")));
            }
            Err(reason) => feedback.fixes = vec![reason.message()],
        }
        feedback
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
