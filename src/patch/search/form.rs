//! Mends slips of input and output, each by a rule that it picks.

use rayon::prelude::*;

use super::Search;
use crate::diagnose::{Roles, Style, Tracer, clue_of_slip, observe};
use crate::judge::Habits;
use crate::patch::candidate::Candidate;
use crate::patch::rules::{RULES, Sign, Tier, offers};
use crate::patch::solution::Solution;
use crate::patch::verify;
use crate::plumbing::error::Result;
use crate::source::Source;
use crate::stress::Subject;

/// For one slip. Each costs a build.
const MAX_TRIES: usize = 6;

impl Search<'_> {
    /// `None` if a slip is left. `roles` are those of the source as it is, if they are known.
    pub(super) fn mend_form<'c>(
        &mut self,
        mut candidate: Candidate<'c>,
        style: &Style,
        roles: Option<&Roles>,
    ) -> Result<Option<Candidate<'c>>> {
        self.say("mending its input and output");
        let (mut left, mut watched) = (Some(style.clone()), Roles::default());
        while let Some(style) = left.take().filter(|_| self.has_time()) {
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
            let signs: Vec<Sign> = style
                .slips
                .iter()
                .map(|slip| Sign::Clue(clue_of_slip(slip, &style.edition.io).kind))
                .collect();
            let solution = Solution::new(
                &source,
                roles
                    .filter(|_| candidate.steps.is_empty())
                    .unwrap_or(&watched),
                self.subject.edition,
            );
            let mut best = None;
            for rule in RULES
                .iter()
                .filter(|rule| rule.tier == Tier::Form && rule.is_picked_by(&signs))
            {
                let offers = offers(&solution, |other| other == *rule);
                let tries: Vec<Candidate> = offers
                    .iter()
                    .take(MAX_TRIES)
                    .filter_map(|offer| candidate.after(&source, &[offer]))
                    .collect();
                for wave in tries.chunks(rayon::current_num_threads()) {
                    let styles: Vec<_> = wave
                        .par_iter()
                        .map(|next| self.style_of(next))
                        .collect::<Result<_>>()?;
                    let is_better = |after: &Option<Style>| {
                        after.as_ref().map_or(0, |it| it.slips.len()) < style.slips.len()
                    };
                    best = wave
                        .iter()
                        .zip(styles)
                        .find_map(|(next, after)| Some((next.clone(), after.filter(is_better)?)));
                    if best.is_some() {
                        break;
                    }
                }
                if best.is_some() {
                    break;
                }
            }
            let Some((next, style)) = best else {
                self.lines = candidate.steps.iter().map(|step| step.line).collect();
                return Ok(None);
            };
            (candidate, left) = (next, style);
        }
        Ok(Some(candidate).filter(|_| self.has_time()))
    }

    /// `None` if it does not compile, or no longer answers. Within that, `None` if it has no slips.
    pub(super) fn style_of(&self, candidate: &Candidate) -> Result<Option<Option<Style>>> {
        let Some(program) = verify::build(self.builder, &candidate.text)? else {
            return Ok(None);
        };
        let subject = Subject {
            program: &program,
            ..self.subject
        };
        let Some(observed) =
            Habits::observe(subject.runner, &program, subject.edition, &candidate.text)?
        else {
            return Ok(None);
        };
        let run = subject.run_test(self.stages.0[0].test.clone(), program.short_limits())?;
        program.discard();
        Ok(Some(Style::of(observed, subject.edition, &[&run])))
    }
}
