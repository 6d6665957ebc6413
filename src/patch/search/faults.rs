//! Mends the faults of a search, one source at a time.

use rayon::prelude::*;

use super::Search;
use super::batches::{Batch, Batches, Hints};
use crate::diagnose::{ClueKind, Observation, Roles, Tracer, TrialEnding, observe};
use crate::patch::candidate::Candidate;
use crate::patch::rules::{Offer, Sign, Tier, initialise, offers};
use crate::patch::schema::{Combination, Effect, Schema};
use crate::patch::solution::Solution;
use crate::patch::stages::Fitness;
use crate::patch::verify::Patch;
use crate::plumbing::error::Result;
use crate::source::Source;

/// Besides those that mend a slip or add pruning.
const MAX_STEPS: usize = 4;
/// Sources whose edits are tried, in all, and from each one.
const MAX_SOURCES: usize = 7;
const MAX_SUCCESSORS: usize = 2;
const MAX_OWN_BUILDS: usize = 6;
/// Edits of one race that pass it and are checked.
const MAX_CHECKS: usize = 3;
/// A trial in C takes a tenth of the time that it takes in Java or Python.
const MAX_PAIRS: usize = 500;
const MAX_PAIRS_IN_C: usize = 8000;
const MAX_PAIR_RACES: usize = 2;
/// A failure that does not show in a trial may come from an index out of bounds, or a variable without a value.
const TRAPS: [&str; 3] = [
    "-fsanitize=bounds",
    "-fsanitize-undefined-trap-on-error",
    "-ftrivial-auto-var-init=pattern",
];

/// A source that does better than the one it was made from, and is still wrong.
struct Successor<'c> {
    candidate: Candidate<'c>,
    fitness: Fitness,
    mends_most: bool,
    tier: Tier,
}

/// One source, while its edits are tried.
struct Expansion<'a, 'c> {
    candidate: &'a Candidate<'c>,
    source: &'a Source,
    successors: Vec<Successor<'c>>,
    /// Those that pass, but switch another test off. A plain deletion would be more honest.
    last_resorts: Vec<Candidate<'c>>,
}

impl Search<'_> {
    pub(super) fn watch_and_mend(
        &mut self,
        candidate: &Candidate,
        fitness: Option<&Fitness>,
    ) -> Result<Option<Patch>> {
        // A slip may show only now, on an answer that the program never gave before.
        if fitness.is_some_and(|it| it.is_misprinted)
            && let Some(Some(style)) = self.style_of(candidate)?
        {
            return self
                .mend_form(candidate.clone(), &style, None)?
                .map_or(Ok(None), |mended| self.go_on_from(&mended));
        }
        let Some(tracer) = Tracer::build(self.builder, candidate.text.clone())? else {
            let source = Source::parse(self.builder.syntax, candidate.text.clone());
            return source.map_or(Ok(None), |source| {
                self.mend(candidate, &source, &Observation::default())
            });
        };
        let witness = fitness.and_then(|fitness| fitness.witness.as_ref());
        let observation = observe(
            &tracer,
            self.builder,
            self.subject,
            witness.map(|(case, given)| (std::slice::from_ref(case), *given)),
        )?;
        self.mend(candidate, &tracer.source, &observation)
    }

    pub(super) fn mend(
        &mut self,
        candidate: &Candidate,
        source: &Source,
        observation: &Observation,
    ) -> Result<Option<Patch>> {
        self.expanded.insert(candidate.text.clone());
        self.say("searching for a patch");
        let mut hints = Hints::default();
        if candidate.text == self.unmended.text {
            let is_suspect = |line: &usize| {
                candidate
                    .original_line(*line)
                    .is_some_and(|it| self.hints.lines.contains(&it))
            };
            hints
                .lines
                .extend((1..=source.line_at(source.text.len())).filter(is_suspect));
            hints.signs.clone_from(&self.hints.signs);
        }
        if let Some(walk) = &observation.walk {
            hints.signs.push(Sign::Walk(walk.reason));
            hints.lines.extend(walk.line);
        }
        let batches = Batches::of(
            &Solution::new(source, &observation.roles, self.subject.edition),
            &hints,
        );
        let mut expansion = Expansion {
            candidate,
            source,
            successors: Vec::new(),
            last_resorts: Vec::new(),
        };
        let favourite = observation
            .walk
            .as_ref()
            .and_then(|walk| batches.favourite(walk.reason));
        if let Some(patch) = self.first_right(Vec::from_iter(
            favourite.and_then(|offer| candidate.after(source, &[offer])),
        ))? {
            return Ok(Some(patch));
        }
        for (batch, offers) in &batches.0 {
            let patch = match batch {
                Batch::OwnBuilds | Batch::UnlikelyOwnBuilds => {
                    self.try_alone(offers, &mut expansion)?
                }
                _ => self.try_singly(offers, &mut expansion)?,
            };
            if patch.is_some() {
                return Ok(patch);
            }
            // An edit with a name that mends most failures is better than a long shot.
            let has_lead = expansion
                .successors
                .iter()
                .any(|it| it.mends_most && it.tier == Tier::Named);
            if has_lead
                && *batch >= Batch::Small
                && let Some(patch) = self.follow_best(&mut expansion, 1, true)?
            {
                return Ok(Some(patch));
            }
        }
        if let Some(patch) = self.first_right(std::mem::take(&mut expansion.last_resorts))? {
            return Ok(Some(patch));
        }
        self.go_further(expansion, &batches.for_pairs())
    }

    /// For a source that no single edit makes right. A small gain is mostly chance, so it is followed last, and
    /// never twice in a row.
    fn go_further(
        &mut self,
        mut expansion: Expansion,
        for_pairs: &[Offer],
    ) -> Result<Option<Patch>> {
        if let Some(patch) = self.follow_best(&mut expansion, MAX_SUCCESSORS, true)? {
            return Ok(Some(patch));
        }
        if self.is_on_small_gain {
            return Ok(None);
        }
        if self.pair_races < MAX_PAIR_RACES {
            self.pair_races += 1;
            if let Some(patch) = self.try_pairs(for_pairs, &mut expansion)? {
                return Ok(Some(patch));
            }
        }
        self.is_on_small_gain = true;
        let patch = self.follow_best(&mut expansion, MAX_SUCCESSORS, false);
        self.is_on_small_gain = false;
        patch
    }

    /// In rounds, so that a likely edit need not wait for the trials of all the others.
    fn try_singly(&mut self, offers: &[Offer], expansion: &mut Expansion) -> Result<Option<Patch>> {
        let Some(mut schema) = self.schema(expansion.source, offers, &[])? else {
            return Ok(None);
        };
        let singles: Vec<Combination> = (0..offers.len()).map(|index| vec![index]).collect();
        let standing =
            |single: &Combination| (offers[single[0]].rule.tier, offers[single[0]].is_hinted);
        for round in singles.chunk_by(|one, other| standing(one) == standing(other)) {
            if let Some(patch) = self.try_together(&mut schema, round.into(), expansion)? {
                return Ok(Some(patch));
            }
        }
        Ok(None)
    }

    /// One fault may hide another, so that neither edit shows any progress alone. One of a pair has a name or a hint.
    fn try_pairs(&mut self, offers: &[Offer], expansion: &mut Expansion) -> Result<Option<Patch>> {
        let Some(mut schema) = self.schema(expansion.source, offers, &[])? else {
            return Ok(None);
        };
        // Trials that run on are slow, and an edit that breaks the program mostly does so in any pair.
        let mut singles: Vec<Combination> = (0..offers.len()).map(|index| vec![index]).collect();
        singles.retain(|single| schema.holds(single));
        singles.push(Vec::new());
        let stage = &self.stages.0[0];
        let mut trials = schema.run(&singles, &stage.test, stage.fuel, self.deadline)?;
        let own = trials.pop().unwrap_or_default().ending;
        let mut sound = Vec::new();
        for (single, trial) in singles.iter().zip(trials) {
            if [TrialEnding::Finished, own].contains(&trial.ending) {
                sound.push(single[0]);
            }
        }
        let is_likely =
            |&index: &usize| offers[index].is_hinted || offers[index].rule.tier <= Tier::Named;
        let is_quick = expansion.source.syntax.is_c() && own != TrialEnding::OutOfFuel;
        let firsts = &sound[..sound.partition_point(is_likely)];
        let pairs = sound.iter().flat_map(|&second| {
            firsts
                .iter()
                .filter(move |&&first| first < second)
                .map(move |&first| vec![first, second])
        });
        let most = if is_quick { MAX_PAIRS_IN_C } else { MAX_PAIRS };
        let pairs = pairs.filter(|pair| schema.holds(pair)).take(most).collect();
        if let Some(patch) = self.try_together(&mut schema, pairs, expansion)? {
            return Ok(Some(patch));
        }
        match self.first_right(std::mem::take(&mut expansion.last_resorts))? {
            None => self.follow_best(expansion, 1, true),
            patch => Ok(patch),
        }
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
        if !self.has_time() {
            return Ok(None);
        }
        let (builder, needs_unseen) = (self.builder, self.unseen.is_none());
        let (schema, unseen) = rayon::join(
            || Schema::build(builder, source, offers, flags),
            || needs_unseen.then(|| self.make_unseen()),
        );
        self.unseen = unseen.transpose()?.or(self.unseen.take());
        self.has_failed_to_build |= matches!(schema, Ok(None));
        schema
    }

    fn try_alone(&mut self, offers: &[Offer], expansion: &mut Expansion) -> Result<Option<Patch>> {
        let candidates: Vec<Candidate> = offers
            .iter()
            .take(MAX_OWN_BUILDS)
            .filter_map(|offer| expansion.candidate.after(expansion.source, &[offer]))
            .collect();
        if candidates.is_empty() || !self.has_time() {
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
                    let tier = if offer.is_hinted || fitness.rank() < own.rank() {
                        Tier::Named
                    } else {
                        Tier::LongShot
                    };
                    expansion.successors.push(Successor {
                        candidate,
                        fitness,
                        mends_most,
                        tier,
                    });
                }
                _ => {}
            }
        }
        self.first_right(passing)
    }

    fn try_together<'s>(
        &mut self,
        schema: &mut Schema<'s>,
        combinations: Vec<Combination>,
        expansion: &mut Expansion,
    ) -> Result<Option<Patch>>
    where
        Self: 's,
    {
        let mut entrants = schema.race(combinations.clone(), &self.stages.0, self.deadline)?;
        if schema.hides_failure(&self.stages.0)
            && expansion.source.syntax.is_c()
            && !schema.has_traps
            && let Some(trapping) = self.schema(schema.source, schema.offers, &TRAPS)?
        {
            *schema = trapping;
            entrants = schema.race(combinations, &self.stages.0, self.deadline)?;
        }
        let spoilers = schema.spoilers_of_parity(
            &entrants,
            &self.timing_tests(ClueKind::NoParityCut),
            self.deadline,
        )?;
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
            let is_disguised = offers
                .iter()
                .any(|offer| offer.rule.tier != Tier::Deletion && schema.is_in_parity_test(offer));
            match (schema.effect(&entrant), entrant.fitness) {
                _ if spoils_parity && is_disguised => {}
                (Effect::Plain, None) if !spoils_parity => passing.push(candidate),
                (Effect::Plain | Effect::SwitchesOffAnother, None) => {
                    expansion.last_resorts.push(candidate)
                }
                (Effect::Plain, Some(fitness)) => {
                    let mends_most = schema.mends_most(&fitness);
                    expansion.successors.push(Successor {
                        candidate,
                        fitness,
                        mends_most,
                        tier: offers[0].rule.tier,
                    });
                }
                _ => {}
            }
        }
        let (stages, first) = (self.stages.0.len(), passing.first().cloned());
        let patch = self.first_right(passing)?;
        // It has mended all that was known, and the check has found another fault.
        if let Some(candidate) = first.filter(|_| patch.is_none() && self.stages.0.len() > stages) {
            let (tier, fitness) = (
                candidate.steps[candidate.steps.len() - 1].rule.tier,
                Fitness {
                    stage: stages,
                    is_misprinted: false,
                    error: 0,
                    witness: None,
                },
            );
            expansion.successors.push(Successor {
                candidate,
                fitness,
                mends_most: true,
                tier,
            });
        }
        Ok(patch)
    }

    /// One in which a sanitizer still finds something is taken only if the next few are no better, nor it
    /// with a variable initialised.
    fn first_right(&mut self, candidates: Vec<Candidate>) -> Result<Option<Patch>> {
        let mut doubtful = None;
        for candidate in candidates.into_iter().take(MAX_CHECKS) {
            if !self.has_time() {
                break;
            }
            let candidate = self.without_needless_steps(candidate)?;
            let Some(patch) = self.confirm(&candidate)? else {
                continue;
            };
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

    /// Goes on from so many of the successors that mend most failures, or else of the others.
    fn follow_best(
        &mut self,
        expansion: &mut Expansion,
        count: usize,
        mend_most: bool,
    ) -> Result<Option<Patch>> {
        let successors = &mut expansion.successors;
        successors.sort_by_key(|it| {
            (
                !it.mends_most,
                it.candidate.steps.len(),
                it.tier,
                it.fitness.rank(),
            )
        });
        // Edits that do just alike are most likely one change in several forms.
        let mut seen = Vec::new();
        successors.retain(|it| {
            let is_new = !seen.contains(&it.fitness);
            seen.push(it.fitness.clone());
            is_new
        });
        successors.retain(|it| {
            it.candidate
                .steps
                .iter()
                .filter(|step| step.rule.tier != Tier::Form)
                .count()
                < MAX_STEPS
        });
        let best = successors
            .extract_if(.., |it| it.mends_most == mend_most)
            .take(count);
        for Successor {
            candidate,
            fitness,
            mends_most,
            ..
        } in best
        {
            if mends_most {
                self.lines
                    .extend(candidate.steps.iter().map(|step| step.line));
            }
            if self.expanded.len() < MAX_SOURCES
                && self.has_time()
                && !self.expanded.contains(&candidate.text)
                && let Some(patch) = self.watch_and_mend(&candidate, Some(&fitness))?
            {
                return Ok(Some(patch));
            }
        }
        Ok(None)
    }
}
