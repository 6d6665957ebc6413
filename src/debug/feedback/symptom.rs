//! Tells one kind of failure from another, and finds an example of each that is no secret.

use crate::stress::{Batches, Run, Subject};
use tempter_generators::Key;
use tempter_judge::Verdict;
use tempter_plumbing::error::Result;
use tempter_problem::dataset::Test;

/// Files of small cases that are no secret, on which a failure is looked for first.
const PUBLIC_FILES: usize = 3;
/// Of one file, the wrong cases that are tried for one symptom.
const MAX_CASES_TRIED: usize = 4;

/// Failures with the same one are taken to have the same cause.
#[derive(Clone, Copy, PartialEq)]
pub struct Symptom {
    pub verdict: Verdict,
    /// For a wrong answer, the right one.
    expected: Option<bool>,
    /// Whether that case is answered correctly alone.
    is_leak: bool,
}

impl Symptom {
    pub fn only(verdict: Verdict) -> Self {
        Self {
            verdict,
            expected: None,
            is_leak: false,
        }
    }

    pub fn of(subject: Subject, run: &Run) -> Result<Self> {
        let number = run
            .result
            .wrong_case
            .filter(|_| run.verdict() == Verdict::WrongAnswer);
        let wrong = number.and_then(|number| run.test.answered().nth(number.checked_sub(1)?));
        let is_leak = match wrong {
            Some((&case, _)) if number > Some(1) => !subject.run(&[case])?.result.has_failed(),
            _ => false,
        };
        Ok(Self {
            verdict: run.verdict(),
            expected: wrong.map(|(_, answer)| answer),
            is_leak,
        })
    }
}

/// Runs on small files from a seed that anybody may know. Each is made when it is first needed.
pub struct PublicRuns<'a> {
    subject: Subject<'a>,
    /// The last is the next.
    waiting: Vec<Test>,
    failed: Vec<Run>,
}

impl<'a> PublicRuns<'a> {
    pub fn new(subject: Subject<'a>) -> Result<Self> {
        let batches = Batches::new(Key::new(0).child("feedback"), subject.edition)?;
        let mut waiting = Vec::new();
        for number in 0..PUBLIC_FILES {
            waiting.extend(batches.fresh(number)?);
        }
        waiting.reverse();
        Ok(Self {
            subject,
            waiting,
            failed: Vec::new(),
        })
    }

    /// From 0.
    fn failure(&mut self, index: usize) -> Result<Option<Run>> {
        while self.failed.len() <= index
            && let Some(test) = self.waiting.pop()
        {
            let run = self.subject.run_test(test, self.subject.program.limits())?;
            self.failed.extend(run.result.has_failed().then_some(run));
        }
        Ok(self.failed.get(index).cloned())
    }

    pub fn failure_with(&mut self, symptom: Symptom) -> Result<Option<Run>> {
        for index in 0..PUBLIC_FILES {
            let Some(run) = self.failure(index)? else {
                break;
            };
            if Symptom::of(self.subject, &run)? == symptom {
                return Ok(Some(run));
            }
            // The file's first failure may hide a later one of this kind.
            let answers = run.test.answers.iter().zip(run.answers()).enumerate();
            let alike = answers
                .filter(|&(_, (&right, given))| right != given && Some(right) == symptom.expected);
            for (index, _) in alike.take(MAX_CASES_TRIED) {
                let first = index.saturating_sub(symptom.is_leak.into());
                let part = self.subject.run(&run.test.cases[first..=index])?;
                if Symptom::of(self.subject, &part)? == symptom {
                    return Ok(Some(part));
                }
            }
        }
        Ok(None)
    }
}
