//! Gives a right program the pruning that it lacks, one kind at a time.

use super::Search;
use crate::diagnose::{ClueKind, Roles, Tracer, observe, timing_cases};
use crate::patch::candidate::Candidate;
use crate::patch::rules::{Sign, Tier, offers};
use crate::patch::schema::{Combination, Effect, Schema};
use crate::patch::solution::Solution;
use crate::patch::verify::{Checked, Patch};
use tempter_plumbing::error::Result;
use tempter_problem::dataset::Test;

/// The one that saves most comes first.
const PRUNINGS: [ClueKind; 2] = [ClueKind::NoParityCut, ClueKind::NoStopOnSuccess];

impl Search<'_> {
    pub(super) fn timing_tests(&self, lack: ClueKind) -> Vec<Test> {
        let cases = timing_cases(lack, &self.subject.edition.bounds);
        cases
            .into_iter()
            .map(|case| self.subject.edition.test(vec![case]))
            .collect()
    }

    pub(super) fn watch_and_speed_up(&mut self, candidate: &Candidate) -> Result<Option<Patch>> {
        let Some(tracer) = Tracer::build(self.builder, candidate.text.clone())? else {
            return self.as_it_is(candidate);
        };
        let roles = observe(&tracer, self.builder, self.subject, None)?.roles;
        self.speed_up(candidate, &tracer, &roles)
    }

    pub(super) fn speed_up(
        &mut self,
        candidate: &Candidate,
        tracer: &Tracer,
        roles: &Roles,
    ) -> Result<Option<Patch>> {
        self.say("looking for the pruning that it lacks");
        let (source, edition) = (&tracer.source, self.subject.edition);
        let offers = offers(&Solution::new(source, roles, edition), |rule| {
            rule.is_picked_by(&PRUNINGS.map(Sign::Clue))
        });
        let Some(mut schema) = Schema::build(self.builder, source, &offers, &[])? else {
            self.has_failed_to_build = true;
            return self.as_it_is(candidate);
        };
        for lack in PRUNINGS {
            // The source itself is first.
            let mut combinations: Vec<Combination> = vec![Vec::new()];
            combinations.extend(
                (0..offers.len())
                    .filter(|&index| {
                        offers[index].rule.is_picked_by(&[Sign::Clue(lack)])
                            && schema.holds(&[index])
                    })
                    .map(|index| vec![index]),
            );
            let is_quick = schema.are_quick(&combinations, &self.timing_tests(lack))?;
            if is_quick[0] {
                continue;
            }
            let quick = combinations
                .into_iter()
                .zip(is_quick)
                .filter(|(_, is_quick)| *is_quick)
                .map(|(it, _)| it)
                .collect();
            let entrants = schema.race(quick, &self.stages.0, self.work)?;
            let right = entrants
                .iter()
                .filter(|it| it.fitness.is_none() && schema.effect(it) != Effect::SwitchesOffOwn);
            if let Some(next) = right
                .filter_map(|it| candidate.after(source, &[&offers[it.combination[0]]]))
                .next()
            {
                return self.go_on_from(&next);
            }
        }
        self.as_it_is(candidate)
    }

    /// Several edits that leave a program slow, if one is blind, have most likely traded its pruning for its answers.
    fn as_it_is(&mut self, candidate: &Candidate) -> Result<Option<Patch>> {
        let tiers: Vec<Tier> = candidate
            .steps
            .iter()
            .map(|step| step.rule.tier)
            .filter(|tier| ![Tier::Form, Tier::Pruning].contains(tier))
            .collect();
        let is_doubtful = tiers.len() > 1 && tiers.iter().any(|tier| tier.is_blind());
        if candidate.steps.is_empty() || is_doubtful || self.slow_patch.is_some() {
            return Ok(None);
        }
        Ok(match self.check(candidate, true)? {
            Checked::Right(patch) => Some(patch),
            _ => None,
        })
    }
}
