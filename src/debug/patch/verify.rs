//! Whether a patched source is right, when it is built and run as the judge would.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::candidate::{Candidate, Step};
use crate::diagnose::{Builder, UNOPTIMISED, sanitizer_finding};
use crate::stress::open_board::FEW_CELLS;
use crate::stress::{Run, Subject, counter_example};
use tempter_judge::Verdict;
use tempter_judge::run::{Ending, Prepared, Program};
use tempter_plumbing::error::Result;
use tempter_plumbing::messages::Message;
use tempter_problem::dataset::Test;

/// Without these, a precompiled header would not fit a sanitized build.
const FITTING: [&str; 3] = ["-pipe", "-g0", "-U__SANITIZE_ADDRESS__"];
/// No sanitizer finds a variable without a value, but with this the answers show one.
const POISON: &str = "-ftrivial-auto-var-init=pattern";
const UNINITIALISED: &str =
    "a wrong answer, once memory without a first value is filled with a pattern";

pub struct Patch {
    pub(super) candidate: Candidate,
    pub checked_on: usize,
    pub is_too_slow: bool,
    /// What a sanitizer still finds in it.
    pub sanitizer: Option<String>,
}

impl Patch {
    /// With `name` for the file.
    pub fn diff(&self, name: &str) -> Vec<u8> {
        tempter_source::unified_diff(name, &self.candidate.original, &self.candidate.text)
    }

    /// By their lines.
    pub fn steps(&self) -> Vec<&Step> {
        let mut steps: Vec<&Step> = self.candidate.steps.iter().collect();
        steps.sort_by_key(|step| step.line);
        steps.dedup_by_key(|step| (step.line, step.rule.name));
        steps
    }

    /// What is known of the patched program, and then a sentence for each step.
    pub fn account(&self) -> Vec<Message> {
        let promise = Message::new("patch-promise")
            .with("cases", self.checked_on)
            .with("slow", u32::from(self.is_too_slow));
        let mut sentences = vec![promise];
        sentences.extend(
            self.sanitizer
                .as_deref()
                .map(|finding| Message::new("patch-sanitizer").with("finding", finding)),
        );
        sentences.extend(self.steps().into_iter().map(Step::sentence));
        sentences
    }
}

pub enum Checked {
    Right(Patch),
    Wrong(Box<Run>),
    /// Right so far, when it timed out on the file with this input.
    TooSlow(String),
    Failed,
}

pub struct Check<'a> {
    pub subject: Subject<'a>,
    pub builder: Builder<'a>,
    /// The source with nothing mended but its slips.
    pub unmended: &'a Candidate,
    /// The files that fed the search. The probes among them have names, and only the sanitizers repeat them all.
    pub known: &'a [&'a Test],
    /// Files that did not.
    pub unseen: &'a [Test],
    /// Whether the program is known to be too slow, and only has to answer the small cases.
    pub is_too_slow: bool,
}

pub fn build(builder: Builder, text: &[u8]) -> Result<Option<Box<Program>>> {
    Ok(
        match builder
            .runner
            .prepare_source(builder.language, text.into())?
        {
            Prepared::Ready(program) => Some(program),
            Prepared::CompileError(_) => None,
        },
    )
}

impl Check<'_> {
    pub fn of(&self, candidate: &Candidate) -> Result<Checked> {
        let (checked, findings) =
            rayon::join(|| self.answers(candidate), || self.sanitize(candidate));
        Ok(match (checked?, findings.into_iter().next()) {
            (Checked::Right(_), Some((_, Some(line))))
                if self.may_work_by_chance(candidate, line) =>
            {
                Checked::Failed
            }
            (Checked::Right(patch), finding) => Checked::Right(Patch {
                sanitizer: finding.map(|(words, _)| words),
                ..patch
            }),
            (other, _) => other,
        })
    }

    /// Many programs read past an array and come to no harm. But an edit that was tried blindly, and that
    /// makes one do so, may pass only by what lies there.
    fn may_work_by_chance(&self, candidate: &Candidate, line: usize) -> bool {
        candidate.steps.iter().any(|step| step.rule.tier.is_blind())
            && self
                .sanitize(self.unmended)
                .iter()
                .all(|(_, known)| *known != Some(line))
    }

    /// The first finding on each known file, with its line in the user's own source.
    fn sanitize(&self, candidate: &Candidate) -> Vec<(String, Option<usize>)> {
        let flags = [&UNOPTIMISED[..], &FITTING, &[POISON]].concat();
        let program = self.builder.runner.prepare_sanitized_source(
            self.builder.language,
            candidate.text.clone(),
            self.subject.program,
            &flags,
        );
        let Some(program) = program else {
            return Vec::new();
        };
        let sanitized = Subject {
            program: &program,
            ..self.subject
        };
        let mut findings = Vec::new();
        for &test in self.known {
            let Ok(run) = sanitized.run_test(test.clone(), program.short_limits()) else {
                continue;
            };
            if let Some((words, line)) = sanitizer_finding(&program, &run) {
                findings.push((words, line.and_then(|line| candidate.original_line(line))));
            } else if run.verdict() == Verdict::WrongAnswer {
                findings.push((UNINITIALISED.into(), None));
            }
        }
        program.discard();
        findings
    }

    fn answers(&self, candidate: &Candidate) -> Result<Checked> {
        let Some(program) = build(self.builder, &candidate.text)? else {
            return Ok(Checked::Failed);
        };
        let subject = Subject {
            program: &program,
            ..self.subject
        };
        // The first probe shows a wrong program before it times out on a hard file, and is taken for a slow one.
        let failures = self
            .known
            .iter()
            .skip(1)
            .filter(|test| test.name.is_empty());
        let tests: Vec<&Test> = self
            .known
            .iter()
            .take(1)
            .chain(failures)
            .copied()
            .chain(self.unseen)
            .collect();

        let cases = AtomicUsize::new(0);
        let failure = tests
            .par_iter()
            .with_max_len(1)
            .map(|test| self.failure_on(subject, test, &cases))
            .find_map_first(Result::transpose);
        let failure = match failure {
            // On a whole file, each later trial that runs on would burn all of that file's fuel.
            Some(Ok(Checked::Wrong(run))) if matches!(run.result.ending, Ending::Exceeded(_)) => {
                Some(counter_example(subject, &run).map(|it| Checked::Wrong(it.run.into())))
            }
            other => other,
        };
        program.discard();
        Ok(failure.transpose()?.unwrap_or_else(|| {
            Checked::Right(Patch {
                candidate: candidate.clone(),
                checked_on: cases.into_inner(),
                is_too_slow: self.is_too_slow,
                sanitizer: None,
            })
        }))
    }

    fn failure_on(
        &self,
        subject: Subject,
        test: &Test,
        cases: &AtomicUsize,
    ) -> Result<Option<Checked>> {
        let mut test = test.clone();
        if self.is_too_slow {
            let small = test
                .cases
                .iter()
                .filter(|case| case.maze.open_count() <= FEW_CELLS);
            test = subject.edition.test(small.copied().collect());
        }
        if test.cases.is_empty() {
            return Ok(None);
        }
        let run = subject.run_test(test, subject.program.limits())?;
        if run.stalls() && !self.is_too_slow {
            return Ok(Some(Checked::TooSlow(run.test.input)));
        }
        cases.fetch_add(run.test.cases.len(), Relaxed);
        Ok(run.result.has_failed().then(|| Checked::Wrong(run.into())))
    }
}
