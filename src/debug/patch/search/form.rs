//! Mends slips of input and output, each by a rule that it picks.

use rayon::prelude::*;

use super::Search;
use crate::diagnose::{Roles, Style, Tracer, clue_of_slip, observe};
use crate::patch::candidate::Candidate;
use crate::patch::queue::Trials;
use crate::patch::rules::{Sign, Tier, offers};
use crate::patch::solution::Solution;
use crate::patch::verify;
use crate::stress::Subject;
use tempter_judge::Slip;
use tempter_maze::Framing;
use tempter_plumbing::error::Result;
use tempter_source::Source;

/// For one slip. Each costs a build.
const MAX_TRIES: usize = 6;

impl Search<'_> {
    /// `None` if a slip is left. `roles` are those of the source as it is, if they are known.
    pub(super) fn mend_form(
        &mut self,
        mut candidate: Candidate,
        style: &Style,
        roles: Option<&Roles>,
    ) -> Result<Option<Candidate>> {
        self.say("mending its input and output");
        let (mut left, mut watched) = (Some(style.clone()), Roles::default());
        while let Some(style) = left.take().filter(|_| self.has_budget()) {
            let Some(source) = Source::parse(self.builder.syntax, candidate.text.clone()) else {
                return Ok(None);
            };
            if roles.is_none() || !candidate.steps.is_empty() {
                let tracer = Tracer::build(self.builder, candidate.text.clone())?;
                let observation = tracer.map(|tracer| {
                    observe(&tracer, self.builder, style.applied_to(self.subject), None)
                });
                watched = observation.transpose()?.unwrap_or_default().roles;
            }
            let solution = Solution::new(
                &source,
                roles
                    .filter(|_| candidate.steps.is_empty())
                    .unwrap_or(&watched),
                self.subject.edition,
            );
            let Some((next, style)) = self.mend_one_slip(&candidate, &solution, &style)? else {
                self.lines = candidate.steps.iter().map(|step| step.line).collect();
                return Ok(None);
            };
            self.failed.insert(candidate.text);
            (candidate, left) = (next, style);
        }
        Ok(Some(candidate).filter(|_| self.has_budget()))
    }

    /// The first edit that leaves fewer slips, and the style that is left.
    fn mend_one_slip(
        &self,
        candidate: &Candidate,
        solution: &Solution,
        style: &Style,
    ) -> Result<Option<(Candidate, Option<Style>)>> {
        let sign_of = |slip| Sign::Clue(clue_of_slip(slip, &style.edition.io).kind);
        let signs: Vec<Sign> = style.slips.iter().map(sign_of).collect();
        let is_better = |after: &Option<Style>| {
            let slips = after.as_ref().map_or(&[][..], |it| &it.slips);
            // A missing line end shows only once there is a second answer.
            let is_uncovered = style.habits.framing == Framing::Single
                && slips.contains(&Slip::Layout)
                && !style.slips.contains(&Slip::Layout);
            slips.len() - usize::from(is_uncovered) < style.slips.len()
        };
        let offers = offers(solution, |rule| {
            rule.tier == Tier::Form && rule.is_picked_by(&signs)
        });
        for own in offers.chunk_by(|one, other| one.rule == other.rule) {
            let tries: Vec<Candidate> = own
                .iter()
                .take(MAX_TRIES)
                .filter_map(|offer| candidate.after(solution.source, &[offer]))
                .collect();
            for wave in tries.chunks(rayon::current_num_threads()) {
                let styles: Vec<_> = wave
                    .par_iter()
                    .map(|next| self.style_of(next))
                    .collect::<Result<_>>()?;
                for (next, after) in wave.iter().zip(styles) {
                    if let Some(after) = after.filter(is_better) {
                        return Ok(Some((next.clone(), after)));
                    }
                }
            }
        }
        Ok(None)
    }

    /// `None` if it does not compile, or no longer answers. Within that, `None` if it has no slips.
    pub(super) fn style_of(&self, candidate: &Candidate) -> Result<Option<Option<Style>>> {
        self.work.count_builds(2);
        let Some(program) = verify::build(self.builder, &candidate.text)? else {
            return Ok(None);
        };
        let subject = Subject {
            program: &program,
            ..self.subject
        };
        let Some(observed) = Style::habits_of(subject, &candidate.text)? else {
            return Ok(None);
        };
        let run = subject.run_test(self.stages.0[0].test.clone(), program.short_limits())?;
        program.discard();
        Ok(Some(Style::of(observed, subject.edition, &[&run])))
    }
}
