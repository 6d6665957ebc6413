//! A failure as it is reported: the input that shows it, and its explanation.

use std::time::Duration;

use serde::Serialize;

use tempter_debug::diagnose::{self, Clue, ClueKind, Walk};
use tempter_debug::explain::{Explanation, SuspectLine};
use tempter_debug::patch::{NoPatch, Patch};
use tempter_debug::stress::{CounterExample, Intolerance, Repetition, Run, Subject};
use tempter_judge::{Picture, Verdict};
use tempter_plumbing::messages::{Lang, Message};
use tempter_plumbing::{encoding, escape, json};

/// Of the program's output. A program stopped for its output has written megabytes.
const BYTES_KEPT: usize = 64 * 1024;
const MAX_CLUES_SHOWN: usize = 6;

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
    pub clues: Vec<WordedClue>,
    pub suspect_lines: Vec<SuspectLine>,
    /// A unified diff.
    pub patch: Option<String>,
    /// How many cases the patched program answered correctly.
    pub patch_checked_on: Option<usize>,
    pub patch_still_too_slow: Option<bool>,
    /// Faults whose answers are like the program's, with nothing to bear that out.
    pub resembles: Vec<&'static str>,
    pub past_slips: Option<PastSlips>,
    pub walk: Option<WordedWalk>,
    pub patch_steps: Vec<PatchStep>,
    /// What a sanitizer still finds in the patched program.
    pub patch_sanitizer: Option<String>,
    /// The shell command that applies the saved patch.
    pub patch_command: Option<String>,
    pub no_patch: Option<NoPatch>,
    /// The likely fault's hint, and the sentences that go with the patch or its absence.
    #[serde(skip)]
    pub cause: Option<Message>,
    #[serde(skip)]
    pub fixes: Vec<Message>,
    /// The patch's own bytes, which in a legacy encoding are not text.
    #[serde(skip)]
    pub patch_bytes: Option<Vec<u8>>,
    #[serde(skip)]
    pub exhibit: Option<Exhibit>,
}

#[derive(Serialize)]
pub struct WordedClue {
    pub kind: ClueKind,
    pub line: Option<usize>,
    pub message: String,
    pub related: bool,
    #[serde(skip)]
    pub with_line: String,
}

#[derive(Serialize)]
pub struct WordedWalk {
    /// Rows and columns from 1.
    pub cells: Vec<[i64; 2]>,
    pub step: usize,
    pub line: Option<usize>,
    pub reason: &'static str,
    pub message: String,
    #[serde(skip)]
    pub walk: Walk,
}

/// What is left of the failure once the program's slips of input and output are looked past.
#[derive(Serialize)]
pub struct PastSlips {
    pub verdict: Verdict,
    pub cases_run: usize,
    pub input: Option<String>,
    pub expected: Option<String>,
    #[serde(skip)]
    pub exhibit: Option<Exhibit>,
}

#[derive(Serialize)]
pub struct PatchStep {
    pub rule: &'static str,
    pub line: usize,
    pub message: String,
}

impl WordedClue {
    fn of(clue: &Clue, lang: Lang) -> Self {
        Self {
            kind: clue.kind,
            line: clue.line,
            message: clue.message.text(lang),
            related: clue.is_related,
            with_line: clue.with_line().text(lang),
        }
    }
}

impl Exhibit {
    fn of(run: Run) -> Self {
        let case_number = run.up_to_failure().0.len();
        Self {
            picture: Picture::of(run.test.cases[case_number - 1], &run.test.io),
            case_number,
            run,
        }
    }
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

    /// Few enough to be read. The vaguest are left out when there is anything better. A likeness always
    /// is, since people take it for a cause.
    pub fn clues_worth_showing(&self) -> Vec<&WordedClue> {
        let has_better = self.likely_fault.is_some() || self.patch.is_some() || self.walk.is_some();
        let is_vague = |clue: &WordedClue| {
            matches!(clue.kind, ClueKind::OneSided | ClueKind::FailsOnlyWhen) || !clue.related
        };
        self.clues
            .iter()
            .filter(|clue| !(has_better && is_vague(clue)) && clue.kind != ClueKind::MatchesFault)
            .take(MAX_CLUES_SHOWN)
            .collect()
    }

    /// For a program that is right on valid input.
    pub fn of_untidy_input(subject: Subject, intolerances: Vec<Intolerance>, lang: Lang) -> Self {
        let mut finding = Self::default();
        for intolerance in &intolerances {
            finding.clues.push(WordedClue::of(
                &diagnose::untidy_input(subject, intolerance),
                lang,
            ));
            finding.breaks_on.push(intolerance.form);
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

    /// `name` is the program's, for the diff.
    pub fn add(&mut self, explanation: Explanation, name: &str, lang: Lang) {
        if let Some(fault) = explanation.fault {
            self.likely_fault = Some(fault.name);
            self.hint = Some(fault.hint);
            self.cause = Some(diagnose::hint(fault));
        }
        self.resembles = explanation
            .resembles
            .iter()
            .map(|fault| fault.name)
            .collect();
        self.sanitizer = explanation.sanitizer;
        self.clues = explanation
            .clues
            .iter()
            .map(|clue| WordedClue::of(clue, lang))
            .collect();
        self.suspect_lines = explanation.suspect_lines;
        self.past_slips = explanation.past_slips.map(|past| PastSlips {
            verdict: past
                .failure
                .as_ref()
                .map_or(Verdict::Accepted, Run::verdict),
            cases_run: past.cases_run,
            input: past.failure.as_ref().map(|run| run.test.input.clone()),
            expected: past.failure.as_ref().map(|run| run.test.answer_text()),
            exhibit: past.failure.map(Exhibit::of),
        });
        self.walk = explanation.walk.map(|walk| WordedWalk {
            cells: walk
                .cells
                .iter()
                .map(|cell| cell.map(|index| index + 1))
                .collect(),
            step: walk.step,
            line: walk.line,
            reason: walk.reason.name(),
            message: walk.message.text(lang),
            walk,
        });
        match explanation.patch {
            Ok(patch) => self.add_patch(patch, name, lang),
            Err(reason) => (self.no_patch, self.fixes) = (Some(reason), vec![reason.message()]),
        }
    }

    pub fn add_patch(&mut self, patch: Patch, name: &str, lang: Lang) {
        let diff = patch.diff(&escape::visible(name));
        self.patch = Some(encoding::source_text(&diff));
        self.patch_bytes = Some(diff);
        self.patch_checked_on = Some(patch.checked_on);
        self.patch_still_too_slow = Some(patch.is_too_slow);
        self.fixes = patch.account();
        let worded = |step: &tempter_debug::patch::Step| PatchStep {
            rule: step.rule.name,
            line: step.line,
            message: step.rule.sentence().text(lang),
        };
        self.patch_steps = patch.steps().into_iter().map(worded).collect();
        self.patch_sanitizer = patch.sanitizer;
    }

    pub fn showing(run: Run) -> Self {
        let kept = &run.stdout[..run.stdout.len().min(BYTES_KEPT)];
        Self {
            input: Some(run.test.input.clone()),
            expected: Some(run.test.answer_text()),
            got: Some(String::from_utf8_lossy(kept).into()),
            exhibit: Some(Exhibit::of(run)),
            ..Self::default()
        }
    }
}
