//! What the author of a wrong program is told.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Mark;
use crate::dataset::Test;
use crate::explain::{self, ClueKind, Depth, Explanation};
use crate::generators::Key;
use crate::judge::Verdict;
use crate::maze::{Case, IoStyle};
use crate::plumbing::error::Result;
use crate::plumbing::escape;
use crate::source;
use crate::stress::{self, Batches, Coverage, Run, Subject};

const PATCH_BUDGET: Duration = Duration::from_secs(20);
/// Files of small cases that are no secret, on which a failure is looked for first.
const PUBLIC_FILES: usize = 3;
const MAX_CASES_SHOWN: usize = 4;
const MAX_LINES_SHOWN: usize = 8;
/// Clues that hold nothing of the failing input, or of the output.
const QUOTING_NOTHING: [ClueKind; 5] = [
    ClueKind::NoParityCut,
    ClueKind::NoDepthCut,
    ClueKind::NoStopOnSuccess,
    ClueKind::NoCellCountCut,
    ClueKind::MatchesFault,
];

/// Feedback of another version is worked out again. The first could quote secret data.
const VERSION: u32 = 2;

/// Holds no maze of the secret data, and nothing that the program printed after reading one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Feedback {
    #[serde(default)]
    version: u32,
    /// A fault of the catalogue, or a kind of clue.
    pub mistake: Option<String>,
    pub is_flaky: bool,
    /// As in `the program went over the time limit`.
    pub failure: String,
    pub cases: usize,
    /// The input that holds just the case to draw, in the original style.
    pub maze: Option<String>,
    /// The style to draw it in.
    #[serde(default)]
    pub io: Arc<IoStyle>,
    /// The whole input, with the right output and the program's, if that is short.
    pub transcript: Option<[String; 3]>,
    pub clues: Vec<String>,
    /// Only with fixes, each after its number.
    pub lines: Vec<(usize, String)>,
    pub patch: Option<String>,
    pub is_patch_too_slow: bool,
}

impl Feedback {
    pub fn is_current(&self) -> bool {
        self.version == VERSION
    }

    /// `tests` are secret, and gave the program its `mark`.
    pub fn of(subject: Subject, mark: &Mark, tests: &[Test], shows_fixes: bool) -> Result<Self> {
        let mut feedback = Self {
            version: VERSION,
            failure: format!("the verdict was {}", mark.verdict.meaning()),
            ..Self::default()
        };
        let on_public = public_failure(subject, mark.verdict)?;
        let is_public = on_public.is_some();
        let Some(original) =
            on_public.map_or_else(|| secret_failure(subject, mark, tests), |run| Ok(Some(run)))?
        else {
            return Ok(Self {
                is_flaky: true,
                ..feedback
            });
        };
        let example = stress::counter_example(subject, &original)?;
        let depth = if shows_fixes {
            Depth::Patch(PATCH_BUDGET)
        } else {
            Depth::Behaviour
        };
        let explanation = explain::explain(
            subject,
            &example,
            if is_public { &original } else { &example.run },
            depth,
        )?;

        let secret_cases = || tests.iter().flat_map(|test| &test.cases);
        let is_secret = |case: &Case| secret_cases().any(|secret| secret.maze == case.maze);
        let shows_run = is_public || !example.run.test.cases.iter().any(is_secret);
        feedback.is_flaky = example.flaky.is_some();
        feedback.add_explanation(explanation, shows_run);
        if shows_run {
            feedback.add_run(&example.run);
        }
        Ok(feedback)
    }

    fn add_explanation(&mut self, explanation: Explanation, shows_run: bool) {
        let Explanation {
            mut clues,
            fault,
            suspect_lines,
            patch,
            ..
        } = explanation;
        clues.retain(|clue| clue.is_related);
        let telling = clues.iter().find(|clue| clue.kind < ClueKind::MatchesFault);
        self.mistake = fault
            .map(|fault| fault.name.into())
            .or(telling.map(|clue| clue.kind.name()));
        clues.retain(|clue| shows_run || QUOTING_NOTHING.contains(&clue.kind));
        self.clues.extend(fault.map(|fault| fault.hint.to_owned()));
        self.clues
            .extend(clues.into_iter().map(|clue| clue.message));
        self.lines = suspect_lines
            .into_iter()
            .map(|line| (line.number, line.text))
            .collect();
        if let Some(patch) = patch {
            let diff = source::unified_diff("your program", &patch.original, &patch.text);
            self.patch = Some(String::from_utf8_lossy(&diff).into());
            self.is_patch_too_slow = patch.is_too_slow;
        }
    }

    fn add_run(&mut self, run: &Run) {
        let cases = &run.test.cases;
        let shown = run.result.wrong_case.unwrap_or(cases.len()) - 1;
        self.failure = run.result.message.clone().unwrap_or_default();
        self.cases = cases.len();
        self.maze = Some(IoStyle::original().input_text(&cases[shown..=shown]));
        self.io = run.test.io.clone();
        if cases.len() <= MAX_CASES_SHOWN {
            let got = escape::excerpt(&run.stdout, MAX_LINES_SHOWN);
            self.transcript = Some([run.test.input.clone(), run.test.answer_text(), got]);
        }
    }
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
fn secret_failure(subject: Subject, mark: &Mark, tests: &[Test]) -> Result<Option<Run>> {
    let lost = mark
        .subtasks
        .iter()
        .position(|subtask| subtask.verdict != Verdict::Accepted);
    let own = tests
        .iter()
        .filter(|test| test.subtask.is_none() || test.subtask == lost);
    let own = own.filter(|test| !test.cases.is_empty()).cloned().collect();
    stress::first_failure(subject, own, &mut Coverage::default())
}
