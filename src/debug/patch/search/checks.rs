//! Turns an edit that has passed its trials into a checked patch.

use rayon::prelude::*;

use super::Search;
use crate::diagnose::Roles;
use crate::patch::candidate::Candidate;
use crate::patch::queue::Trials;
use crate::patch::rules::{Tier, offers, variables};
use crate::patch::solution::Solution;
use crate::patch::stages::Stage;
use crate::patch::verify::{Check, Checked, Patch};
use tempter_plumbing::error::Result;
use tempter_problem::dataset::Test;
use tempter_source::Source;

/// Edits of one race that pass it and are checked.
const MAX_CHECKS: usize = 3;

impl Search<'_> {
    /// One in which a sanitizer still finds something is taken only if the next few are no better, nor it
    /// with a variable initialised.
    pub(super) fn first_right(&mut self, candidates: Vec<Candidate>) -> Result<Option<Patch>> {
        let mut doubtful = None;
        for candidate in candidates.into_iter().take(MAX_CHECKS) {
            if !self.has_budget() {
                break;
            }
            let Some(patch) = self.confirm(&candidate)? else {
                continue;
            };
            if patch.is_too_slow {
                self.slow_patch.get_or_insert(patch);
                return Ok(None);
            }
            if patch.sanitizer.is_none() {
                return Ok(Some(patch));
            }
            doubtful = doubtful.or(Some(patch));
            if let Some(initialised) = self.initialised(&candidate)
                && let Some(patch) = self
                    .confirm(&initialised)?
                    .filter(|it| it.sanitizer.is_none())
            {
                return Ok(Some(patch));
            }
        }
        Ok(doubtful)
    }

    fn initialised(&self, candidate: &Candidate) -> Option<Candidate> {
        let (source, roles) = (
            Source::parse(self.builder.syntax, candidate.text.clone())?,
            Roles::default(),
        );
        let offers = offers(
            &Solution::new(&source, &roles, self.subject.edition),
            |rule| *rule == variables::INITIALISE,
        );
        candidate.after(&source, &Vec::from_iter(&offers))
    }

    /// Takes each step out in turn, and drops it if the patch is no worse. An early edit may have helped only until
    /// a later one was made. `None` if no step is left.
    pub(super) fn minimised(&mut self, patch: Patch) -> Result<Option<Patch>> {
        let steps = &patch.candidate.steps;
        // For a program that was only slow, right answers are nothing new.
        if patch.is_too_slow && steps.iter().all(|step| step.rule.tier == Tier::Pruning) {
            return Ok(None);
        }
        let mut shorter: Vec<Candidate> = (0..steps.len())
            .filter_map(|index| patch.candidate.without(index))
            .collect();
        shorter.retain(|it| {
            !it.steps.is_empty() && (patch.is_too_slow || !self.failed.contains(&it.text))
        });
        let fitnesses: Vec<_> = shorter
            .par_iter()
            .map(|it| self.fitness_of(it))
            .collect::<Result<_>>()?;
        for (candidate, fitness) in shorter.iter().zip(fitnesses) {
            if fitness == Some(None)
                && let Checked::Right(smaller) = self.check(candidate, patch.is_too_slow)?
                && (smaller.sanitizer.is_none() || patch.sanitizer.is_some())
            {
                return self.minimised(smaller);
            }
        }
        Ok(Some(patch))
    }

    /// The patch that this source leads to, if its answers are right.
    pub(super) fn confirm(&mut self, candidate: &Candidate) -> Result<Option<Patch>> {
        match self.check(candidate, false)? {
            Checked::Right(patch) => Ok(Some(patch)),
            Checked::TooSlow(_) => self.watch_and_speed_up(candidate),
            Checked::Wrong(_) | Checked::Failed => Ok(None),
        }
    }

    /// A failure joins the stages.
    pub(super) fn check(&mut self, candidate: &Candidate, is_too_slow: bool) -> Result<Checked> {
        self.say("checking a patch");
        self.work.count_check();
        let mut unseen = match self.unseen.take() {
            Some(unseen) => unseen,
            None => self.make_unseen()?,
        };
        let known: Vec<&Test> = self
            .stages
            .0
            .iter()
            .map(|stage| &stage.test)
            .chain(&self.found)
            .collect();
        let checked = Check {
            subject: self.subject,
            builder: self.builder,
            unmended: &self.unmended,
            known: &known,
            unseen: &unseen,
            is_too_slow,
        }
        .of(candidate)?;
        if !matches!(checked, Checked::Right(_)) {
            self.failed.insert(candidate.text.clone());
        }
        match &checked {
            Checked::Wrong(run) if known.iter().all(|test| test.input != run.test.input) => {
                self.stages.0.push(Stage::new(
                    self.subject.edition.test(run.up_to_failure().0.into()),
                ));
                self.checks_failed += 1;
            }
            // The next candidate is most likely as slow, and need not wait for the other files.
            Checked::TooSlow(input) => {
                unseen.sort_by_key(|test| test.input != *input);
                self.unseen = Some(unseen);
            }
            _ => self.unseen = Some(unseen),
        }
        Ok(checked)
    }

    pub(super) fn make_unseen(&self) -> Result<Vec<Test>> {
        self.last_check.files(self.subject, self.checks_failed)
    }
}
