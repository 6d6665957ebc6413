//! One program's mark, and what its author is told.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Attempt;
use crate::dataset::{Dataset, Test};
use crate::explain::{self, ClueKind, Depth};
use crate::generators::Key;
use crate::judge::{SubtaskResult, Verdict};
use crate::maze::{answer_text, input_text};
use crate::plumbing::error::Result;
use crate::plumbing::escape;
use crate::plumbing::notes::Unheard;
use crate::plumbing::scratch::Scratch;
use crate::run::{Ending, Limit, Limits, Prepared, Runner};
use crate::source;
use crate::stress::{self, Batches, Coverage, Run, Subject};

/// A program is let run for this many times its limit, to tell a close call from a clear one.
const STRETCH: u32 = 2;
const PATCH_BUDGET: Duration = Duration::from_secs(20);
/// Files of small cases that are no secret, on which a failure is looked for first.
const PUBLIC_FILES: usize = 3;
const MOST_CASES_SHOWN: usize = 4;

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
    pub feedback: Option<Feedback>,
}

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

pub struct Marker<'a> {
    pub runner: &'a Runner,
    pub dataset: &'a Dataset,
    pub shows_fixes: bool,
}

impl Marker<'_> {
    /// `None` for a close call, which has to be marked again with nothing else running.
    pub fn mark(&self, attempt: &Attempt, is_alone: bool) -> Result<Option<Mark>> {
        let edition = &self.dataset.edition;
        let folder = Scratch::new()?;
        let submission = attempt.write(&folder)?;
        let mut mark = Mark {
            verdict: Verdict::Accepted,
            score: 0,
            subtasks: Vec::new(),
            language: None,
            notes: Vec::new(),
            compiler_message: None,
            was_close: is_alone,
            feedback: None,
        };
        let program = match self.runner.prepare(&submission)? {
            Prepared::Ready(program) => program,
            Prepared::CompileError(message) => {
                let nothing = edition
                    .stages()
                    .into_iter()
                    .map(|(_, stage)| SubtaskResult {
                        name: stage.name,
                        points: stage.points,
                        score: 0,
                        verdict: Verdict::CompileError,
                    });
                return Ok(Some(Mark {
                    verdict: Verdict::CompileError,
                    subtasks: nothing.collect(),
                    compiler_message: Some(message),
                    ..mark
                }));
            }
        };
        let subject = Subject {
            runner: self.runner,
            submission: &submission,
            program: &program,
            edition,
            notes: &Unheard,
        };

        let mut first_failure = None;
        for (index, stage) in edition.stages() {
            let mut verdict = Verdict::Accepted;
            for test in self
                .dataset
                .tests
                .iter()
                .filter(|test| test.subtask == index)
            {
                let Some(run) = run_fairly(subject, test, is_alone)? else {
                    program.discard();
                    return Ok(None);
                };
                if run.result.has_failed() {
                    verdict = run.verdict();
                    first_failure.get_or_insert(run);
                    break;
                }
            }
            let score = if verdict == Verdict::Accepted {
                stage.points
            } else {
                0
            };
            mark.score += score;
            mark.subtasks.push(SubtaskResult {
                name: stage.name,
                points: stage.points,
                score,
                verdict,
            });
        }
        if let Some(failure) = first_failure {
            mark.verdict = failure.verdict();
            mark.feedback = Some(self.feedback(subject, failure)?);
        }
        program.discard();
        Ok(Some(Mark {
            language: program.language,
            notes: program.notes,
            ..mark
        }))
    }

    fn feedback(&self, subject: Subject, judged: Run) -> Result<Feedback> {
        let mut public = Vec::new();
        if judged.verdict() != Verdict::TimeLimit {
            let batches = Batches::new(Key::new(0).child("feedback"), subject.edition)?;
            public = (0..PUBLIC_FILES)
                .map(|number| batches.fresh(number))
                .collect::<Result<_>>()?;
            public.retain(|test: &Test| !test.cases.is_empty());
        }
        let original = stress::first_failure(subject, public, &mut Coverage::default())?;
        let is_public = original.is_some();
        let original = original.unwrap_or(judged);
        let example = stress::counter_example(subject, &original)?;
        let depth = if self.shows_fixes {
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
                && self
                    .dataset
                    .tests
                    .iter()
                    .any(|test| test.subtask.is_some() && test.input == input)
        };
        feedback.maze = Some(input_text(&cases[shown..=shown])).filter(|input| !is_secret(input));
        if cases.len() <= MOST_CASES_SHOWN && !is_secret(&run.test.input) {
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

/// `None` if it finished just over the limit while other programs were running.
fn run_fairly(subject: Subject, test: &Test, is_alone: bool) -> Result<Option<Run>> {
    let limits = subject.program.limits();
    if is_alone {
        let run = subject.run_test(test.clone(), limits)?;
        let gets_second_chance = run.verdict() == Verdict::TimeLimit;
        return Ok(Some(if gets_second_chance {
            subject.run_test(test.clone(), limits)?
        } else {
            run
        }));
    }
    let run = subject.run_test(
        test.clone(),
        Limits {
            cpu: limits.cpu * STRETCH,
            ..limits
        },
    )?;
    let is_close = run.result.cpu > limits.cpu && run.result.ending != Ending::Exceeded(Limit::Cpu);
    Ok((!is_close).then_some(run))
}
