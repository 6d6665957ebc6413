//! Tries one round of a source's edits, for the queue.

use super::Search;
use super::batches::{Batch, Batches, Hints};
use super::trials::{Expansion, Successor};
use crate::diagnose::{Observation, Tracer, observe};
use crate::patch::candidate::Candidate;
use crate::patch::queue::{Gain, Outcome, Round, Trials};
use crate::patch::rules::{Sign, Tier};
use crate::patch::solution::Solution;
use crate::patch::verify::Patch;
use tempter_plumbing::error::Result;
use tempter_source::Source;

/// Besides those that fix a slip.
const MAX_STEPS: usize = 4;

impl Trials for Search<'_> {
    type Source = Successor;
    type Patch = Patch;

    fn has_budget(&self) -> bool {
        !self.work.is_spent()
    }

    fn try_edits(&mut self, state: &Successor, round: Round) -> Result<Outcome<Successor, Patch>> {
        let mut patch = self.try_round(state, round)?;
        // Another single edit of the same source may be quick as well as right.
        if patch.is_none() && self.slow_patch.is_some() && round == Round::Likely {
            patch = self.try_round(state, Round::LongShots)?;
        }
        Ok(match patch.or_else(|| self.slow_patch.take()) {
            Some(patch) => Outcome::Right(patch),
            None => Outcome::Successors(self.take_successors()),
        })
    }
}

impl Search<'_> {
    fn try_round(&mut self, state: &Successor, round: Round) -> Result<Option<Patch>> {
        let candidate = &state.candidate;
        let Some(source) = Source::parse(self.builder.syntax, candidate.text.clone()) else {
            return Ok(None);
        };
        if round == Round::Likely && !self.edits.contains_key(&candidate.text) {
            if state.gain != Gain::Small {
                self.lines
                    .extend(candidate.steps.iter().map(|step| step.line));
            }
            // A slip may show only now, on an answer that the program never gave before.
            if state.fitness.is_misprinted
                && let Some(Some(style)) = self.style_of(candidate)?
            {
                let mended = self.mend_form(candidate.clone(), &style, None)?;
                return mended.map_or(Ok(None), |mended| self.go_on_from(&mended));
            }
            let observation = self.watch(state)?;
            self.list_edits(candidate, &source, &observation);
        }
        let Some(batches) = self.edits.get(&candidate.text).cloned() else {
            return Ok(None);
        };
        self.say("searching for a patch");
        let expansion = Expansion {
            candidate,
            source: &source,
        };
        if round == Round::Pairs {
            return self.try_pairs(&batches.for_pairs(), expansion);
        }
        let favourite = batches.favourite().filter(|_| round == Round::Likely);
        let favourite = favourite.and_then(|offer| candidate.after(&source, &[offer]));
        if let Some(patch) = self.first_right(Vec::from_iter(favourite))? {
            return Ok(Some(patch));
        }
        for (batch, offers) in batches.of_round(round) {
            let patch = match batch {
                Batch::OwnBuilds | Batch::UnlikelyOwnBuilds => self.try_alone(offers, expansion)?,
                _ => self.try_singly(offers, expansion)?,
            };
            if patch.is_some() {
                return Ok(patch);
            }
        }
        if round == Round::Likely {
            return Ok(None);
        }
        self.try_last_resorts()
    }

    /// Each source is watched afresh, so a fault that is fixed uncovers the next.
    fn watch(&self, state: &Successor) -> Result<Observation> {
        let Some(tracer) = Tracer::build(self.builder, state.candidate.text.clone())? else {
            return Ok(Observation::default());
        };
        let witness = state.fitness.witness.as_ref();
        let failure = witness.map(|(case, given)| (std::slice::from_ref(case), *given));
        observe(&tracer, self.builder, self.subject, failure)
    }

    pub(super) fn list_edits(
        &mut self,
        candidate: &Candidate,
        source: &Source,
        observation: &Observation,
    ) {
        self.failed.insert(candidate.text.clone());
        self.work.count_builds(1);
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
        let walk = observation.walk.as_ref();
        hints.signs.extend(walk.map(|walk| Sign::Walk(walk.reason)));
        hints.lines.extend(walk.and_then(|walk| walk.line));
        let solution = Solution::new(source, &observation.roles, self.subject.edition);
        let batches = Batches::of(&solution, &hints, walk.map(|walk| walk.reason));
        self.edits.insert(candidate.text.clone(), batches.into());
    }

    /// The best first.
    fn take_successors(&mut self) -> Vec<(Successor, Gain)> {
        let mut successors = std::mem::take(&mut self.successors);
        successors.retain(|it| {
            let steps = it.candidate.steps.iter();
            steps.filter(|step| step.rule.tier != Tier::Form).count() < MAX_STEPS
        });
        successors.sort_by_key(|it| {
            let tiers = it.candidate.steps.iter().map(|step| step.rule.tier);
            (
                it.gain == Gain::Small,
                it.candidate.steps.len(),
                it.gain != Gain::Lead,
                tiers.max(),
                it.fitness.rank(),
            )
        });
        // Edits that do just alike are most likely one change in several forms.
        let mut distinct: Vec<(Successor, Gain)> = Vec::new();
        for successor in successors {
            if distinct
                .iter()
                .all(|(other, _)| other.fitness != successor.fitness)
            {
                let gain = successor.gain;
                distinct.push((successor, gain));
            }
        }
        distinct
    }
}
