//! Tries hundreds of edits, alone or together, with one build.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::rules::pruning::is_parity;
use super::rules::{Offer, Tier};
use super::stages::{Fitness, Stage};
use super::work::Work;
use crate::diagnose::{Builder, Harness, PRELUDE, Request, Trial, TrialEnding};
use tempter_plumbing::error::Result;
use tempter_problem::dataset::Test;
use tempter_source::{Edit, Instrumented, Node, Source, Syntax, reads_input};

/// Python's fuel is time, and reporting its clauses takes most of that.
const PYTHON_SLOWNESS: u64 = 3;
/// Fewer trials are not worth another start of the runtime.
const MIN_SHARE: usize = 40;
const MIN_SHARE_IN_C: usize = 4;
const MAX_TRIALS_AHEAD: usize = 8;
/// Enough for one timing case, if the program has the pruning that it needs.
const FUEL_WITH_PRUNING: u64 = 250_000;

/// Indices of offers that are made together.
pub type Combination = Vec<usize>;
/// The numbers of clauses, each with a result that it has had.
type Tally = BTreeSet<(usize, bool)>;

pub struct Schema<'a> {
    builder: Builder<'a>,
    pub source: &'a Source,
    pub offers: &'a [Offer],
    harness: Harness,
    pub has_traps: bool,
    /// How the source itself does on each stage so far, and what its clauses did.
    baseline: Vec<Option<Fitness>>,
    tally: Tally,
}

pub struct Entrant {
    pub combination: Combination,
    /// `None` if it has passed every stage.
    pub fitness: Option<Fitness>,
    tally: Tally,
}

/// What an edit has done to the program's tests.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Plain,
    /// Another test now always has the same result.
    SwitchesOffAnother,
    /// The edited one has. Deleting it would do the same, and say so.
    SwitchesOffOwn,
}

impl<'a> Schema<'a> {
    pub fn build(
        builder: Builder<'a>,
        source: &'a Source,
        offers: &'a [Offer],
        flags: &[&str],
    ) -> Result<Option<Self>> {
        let edits: Vec<&Edit> = offers.iter().map(|offer| &offer.edit).collect();
        let harness = Harness::build(builder, flags, |left_out| match source.syntax {
            Syntax::Python => Instrumented::default(),
            _ => tempter_source::with_alternatives(source, &edits, PRELUDE, left_out),
        })?;
        Ok(harness.map(|harness| Self {
            builder,
            source,
            offers,
            harness,
            has_traps: !flags.is_empty(),
            baseline: Vec::new(),
            tally: Tally::new(),
        }))
    }

    /// Whether each of them compiles, and no two touch the same code.
    pub fn holds(&self, combination: &[usize]) -> bool {
        if self.source.syntax == Syntax::Python {
            return !Edit::all(
                combination
                    .iter()
                    .map(|&index| self.offers[index].edit.clone()),
            )
            .is_void();
        }
        let switches = &self.harness.instrumented.switches;
        let mut ranges: Vec<_> = combination
            .iter()
            .filter_map(|index| switches.get(index))
            .flatten()
            .map(|(_, range)| (range.start, range.end))
            .collect();
        ranges.sort();
        let are_apart = ranges
            .windows(2)
            .all(|pair| pair[0].1 <= pair[1].0 && pair[0] != pair[1]);
        combination.iter().all(|index| switches.contains_key(index))
            && (are_apart || combination.len() == 1)
    }

    fn request(&self, combination: &Combination) -> Request {
        if self.source.syntax == Syntax::Python {
            let edits: Vec<&Edit> = combination
                .iter()
                .map(|&index| &self.offers[index].edit)
                .collect();
            return Request {
                source: tempter_source::with_edits(self.source, &edits),
                ..Request::default()
            };
        }
        let switches = combination
            .iter()
            .flat_map(|index| &self.harness.instrumented.switches[index]);
        Request {
            settings: switches.map(|(setting, _)| *setting).collect(),
            ..Request::default()
        }
    }

    /// One trial for each.
    pub fn run(&self, combinations: &[Combination], test: &Test, fuel: u64) -> Result<Vec<Trial>> {
        let fuel = fuel
            * if self.source.syntax == Syntax::Python {
                PYTHON_SLOWNESS
            } else {
                1
            };
        let run = |share: &[Combination]| -> Result<Vec<Trial>> {
            let requests: Vec<Request> = share.iter().map(|it| self.request(it)).collect();
            self.harness.run(self.builder, &requests, test, fuel)
        };
        let least = if self.source.syntax.is_c() {
            MIN_SHARE_IN_C
        } else {
            MIN_SHARE
        };
        let share = combinations
            .len()
            .div_ceil(rayon::current_num_threads())
            .max(least);
        Ok(combinations
            .par_chunks(share)
            .map(run)
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect())
    }

    /// Runs each through the stages until it fails one. Gives those that do better than the source, in their order.
    pub fn race(
        &mut self,
        combinations: Vec<Combination>,
        stages: &[Stage],
        work: &Work,
    ) -> Result<Vec<Entrant>> {
        let enter = |combination| Entrant {
            combination,
            fitness: None,
            tally: Tally::new(),
        };
        let mut entrants: Vec<Entrant> = combinations
            .into_iter()
            .filter(|it| self.holds(it))
            .map(enter)
            .collect();
        let mut next = 0;
        while next < stages.len() {
            let mut running: Vec<&mut Entrant> = entrants
                .iter_mut()
                .filter(|it| it.fitness.is_none())
                .collect();
            if running.is_empty() {
                break;
            }
            // A few trials leave the other cores free for the next stages.
            let width = if running.len() <= MAX_TRIALS_AHEAD {
                rayon::current_num_threads()
            } else {
                1
            };
            let wave = next..stages.len().min(next + width);
            let run = |index: usize| {
                let mut combinations: Vec<Combination> =
                    running.iter().map(|it| it.combination.clone()).collect();
                combinations.extend((self.baseline.len() <= index).then(Vec::new));
                self.run(&combinations, &stages[index].test, stages[index].fuel)
            };
            let results: Vec<Vec<Trial>> = wave
                .clone()
                .into_par_iter()
                .map(run)
                .collect::<Result<_>>()?;
            for (index, trials) in wave.clone().zip(results) {
                let assess = |trial: &Trial, tally: &mut Tally| {
                    tally.extend(trial.log.lines().filter_map(|line| {
                        Some((line.split(' ').nth(1)?.parse().ok()?, line.starts_with('t')))
                    }));
                    if stages[index].needs_pruning && trial.ending == TrialEnding::OutOfFuel {
                        return None;
                    }
                    stages[index].fitness(
                        index,
                        &trial.stdout,
                        trial.ending == TrialEnding::Finished,
                    )
                };
                for (entrant, trial) in running
                    .iter_mut()
                    .zip(&trials)
                    .filter(|(it, _)| it.fitness.is_none())
                {
                    work.count_trial(trial, stages[index].fuel);
                    entrant.fitness = assess(trial, &mut entrant.tally);
                }
                self.baseline.extend(
                    trials
                        .get(running.len())
                        .map(|trial| assess(trial, &mut self.tally)),
                );
            }
            next = wave.end;
        }
        entrants.retain(|entrant| {
            entrant.fitness.as_ref().is_none_or(|fitness| {
                self.gets_further(fitness) || fitness.error < self.own_error(fitness.stage)
            })
        });
        Ok(entrants)
    }

    /// Whether it has passed a stage that the source fails.
    fn gets_further(&self, fitness: &Fitness) -> bool {
        (0..fitness.stage).any(|stage| self.own_error(stage) > 0)
    }

    pub fn mends_most(&self, fitness: &Fitness) -> bool {
        self.gets_further(fitness) || 2 * fitness.error <= self.own_error(fitness.stage)
    }

    /// The source's own, on a stage that has been run.
    fn own_error(&self, stage: usize) -> usize {
        self.baseline[stage]
            .as_ref()
            .map_or(0, |fitness| fitness.error)
    }

    /// Whether the source has been seen to pass every stage, which its real build does not.
    pub fn hides_failure(&self, stages: &[Stage]) -> bool {
        self.baseline.len() == stages.len() && self.baseline.iter().all(Option::is_none)
    }

    /// For each, whether it finishes any of these cases on little fuel.
    pub fn are_quick(&self, combinations: &[Combination], tests: &[Test]) -> Result<Vec<bool>> {
        let run = |test| self.run(combinations, test, FUEL_WITH_PRUNING);
        let mut are_quick = vec![false; combinations.len()];
        for trials in tests.par_iter().map(run).collect::<Result<Vec<_>>>()? {
            for (is_quick, trial) in are_quick.iter_mut().zip(trials) {
                *is_quick |= trial.ending != TrialEnding::OutOfFuel;
            }
        }
        Ok(are_quick)
    }

    pub fn is_in_parity_test(&self, offer: &Offer) -> bool {
        let holds_edit =
            |node: &Node| node.range().contains(&offer.edit.position()) && node.is_clause();
        let mut clauses = self.source.root().descendants().filter(holds_edit);
        clauses.any(|clause| clause.descendants().any(is_parity))
    }

    /// The blind ones after which a parity test no longer prunes. That is no better than switching it off.
    /// `tests` are slow without that pruning.
    pub fn spoilers_of_parity(
        &self,
        entrants: &[Entrant],
        tests: impl FnOnce() -> Vec<Test>,
    ) -> Result<Vec<Combination>> {
        let edits_parity = |combination: &Combination| {
            combination
                .iter()
                .any(|&index| self.is_in_parity_test(&self.offers[index]))
        };
        let mut suspects = Vec::new();
        for Entrant {
            combination,
            fitness,
            ..
        } in entrants
        {
            let is_blind = combination
                .iter()
                .any(|&index| self.offers[index].rule.tier.is_blind());
            if is_blind && (fitness.is_none() || edits_parity(combination)) {
                suspects.push(combination.clone());
            }
        }
        if suspects.is_empty() || !self.source.root().descendants().any(is_parity) {
            return Ok(Vec::new());
        }
        suspects.push(Vec::new());
        let mut are_quick = self.are_quick(&suspects, &tests())?;
        let was_quick = are_quick.pop() == Some(true);
        let slow = suspects
            .into_iter()
            .zip(are_quick)
            .filter(|(_, is_quick)| !is_quick);
        Ok(slow
            .map(|(it, _)| it)
            .filter(|it| was_quick || edits_parity(it))
            .collect())
    }

    pub fn effect(&self, entrant: &Entrant) -> Effect {
        let results =
            |tally: &Tally, clause: usize| tally.range((clause, false)..=(clause, true)).count();
        let mut effect = Effect::Plain;
        for offer in entrant
            .combination
            .iter()
            .map(|&index| &self.offers[index])
            .filter(|offer| offer.rule.tier != Tier::Deletion)
            // One that has run only the first stages may not have met both results yet.
            .filter(|offer| offer.rule.tier.is_blind() || entrant.fitness.is_none())
        {
            for clause in entrant
                .tally
                .iter()
                .filter(|(id, _)| results(&entrant.tally, *id) == 1)
                .filter_map(|(id, _)| self.source.node(*id))
            {
                // Reading succeeds every time.
                if !reads_input(clause.text())
                    && offer.edit.changes().any(|(range, text)| {
                        clause.start() <= range.start
                            && range.end <= clause.end()
                            && !text.is_empty()
                            && !range.is_empty()
                    })
                {
                    return Effect::SwitchesOffOwn;
                }
                if offer.rule.tier != Tier::Named && results(&self.tally, clause.id) > 1 {
                    effect = Effect::SwitchesOffAnother;
                }
            }
        }
        effect
    }
}
