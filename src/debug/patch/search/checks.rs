//! Turns an edit that has passed its trials into a checked patch.

use rayon::prelude::*;

use super::Search;
use crate::diagnose::Roles;
use crate::patch::candidate::Candidate;
use crate::patch::rules::{Tier, initialise, offers};
use crate::patch::solution::Solution;
use crate::patch::stages::Stage;
use crate::patch::verify::{Check, Checked, Patch};
use crate::stress::final_check;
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
            if !self.has_time() {
                break;
            }
            let candidate = self.without_needless_steps(candidate)?;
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

    fn initialised<'c>(&self, candidate: &Candidate<'c>) -> Option<Candidate<'c>> {
        let (source, roles) = (
            Source::parse(self.builder.syntax, candidate.text.clone())?,
            Roles::default(),
        );
        let offers = offers(
            &Solution::new(&source, &roles, self.subject.edition),
            |rule| *rule == initialise::RULE,
        );
        candidate.after(&source, &Vec::from_iter(&offers))
    }

    /// An early edit may have helped only until a later one was made.
    fn without_needless_steps<'c>(&self, candidate: Candidate<'c>) -> Result<Candidate<'c>> {
        let earlier = (0..candidate.steps.len() - 1)
            .filter(|&index| candidate.steps[index].rule.tier != Tier::Form);
        let shorter: Vec<Candidate> = earlier
            .filter_map(|index| candidate.without(index))
            .collect();
        let fitnesses: Vec<_> = shorter
            .par_iter()
            .map(|shorter| self.fitness_of(shorter))
            .collect::<Result<_>>()?;
        match fitnesses.iter().position(|fitness| *fitness == Some(None)) {
            Some(index) => self.without_needless_steps(shorter[index].clone()),
            None => Ok(candidate),
        }
    }

    /// The patch that this source leads to, if its answers are right.
    pub(super) fn confirm(&mut self, candidate: &Candidate) -> Result<Option<Patch>> {
        match self.check(candidate, false)? {
            Checked::Right(patch) => Ok(Some(patch)),
            Checked::TooSlow => self.watch_and_speed_up(candidate),
            Checked::Wrong(_) | Checked::Failed => Ok(None),
        }
    }

    /// A failure joins the stages.
    pub(super) fn check(
        &mut self,
        candidate: &Candidate,
        accepts_slowness: bool,
    ) -> Result<Checked> {
        self.say("checking a patch");

        let unseen = match self.unseen.take() {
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
            accepts_slowness,
            deadline: self.deadline,
        }
        .of(candidate)?;
        match &checked {
            Checked::Wrong(run) if known.iter().all(|test| test.input != run.test.input) => {
                self.stages.0.push(Stage::new(
                    self.subject.edition.test(run.up_to_failure().0.into()),
                ));
                self.checks_failed += 1;
            }
            _ => self.unseen = Some(unseen),
        }
        Ok(checked)
    }

    pub(super) fn make_unseen(&self) -> Result<Vec<Test>> {
        final_check(
            self.subject,
            self.key.child(&self.checks_failed.to_string()),
        )
    }
}
