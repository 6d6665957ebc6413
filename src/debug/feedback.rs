//! What the author of a wrong program is told.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize};

use crate::diagnose::{ClueKind, Failure, Reason, Walk, hint};
use crate::explain::{self, Depth, Explanation};
use crate::patch::NoPatch;
use crate::stress::{self, Batches, Coverage, Run, Subject};
use tempter_generators::Key;
use tempter_judge::{Picture, SubtaskResult, Verdict};
use tempter_maze::{Case, IoStyle, Reader};
use tempter_plumbing::error::Result;
use tempter_plumbing::messages::Message;
use tempter_plumbing::{encoding, escape};
use tempter_problem::dataset::Test;

const PATCH_BUDGET: Duration = Duration::from_secs(20);
/// Files of small cases that are no secret, on which a failure is looked for first.
const PUBLIC_FILES: usize = 3;
const MAX_CASES_SHOWN: usize = 4;
const MAX_LINES_SHOWN: usize = 8;
/// Clues that hold nothing of the failing input, or of the output.
const QUOTING_NOTHING: [ClueKind; 4] = [
    ClueKind::NoParityCut,
    ClueKind::NoDepthCut,
    ClueKind::NoStopOnSuccess,
    ClueKind::NoCellCountCut,
];

/// Feedback of another version is worked out again. Earlier ones could quote secret data, or say what
/// was not so.
const VERSION: u32 = 4;

/// Holds no maze of the secret data, and nothing that the program printed after reading one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Feedback {
    version: u32,
    /// A fault that is borne out, or a kind of clue.
    pub mistake: Option<String>,
    pub is_flaky: bool,
    /// `None` if only a secret test shows the failure.
    pub exhibit: Option<Exhibit>,
    /// A failure that is left once its slips of input and output are looked past.
    pub past_slips: Option<Exhibit>,
    pub clues: Vec<Message>,
    /// Suspect ones. Only with fixes.
    pub lines: Vec<usize>,
    /// What the patch does, or why there is none.
    pub fixes: Vec<Message>,
    pub patch: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Exhibit {
    pub failure: Message,
    /// The input that holds just the case to draw, in the original style.
    maze: String,
    /// The style to draw it in.
    io: Arc<IoStyle>,
    /// The whole input, with the right output and the program's, if that is short.
    pub transcript: Option<[String; 3]>,
    pub walk: Option<Walk>,
}

impl Exhibit {
    fn of(run: &Run, walk: Option<Walk>) -> Self {
        let (cases, _) = run.up_to_failure();
        let transcript = || {
            [
                run.test.input.clone(),
                run.test.answer_text(),
                escape::excerpt(&run.stdout, MAX_LINES_SHOWN),
            ]
        };
        Self {
            failure: run.account(),
            maze: IoStyle::original().input_text(&cases[cases.len() - 1..]),
            io: run.test.io.clone(),
            transcript: (run.test.cases.len() <= MAX_CASES_SHOWN).then(transcript),
            walk,
        }
    }

    pub fn picture(&self) -> Option<Picture> {
        Some(Picture::of(
            Reader::new(self.maze.as_bytes(), "feedback").next()?.ok()?,
            &self.io,
        ))
    }
}

impl Feedback {
    /// For serde.
    pub fn if_current<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> std::result::Result<Option<Self>, D::Error> {
        let stored = serde_json::from_value::<Self>(serde_json::Value::deserialize(deserializer)?);
        Ok(stored.ok().filter(|feedback| feedback.version == VERSION))
    }

    /// `tests` are secret, and gave the program its `verdict` and `subtasks`.
    pub fn of(
        subject: Subject,
        verdict: Verdict,
        subtasks: &[SubtaskResult],
        tests: &[Test],
        shows_fixes: bool,
    ) -> Result<Self> {
        let on_public = public_failure(subject, verdict)?;
        let is_public = on_public.is_some();
        let Some(original) = on_public.map_or_else(
            || secret_failure(subject, subtasks, tests),
            |run| Ok(Some(run)),
        )?
        else {
            let fixes = vec![NoPatch::Flaky.message()];
            return Ok(Self {
                version: VERSION,
                is_flaky: true,
                fixes,
                ..Self::default()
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
            tests
                .iter()
                .flat_map(|test| &test.cases)
                .any(|secret| secret.maze == case.maze)
        };
        let shows_run = is_public || !run.test.cases.iter().any(is_secret);
        let mistake = mistake(&explanation);
        if !shows_run {
            explanation
                .clues
                .retain(|clue| QUOTING_NOTHING.contains(&clue.kind));
        }
        explanation.past_slips = explanation.past_slips.map(|mut past| {
            past.failure
                .take_if(|run| !past.is_from_probes && run.test.cases.iter().any(is_secret));
            past
        });
        let feedback =
            Self::from_explanation(&explanation, Some(&run).filter(|_| shows_run), shows_fixes);
        Ok(Self {
            mistake,
            is_flaky,
            ..feedback
        })
    }

    pub fn from_explanation(
        explanation: &Explanation,
        run: Option<&Run>,
        shows_fixes: bool,
    ) -> Self {
        let mut walk = explanation.walk.clone();
        if let Some(walk) = walk.as_mut().filter(|_| !shows_fixes) {
            (walk.message, walk.line) = (walk.summary.clone(), None);
        }
        let mut feedback = Self {
            version: VERSION,
            ..Self::default()
        };
        if let Some(past) = &explanation.past_slips {
            let walk = walk.take();
            feedback.past_slips = past.failure.as_ref().map(|run| Exhibit::of(run, walk));
        }
        feedback.exhibit = run.map(|run| Exhibit::of(run, walk));
        feedback.clues.extend(explanation.fault.map(hint));
        // A likeness is no cause, and a student would take it for one.
        let clues = explanation
            .clues
            .iter()
            .filter(|clue| clue.is_related && clue.kind != ClueKind::MatchesFault);
        feedback.clues.extend(clues.map(|clue| {
            if shows_fixes {
                clue.with_line()
            } else {
                clue.message.clone()
            }
        }));
        if !shows_fixes {
            feedback.fixes = vec![Message::new("page-fixes-withheld")];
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

fn public_failure(subject: Subject, verdict: Verdict) -> Result<Option<Run>> {
    // These files are too easy to show why a program is slow.
    if verdict == Verdict::TimeLimit {
        return Ok(None);
    }
    let batches = Batches::new(Key::new(0).child("feedback"), subject.edition)?;
    let mut tests = Vec::new();
    for number in 0..PUBLIC_FILES {
        tests.extend(batches.fresh(number)?);
    }
    stress::first_failure(subject, tests, &mut Coverage::default())
}

/// In the first subtask that it lost.
fn secret_failure(
    subject: Subject,
    subtasks: &[SubtaskResult],
    tests: &[Test],
) -> Result<Option<Run>> {
    let lost = subtasks
        .iter()
        .position(|subtask| subtask.verdict != Verdict::Accepted);
    let own = tests
        .iter()
        .filter(|test| test.subtask.is_none() || test.subtask == lost);
    let own = own.filter(|test| !test.cases.is_empty()).cloned().collect();
    stress::first_failure(subject, own, &mut Coverage::default())
}
