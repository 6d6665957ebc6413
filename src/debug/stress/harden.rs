//! Looks for a hack: an input of one subtask that is fair to its intended solution, and that a program fails.

use std::sync::Mutex;
use std::time::Duration;

use super::hunt::{Bag, Hunt};
use super::{Batches, Coverage, Deadline, Run, Subject};
use tempter_faults::Stage;
use tempter_generators::{Fairness, Key};
use tempter_judge::Verdict;
use tempter_maze::Case;
use tempter_plumbing::error::Result;
use tempter_plumbing::lock;
use tempter_problem::dataset::{Test, fit};
use tempter_problem::{Edition, Subtask};

/// A hack has to fail so many times more, so that the data does not reject a program only by luck.
const RERUNS: usize = 3;
/// A timeout has to be one at so many times the limit too, as it would on a faster machine.
const TIMEOUT_MARGIN: u32 = 2;
/// A failure is late after one part in so many of the time limit. So many longer searches are tried then.
const LATE_SHARE: u32 = 8;
const MARGIN_TRIES: usize = 3;
const MARGIN_COPIES: usize = 8;
/// Small random cases get up to so many batches, and one part in so many of the budget.
const QUICK_BATCHES: usize = 30;
const QUICK_SHARE: u32 = 8;

/// What the hunts in one subtask share.
pub struct Hardener {
    /// The subtask as a problem of its own.
    pub edition: Edition,
    stage: Stage,
    fairness: Fairness,
    /// For each round so far.
    openings: Mutex<Vec<Vec<Case>>>,
    key: Key,
}

impl Hardener {
    /// `key` is not the one that the data was made from, so that the hunt tries other cases.
    pub fn new(edition: &Edition, subtask: &Subtask, key: Key) -> Self {
        let fit = fit(edition, subtask);
        Self {
            edition: Edition {
                bounds: subtask.bounds,
                goal: subtask.goal,
                subtasks: Vec::new(),
                ..edition.clone()
            },
            stage: Stage::new(&fit),
            fairness: fit.fairness(),
            openings: Mutex::default(),
            key: key.child(&subtask.name),
        }
    }

    /// The subject's edition is this one's. `earlier` are hacks of other programs, which are tried first.
    pub fn hack(
        &self,
        subject: Subject,
        earlier: &[Test],
        budget: Duration,
    ) -> Result<Option<Run>> {
        let [quick, deadline] =
            [budget / QUICK_SHARE, budget].map(|it| Deadline::after(it, subject.runner));
        for test in earlier {
            let run = subject.run(&test.cases)?;
            if self.is_hack(subject, &run)? {
                return Ok(Some(run));
            }
        }
        let mut found = self.among_small_cases(subject, quick)?;
        if found.is_none() {
            let hunt = Hunt {
                subject,
                fairness: Some(&self.fairness),
                openings: &|round| Ok(self.openings(round)),
                is_catch: &|run| self.is_hack(subject, run),
                key: self.key,
                deadline,
            };
            if let Bag::Catch(run) = hunt.run(&mut Coverage::default())? {
                found = Some(*run);
            }
        }
        let finish = |run| self.with_margin(subject, self.shortened(subject, run)?);
        found.map(finish).transpose()
    }

    fn openings(&self, round: usize) -> Vec<Case> {
        let mut rounds = lock(&self.openings);
        if round == rounds.len() {
            rounds.push(self.stage.openings(self.key.child(&round.to_string())));
        }
        rounds[round].clone()
    }

    /// An honest mistake that the data missed is likelier to show there than on a long search.
    fn among_small_cases(&self, subject: Subject, deadline: Deadline) -> Result<Option<Run>> {
        let batches = Batches::new(self.key, &self.edition)?;
        for number in 0..QUICK_BATCHES {
            for test in batches.fresh(number)? {
                let run = subject.run_test(test, subject.program.limits())?;
                if self.is_hack(subject, &run)? {
                    return Ok(Some(run));
                }
                if deadline.has_passed() {
                    return Ok(None);
                }
            }
        }
        Ok(None)
    }

    fn is_hack(&self, subject: Subject, run: &Run) -> Result<bool> {
        let cases = &run.test.cases;
        if !run.result.has_failed() || !self.edition.bounds.allow_each(cases) {
            return Ok(false);
        }
        let Some(load) = self.fairness.load(cases, 1) else {
            return Ok(false);
        };
        // A right program may need more than the limits, which only a subtask about speed holds against it.
        let is_about_speed = self.edition.goal.too_slow.is_some() && !load.is_harsh;
        let counts = |run: &Run| run.is_wrong() || (run.result.has_failed() && is_about_speed);
        if !counts(run) {
            return Ok(false);
        }
        if run.verdict() == Verdict::TimeLimit {
            return Ok(counts(
                &subject.run_for(cases, TIMEOUT_MARGIN * subject.time_limit())?,
            ));
        }
        for _ in 0..RERUNS {
            if !counts(&subject.run(cases)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A program that fails late may go by the clock, and would pass the same case on a faster machine. So
    /// it gets a much longer search, if it fails that too.
    fn with_margin(&self, subject: Subject, run: Run) -> Result<Run> {
        let [case] = run.test.cases[..] else {
            return Ok(run);
        };
        if !run.is_wrong() || run.result.cpu < subject.time_limit() / LATE_SHARE {
            return Ok(run);
        }
        // Many cases that are cheap for the intended solution make a longer search than one that is dear.
        let mut counts = vec![self.edition.bounds.max_cases.min(MARGIN_COPIES), 1];
        counts.dedup();
        for copies in counts {
            let longer = self
                .stage
                .far_beyond(case, copies as u64, self.key.child("margin"));
            for case in longer.into_iter().take(MARGIN_TRIES) {
                let run = subject.run(&vec![case; copies])?;
                if run.is_wrong() && self.is_hack(subject, &run)? {
                    return Ok(run);
                }
            }
        }
        Ok(run)
    }

    /// The case that goes wrong, if that is a hack by itself. It is not shrunk, since the smallest case that
    /// wears out a limit would do so only on this machine.
    fn shortened(&self, subject: Subject, run: Run) -> Result<Run> {
        if let ([_, .., last], _) = run.up_to_failure() {
            let alone = subject.run(&[*last])?;
            if self.is_hack(subject, &alone)? {
                return Ok(alone);
            }
        }
        Ok(run)
    }
}
