//! Tries the edits of one source: by the hundred in one build, in pairs, or each in a build of its own.

use std::collections::HashSet;

use rayon::prelude::*;

use super::Search;
use crate::diagnose::{ClueKind, Trial, TrialEnding};
use crate::patch::candidate::Candidate;
use crate::patch::queue::{Gain, Trials};
use crate::patch::rules::{Offer, Tier};
use crate::patch::schema::{Combination, Effect, Schema};
use crate::patch::stages::Fitness;
use crate::patch::verify::Patch;
use tempter_plumbing::error::Result;
use tempter_source::Source;

/// A build with hundreds of edits counts for so many plain ones.
const SCHEMA_BUILDS: u32 = 3;
const MAX_OWN_BUILDS: usize = 6;
/// A trial in C takes a tenth of the time that it takes in Java or Python.
const MAX_PAIRS: usize = 500;
const MAX_PAIRS_IN_C: usize = 8000;
/// A failure that does not show in a trial may come from an index out of bounds, or a variable without a value.
const TRAPS: [&str; 3] = [
    "-fsanitize=bounds",
    "-fsanitize-undefined-trap-on-error",
    "-ftrivial-auto-var-init=pattern",
];

/// A source that does better than the one it was made from, and is still wrong.
#[derive(Clone)]
pub(super) struct Successor {
    pub candidate: Candidate,
    pub fitness: Fitness,
    pub gain: Gain,
}

impl PartialEq for Successor {
    fn eq(&self, other: &Self) -> bool {
        self.candidate.text == other.candidate.text
    }
}

/// The source whose edits are being tried.
#[derive(Clone, Copy)]
pub(super) struct Expansion<'a> {
    pub candidate: &'a Candidate,
    pub source: &'a Source,
}

fn gain(mends_most: bool, is_named: bool) -> Gain {
    match (mends_most, is_named) {
        (true, true) => Gain::Lead,
        (true, false) => Gain::Most,
        (false, _) => Gain::Small,
    }
}

impl Search<'_> {
    /// In rounds, so that a likely edit need not wait for the trials of all the others.
    pub(super) fn try_singly(
        &mut self,
        offers: &[Offer],
        expansion: Expansion,
    ) -> Result<Option<Patch>> {
        let Some(mut schema) = self.schema(expansion.source, offers, &[])? else {
            return Ok(None);
        };
        let singles: Vec<Combination> = (0..offers.len()).map(|index| vec![index]).collect();
        let standing =
            |single: &Combination| (offers[single[0]].rule.tier, offers[single[0]].is_hinted);
        for round in singles.chunk_by(|one, other| standing(one) == standing(other)) {
            if !self.has_budget() {
                break;
            }
            if let Some(patch) = self.try_together(&mut schema, round.into(), expansion)? {
                return Ok(Some(patch));
            }
        }
        Ok(None)
    }

    /// One fault may hide another, so that an edit shows little or no progress alone.
    pub(super) fn try_pairs(
        &mut self,
        offers: &[Offer],
        expansion: Expansion,
    ) -> Result<Option<Patch>> {
        let Some(mut schema) = self.schema(expansion.source, offers, &[])? else {
            return Ok(None);
        };
        let pairs = self.pairs(&schema)?;
        match self.try_together(&mut schema, pairs, expansion)? {
            None => self.try_last_resorts(),
            patch => Ok(patch),
        }
    }

    pub(super) fn try_last_resorts(&mut self) -> Result<Option<Patch>> {
        let candidates = std::mem::take(&mut self.last_resorts);
        self.first_right(candidates)
    }

    /// One of each pair has a name or a hint. The other is first one of the best alone, and then any.
    fn pairs(&self, schema: &Schema) -> Result<Vec<Combination>> {
        let mut singles: Vec<Combination> =
            (0..schema.offers.len()).map(|index| vec![index]).collect();
        singles.retain(|single| schema.holds(single));
        singles.push(Vec::new());
        let stage = &self.stages.0[0];
        let mut trials = schema.run(&singles, &stage.test, stage.fuel)?;
        let own = trials.pop().unwrap_or_default();
        let error = |trial: &Trial| {
            let fitness = stage.fitness(0, &trial.stdout, trial.ending == TrialEnding::Finished);
            fitness.map_or(0, |it| it.error)
        };
        let (mut sound, mut gains) = (Vec::new(), Vec::new());
        for (single, trial) in singles.iter().zip(&trials) {
            // Trials that run on are slow, and an edit that breaks the program mostly does so in any pair.
            if [TrialEnding::Finished, own.ending].contains(&trial.ending) {
                sound.push(single[0]);
                gains.push((error(trial), single[0]));
            }
        }
        gains.retain(|gain| gain.0 < error(&own));
        gains.sort();
        let is_quick = schema.source.syntax.is_c() && own.ending != TrialEnding::OutOfFuel;
        let most = if is_quick { MAX_PAIRS_IN_C } else { MAX_PAIRS };
        let is_likely = |index: usize| {
            schema.offers[index].is_hinted || schema.offers[index].rule.tier <= Tier::Named
        };
        let likely = &sound[..sound.partition_point(|&index| is_likely(index))];
        let best = gains
            .iter()
            .map(|gain| gain.1)
            .take(most / 2 / likely.len().max(1));
        let (mut pairs, mut seen) = (Vec::new(), HashSet::new());
        for (second, is_best) in best
            .map(|it| (it, true))
            .chain(sound.iter().map(|&it| (it, false)))
        {
            for &first in likely
                .iter()
                .filter(|&&first| first < second || (is_best && first > second))
            {
                let pair = vec![first.min(second), first.max(second)];
                if pairs.len() < most && schema.holds(&pair) && seen.insert(pair.clone()) {
                    pairs.push(pair);
                }
            }
        }
        Ok(pairs)
    }

    pub(super) fn try_alone(
        &mut self,
        offers: &[Offer],
        expansion: Expansion,
    ) -> Result<Option<Patch>> {
        let candidates: Vec<Candidate> = offers
            .iter()
            .take(MAX_OWN_BUILDS)
            .filter_map(|offer| expansion.candidate.after(expansion.source, &[offer]))
            .collect();
        if candidates.is_empty() || !self.has_budget() {
            return Ok(None);
        }
        let mut fitnesses: Vec<_> = candidates
            .par_iter()
            .chain([expansion.candidate])
            .map(|it| self.fitness_of(it))
            .collect::<Result<_>>()?;
        let own = fitnesses.pop().flatten().flatten();
        let mut passing = Vec::new();
        for ((candidate, fitness), offer) in candidates.into_iter().zip(fitnesses).zip(offers) {
            match (fitness, &own) {
                (Some(None), _) => passing.push(candidate),
                // A reason in the source is enough to go on from, since two faults can hide each other.
                (Some(Some(fitness)), Some(own)) if fitness.rank() <= own.rank() => {
                    let mends_most = offer.is_hinted
                        || fitness.stage > own.stage
                        || 2 * fitness.error <= own.error;
                    let has_reason = offer.is_hinted || fitness.rank() < own.rank();
                    self.successors.push(Successor {
                        candidate,
                        fitness,
                        gain: gain(mends_most, has_reason),
                    });
                }
                _ => {}
            }
        }
        self.first_right(passing)
    }

    /// The files of the last check are made meanwhile.
    fn schema<'s>(
        &mut self,
        source: &'s Source,
        offers: &'s [Offer],
        flags: &[&str],
    ) -> Result<Option<Schema<'s>>>
    where
        Self: 's,
    {
        if !self.has_budget() {
            return Ok(None);
        }
        self.work.count_builds(SCHEMA_BUILDS);
        let (builder, needs_unseen) = (self.builder, self.unseen.is_none());
        let (schema, unseen) = rayon::join(
            || Schema::build(builder, source, offers, flags),
            || needs_unseen.then(|| self.make_unseen()),
        );
        self.unseen = unseen.transpose()?.or(self.unseen.take());
        self.has_failed_to_build |= matches!(schema, Ok(None));
        schema
    }

    fn try_together<'s>(
        &mut self,
        schema: &mut Schema<'s>,
        combinations: Vec<Combination>,
        expansion: Expansion,
    ) -> Result<Option<Patch>>
    where
        Self: 's,
    {
        let mut entrants = schema.race(combinations.clone(), &self.stages.0, self.work)?;
        if schema.hides_failure(&self.stages.0)
            && expansion.source.syntax.is_c()
            && !schema.has_traps
            && let Some(trapping) = self.schema(schema.source, schema.offers, &TRAPS)?
        {
            *schema = trapping;
            entrants = schema.race(combinations, &self.stages.0, self.work)?;
        }
        let spoilers =
            schema.spoilers_of_parity(&entrants, || self.timing_tests(ClueKind::NoParityCut))?;
        let mut passing = Vec::new();
        for entrant in entrants
            .into_iter()
            .filter(|_| !schema.hides_failure(&self.stages.0))
        {
            let offers: Vec<&Offer> = entrant
                .combination
                .iter()
                .map(|&index| &schema.offers[index])
                .collect();
            let Some(candidate) = expansion.candidate.after(expansion.source, &offers) else {
                continue;
            };
            let spoils_parity = spoilers.contains(&entrant.combination);
            let disguises = |offer: &&Offer| {
                offer.rule.tier != Tier::Deletion && schema.is_in_parity_test(offer)
            };
            match (schema.effect(&entrant), entrant.fitness) {
                _ if spoils_parity && offers.iter().any(disguises) => {}
                (Effect::Plain, None) if !spoils_parity => passing.push(candidate),
                (Effect::Plain | Effect::SwitchesOffAnother, None) => {
                    self.last_resorts.push(candidate)
                }
                (Effect::Plain, Some(fitness)) => {
                    let gain = gain(
                        schema.mends_most(&fitness),
                        offers[0].rule.tier == Tier::Named,
                    );
                    self.successors.push(Successor {
                        candidate,
                        fitness,
                        gain,
                    });
                }
                _ => {}
            }
        }
        let (stages, first) = (self.stages.0.len(), passing.first().cloned());
        let patch = self.first_right(passing)?;
        // It has mended all that was known, and the check has found another fault.
        if let Some(candidate) = first.filter(|_| patch.is_none() && self.stages.0.len() > stages) {
            let is_named = candidate
                .steps
                .last()
                .is_some_and(|step| step.rule.tier == Tier::Named);
            let fitness = Fitness {
                stage: stages,
                ..Fitness::default()
            };
            self.successors.push(Successor {
                candidate,
                fitness,
                gain: gain(true, is_named),
            });
        }
        Ok(patch)
    }
}
