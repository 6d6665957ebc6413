//! What the author of a wrong program is told.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::mark::Failure;
use crate::dataset::Test;
use crate::explain::{self, ClueKind, Depth};
use crate::generators::Key;
use crate::judge::Verdict;
use crate::maze::{answer_text, input_text};
use crate::plumbing::error::Result;
use crate::plumbing::escape;
use crate::source;
use crate::stress::{self, Batches, Coverage, Subject};

const PATCH_BUDGET: Duration = Duration::from_secs(20);
/// Files of small cases that are no secret, on which a failure is looked for first.
const PUBLIC_FILES: usize = 3;
const MAX_CASES_SHOWN: usize = 4;

/// Holds nothing of the secret data but, at most, what is left of a case after shrinking.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Feedback {
    /// A fault of the catalogue, or a kind of clue.
    pub mistake: Option<String>,
    pub is_flaky: bool,
    /// As in `the program went over the time limit`.
    pub failure: String,
    pub cases: usize,
    /// The input that holds just the case to draw.
    pub maze: Option<String>,
    /// The whole input, with the right output and the program's, if that is short.
    pub transcript: Option<[String; 3]>,
    pub clues: Vec<String>,
    /// Only with fixes, each after its number.
    pub lines: Vec<(usize, String)>,
    pub patch: Option<String>,
    pub is_patch_too_slow: bool,
}

impl Feedback {
    /// `failure` is how the program failed on `tests`, which are secret.
    pub fn of(
        subject: Subject,
        failure: &Failure,
        verdict: Verdict,
        tests: &[Test],
        shows_fixes: bool,
    ) -> Result<Self> {
        let mut public = Vec::new();
        if verdict != Verdict::TimeLimit {
            let batches = Batches::new(Key::new(0).child("feedback"), subject.edition)?;
            for number in 0..PUBLIC_FILES {
                public.push(batches.fresh(number)?);
            }
            public.retain(|test| !test.cases.is_empty());
        }
        let mut original = stress::first_failure(subject, public, &mut Coverage::default())?;
        let is_public = original.is_some();
        if !is_public && let Some(test) = tests.iter().find(|test| test.name == failure.test) {
            original = Some(subject.run_test(test.clone(), subject.program.limits())?);
        }
        let Some(original) = original.filter(|run| run.result.has_failed()) else {
            return Ok(Self {
                is_flaky: true,
                failure: failure.message.clone(),
                ..Self::default()
            });
        };
        let example = stress::counter_example(subject, &original)?;
        let depth = if shows_fixes {
            Depth::Patch(PATCH_BUDGET)
        } else {
            Depth::Behaviour
        };
        let explanation = explain::explain(subject, &example, &original, depth)?;

        let run = &example.run;
        let cases = &run.test.cases;
        let clues: Vec<_> = explanation
            .clues
            .iter()
            .filter(|clue| clue.is_related)
            .collect();
        let telling = clues
            .iter()
            .find(|clue| clue.kind < ClueKind::MatchesFault)
            .map(|clue| clue.kind.name());
        let mut feedback = Feedback {
            mistake: explanation.fault.map(|fault| fault.name.into()).or(telling),
            is_flaky: example.flaky.is_some(),
            failure: run.result.message.clone().unwrap_or_default(),
            cases: cases.len(),
            clues: explanation
                .fault
                .map(|fault| fault.hint.to_owned())
                .into_iter()
                .chain(clues.iter().map(|clue| clue.message.clone()))
                .collect(),
            lines: explanation
                .suspect_lines
                .into_iter()
                .map(|line| (line.number, line.text))
                .collect(),
            ..Feedback::default()
        };
        let shown = run.result.wrong_case.unwrap_or(cases.len()) - 1;
        let is_secret = |input: &str| {
            !is_public
                && tests
                    .iter()
                    .any(|test| test.subtask.is_some() && test.input == input)
        };
        feedback.maze = Some(input_text(&cases[shown..=shown])).filter(|input| !is_secret(input));
        if cases.len() <= MAX_CASES_SHOWN && !is_secret(&run.test.input) {
            feedback.transcript = Some([
                run.test.input.clone(),
                answer_text(&run.test.answers),
                escape::excerpt(&run.stdout, 8),
            ]);
        }
        if let Some(patch) = explanation.patch {
            let diff = source::unified_diff("your program", &patch.original, &patch.text);
            feedback.patch = Some(String::from_utf8_lossy(&diff).into());
            feedback.is_patch_too_slow = patch.is_too_slow;
        }
        Ok(feedback)
    }
}
