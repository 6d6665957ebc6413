//! Mends the faults of a search, one source at a time.

use super::Search;
use super::batches::{Batch, Batches, Hints};
use super::trials::{Expansion, Successor};
use crate::diagnose::{Observation, Tracer, observe};
use crate::patch::candidate::Candidate;
use crate::patch::rules::{Offer, Sign, Tier};
use crate::patch::solution::Solution;
use crate::patch::stages::Fitness;
use crate::patch::verify::Patch;
use tempter_plumbing::error::Result;
use tempter_source::Source;

/// Besides those that mend a slip or add pruning.
const MAX_STEPS: usize = 4;
/// Sources whose edits are tried, in all, and from each one.
const MAX_SOURCES: usize = 7;
const MAX_SUCCESSORS: usize = 2;
const MAX_PAIR_RACES: usize = 2;

/// An edit with a name that mends most failures is better than a long shot.
fn is_lead(successor: &Successor) -> bool {
    successor.mends_most && successor.tier == Tier::Named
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
            if self.slow_patch.is_none()
                && *batch >= Batch::Small
                && let Some(patch) = self.follow_best(&mut expansion, 1, is_lead)?
            {
                return Ok(Some(patch));
            }
        }
        if let Some(patch) = self.first_right(std::mem::take(&mut expansion.last_resorts))? {
            return Ok(Some(patch));
        }
        self.go_further(expansion, &batches.for_pairs())
    }

    /// For a source that no single edit makes right. A blind edit may gain much by chance, so pairs come before it.
    /// A small gain is mostly chance, so it is followed last, and never twice in a row.
    fn go_further(
        &mut self,
        mut expansion: Expansion,
        for_pairs: &[Offer],
    ) -> Result<Option<Patch>> {
        if self.slow_patch.is_some() {
            return Ok(self.slow_patch.take());
        }
        if let Some(patch) = self.follow_best(&mut expansion, MAX_SUCCESSORS, is_lead)? {
            return Ok(Some(patch));
        }
        if self.pair_races < MAX_PAIR_RACES && !self.is_on_small_gain {
            self.pair_races += 1;
            if let Some(patch) = self.try_pairs(for_pairs, &mut expansion)? {
                return Ok(Some(patch));
            }
        }
        let patch = self.follow_best(&mut expansion, MAX_SUCCESSORS, |it| it.mends_most)?;
        if patch.is_some() || self.is_on_small_gain {
            return Ok(patch);
        }
        self.is_on_small_gain = true;
        let patch = self.follow_best(&mut expansion, MAX_SUCCESSORS, |it| !it.mends_most);
        self.is_on_small_gain = false;
        patch
    }

    /// Goes on from so many of the successors of one kind.
    fn follow_best(
        &mut self,
        expansion: &mut Expansion,
        count: usize,
        is_wanted: fn(&Successor) -> bool,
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
        let best = successors.extract_if(.., |it| is_wanted(it)).take(count);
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
