//! A failure as it is reported: the input that shows it, and its explanation.

use std::time::Duration;

use serde::Serialize;

use crate::explain::{self, Clue, ClueKind, Depth, SuspectLine};
use crate::judge::Picture;
use crate::plumbing::error::Result;
use crate::plumbing::{escape, json};
use crate::source;
use crate::stress::{CounterExample, Intolerance, Repetition, Run, Subject};

/// Of the program's output. A program stopped for its output has written megabytes.
const BYTES_KEPT: usize = 64 * 1024;
const MAX_CLUES_SHOWN: usize = 4;

/// What was found. A key that does not apply to this kind of finding is `None`.
#[derive(Default, Serialize)]
pub struct Finding {
    pub input: Option<String>,
    pub expected: Option<String>,
    pub got: Option<String>,
    pub likely_fault: Option<&'static str>,
    pub hint: Option<&'static str>,
    /// The line of a sanitizer's first finding.
    pub sanitizer: Option<String>,
    pub minimal: Option<bool>,
    pub flaky: Option<Repetition>,
    pub slow: Option<Slowness>,
    /// The untidy forms of input on which a right program breaks.
    pub breaks_on: Vec<&'static str>,
    pub clues: Vec<Clue>,
    pub suspect_lines: Vec<SuspectLine>,
    /// A unified diff.
    pub patch: Option<String>,
    /// How many cases the patched program answered correctly.
    pub patch_checked_on: Option<usize>,
    pub patch_still_too_slow: Option<bool>,
    /// The patch's own bytes, which in a legacy encoding are not text.
    #[serde(skip)]
    pub patch_bytes: Option<Vec<u8>>,
    #[serde(skip)]
    pub exhibit: Option<Exhibit>,
}

#[derive(Serialize)]
pub struct Slowness {
    #[serde(rename = "cpu_us", serialize_with = "json::micros")]
    pub cpu: Duration,
    /// How many copies in one file break the limit; `None` if a full file does not.
    pub copies: Option<usize>,
    #[serde(skip)]
    pub max_cases: usize,
}

/// The run to show, and the one case of it to draw.
pub struct Exhibit {
    pub run: Run,
    pub case_number: usize,
    pub picture: Picture,
}

impl Finding {
    pub fn of(example: &CounterExample) -> Self {
        Self {
            hint: example.run.result.hint,
            minimal: Some(example.is_minimal),
            flaky: example.flaky,
            ..Self::showing(example.run.clone())
        }
    }

    /// Few enough to be read. The vaguest are left out when there is anything better.
    pub fn clues_worth_showing(&self) -> Vec<&Clue> {
        let has_better = self.likely_fault.is_some() || self.patch.is_some();
        let is_vague = |clue: &Clue| {
            matches!(clue.kind, ClueKind::OneSided | ClueKind::FailsOnlyWhen) || !clue.is_related
        };
        self.clues
            .iter()
            .filter(|clue| !(has_better && is_vague(clue)))
            .take(MAX_CLUES_SHOWN)
            .collect()
    }

    /// For a program that is right on valid input.
    pub(super) fn of_untidy_input(intolerances: Vec<Intolerance>) -> Self {
        let mut finding = Self::default();
        for Intolerance { form, run } in &intolerances {
            let message = format!(
                "It breaks on {form}, which valid input never has but some judges' data does: {}",
                escape::visible(&run.test.input)
            );
            finding
                .clues
                .push(Clue::new(ClueKind::UntidyInput, message));
            finding.breaks_on.push(form);
        }
        match intolerances.into_iter().next() {
            Some(first) => Self {
                clues: finding.clues,
                breaks_on: finding.breaks_on,
                exhibit: None,
                ..Self::showing(first.run)
            },
            None => finding,
        }
    }

    /// `original` is the failure that `example` was shrunk from.
    pub fn explain(
        &mut self,
        subject: Subject,
        example: &CounterExample,
        original: &Run,
        depth: Depth,
    ) -> Result<()> {
        let explanation = explain::explain(subject, example, original, depth)?;
        if explanation.ran_out_of_time {
            subject.notes.remark(
                "the search for a patch ran out of time; --patch-budget gives it more".into(),
            );
        }
        if let Some(fault) = explanation.fault {
            self.likely_fault = Some(fault.name);
            self.hint = Some(fault.hint);
        }
        self.sanitizer = explanation.sanitizer;
        self.clues = explanation.clues;
        self.suspect_lines = explanation.suspect_lines;
        if let Some(patch) = explanation.patch {
            let diff = source::unified_diff(
                &escape::visible(subject.submission.name()),
                &patch.original,
                &patch.text,
            );
            self.patch = Some(String::from_utf8_lossy(&diff).into());
            self.patch_bytes = Some(diff);
            self.patch_checked_on = Some(patch.checked_on);
            self.patch_still_too_slow = Some(patch.is_too_slow);
        }
        Ok(())
    }

    pub(super) fn showing(run: Run) -> Self {
        let case_number = run.result.wrong_case.unwrap_or(run.test.cases.len());
        let kept = &run.stdout[..run.stdout.len().min(BYTES_KEPT)];
        Self {
            input: Some(run.test.input.clone()),
            expected: Some(run.test.answer_text()),
            got: Some(String::from_utf8_lossy(kept).into()),
            exhibit: Some(Exhibit {
                picture: Picture::of(run.test.cases[case_number - 1], &run.test.io),
                case_number,
                run,
            }),
            ..Self::default()
        }
    }
}
