//! Experiments on a failing program: its slips of input and output, its walk, and other clues.
//!
//! Every finding reports a run of the user's own program, and says no more than that showed.

mod backtracking;
mod behaviour;
mod board;
mod clue;
mod follow;
mod harness;
mod likeness;
mod pattern;
mod probes;
mod roles;
mod route;
mod search;
mod slips;
mod slowness;
mod tools;
mod trace;
mod visits;
mod walk;

pub use backtracking::OneWay;
pub use clue::{Clue, ClueKind};
pub use harness::{Builder, Harness, PRELUDE, Request, Trial, TrialEnding, UNOPTIMISED};
pub use likeness::{Likeness, hint};
pub use probes::probes;
pub use roles::{Role, Roles};
pub use route::right_path;
#[cfg(test)]
pub use search::Search;
pub use search::{Cell, Clock, Coordinates};
pub use slips::{clue as clue_of_slip, untidy_input};
pub use slowness::{missing_pruning, timing_cases};
pub use tools::{Findings, sanitizer_finding};
pub use trace::{Term, Tracer};
pub use walk::{Reason, Walk};

use std::mem::discriminant;

use crate::stress::{self, CounterExample, Coverage, Run, Subject};
use tempter_judge::run::Outcome;
use tempter_judge::{Habits, Slip, replies, slips_in};
use tempter_maze::{Case, Framing, shorthand};
use tempter_plumbing::error::Result;
use tempter_problem::Edition;
use tempter_problem::dataset::Test;

/// How a program's input and output differ from the edition's.
#[derive(Clone)]
pub struct Style {
    pub habits: Habits,
    pub slips: Vec<Slip>,
    /// The edition, with one case to a file if the program reads no more.
    pub edition: Edition,
}

impl Style {
    /// On mazes with a rim of walls, where a faulty search does the least harm. `None` if no style fits.
    pub fn habits_of(subject: Subject, source: &[u8]) -> Result<Option<(Habits, Vec<Slip>)>> {
        let (mut edition, walled) = (subject.edition.clone(), shorthand(roles::MAZES));
        if walled.iter().all(|case| edition.bounds.allow(case)) {
            edition.sample = walled;
        }
        Habits::observe(subject.runner, subject.program, &edition, source)
    }

    /// `None` if it has no slip. `runs` may show slips that those mazes do not.
    pub fn of(
        (habits, mut slips): (Habits, Vec<Slip>),
        edition: &Edition,
        runs: &[&Run],
    ) -> Option<Self> {
        for run in runs {
            let outcome = Outcome {
                ending: run.result.ending,
                usage: Default::default(),
                stdout: run.stdout.clone(),
                stderr: Vec::new(),
            };
            // A crash on one maze comes from the search, wherever it is noticed.
            for slip in slips_in(&run.test, &outcome, habits.answer_count(&run.test))
                .into_iter()
                .filter(|slip| !matches!(slip, Slip::BadExit(_)))
            {
                if slips
                    .iter()
                    .all(|known| discriminant(known) != discriminant(&slip))
                {
                    slips.push(slip);
                }
            }
        }
        let mut edition = edition.clone();
        if habits.framing == Framing::Single {
            edition.bounds.max_cases = 1;
        }
        (!slips.is_empty()).then_some(Self {
            habits,
            slips,
            edition,
        })
    }

    /// The same program, spoken to in its own style.
    pub fn applied_to<'a>(&'a self, subject: Subject<'a>) -> Subject<'a> {
        Subject {
            habits: Some(&self.habits),
            edition: &self.edition,
            ..subject
        }
    }
}

/// Whether the run ended with something other than a line for each case, and not for want of time.
fn is_ill_formed(run: &Run) -> bool {
    let is_well_formed = replies(&run.stdout, &run.test.io)
        .is_some_and(|answers| answers.len() == run.test.cases.len());
    run.result.ending.is_crash()
        || (!is_well_formed && (!run.stalls() || run.test.cases.len() == 1))
}

/// A failure of the program's search, once its slips are looked past.
pub struct Failure {
    pub example: CounterExample,
    /// The run that it was shrunk from.
    pub original: Run,
}

pub struct Diagnosis {
    pub style: Option<Style>,
    /// `None` if only slips were found.
    pub failure: Option<Failure>,
    /// How many cases it was run on in its own style.
    pub cases_past_slips: usize,
    pub probed: Vec<Run>,
    pub clues: Vec<Clue>,
}

/// `further` are tests to run behind any slips, after the probes.
pub fn diagnose(
    subject: Subject,
    found: Failure,
    further: impl FnOnce(Subject) -> Result<Vec<Test>>,
) -> Result<Diagnosis> {
    let mut diagnosis = Diagnosis {
        style: None,
        failure: None,
        cases_past_slips: 0,
        probed: probes::run_probes(subject)?,
        clues: Vec::new(),
    };
    let runs: Vec<&Run> = [&found.example.run]
        .into_iter()
        .chain(&diagnosis.probed)
        .collect();
    // Misread input may fail in many ways. But a program that sometimes passes could pass in any style by chance.
    if found.example.flaky.is_none() && runs.iter().any(|run| is_ill_formed(run)) {
        let source = subject
            .runner
            .source_of(subject.submission)
            .map(|(_, bytes)| bytes);
        let observed = Style::habits_of(subject, &source.unwrap_or_default())?;
        diagnosis.style = observed.and_then(|observed| Style::of(observed, subject.edition, &runs));
    }
    let mut subject = subject;
    if let Some(style) = &diagnosis.style {
        diagnosis.clues.extend(
            style
                .slips
                .iter()
                .map(|slip| slips::clue(slip, &style.edition.io)),
        );
        subject = style.applied_to(subject);
        diagnosis.probed = probes::run_probes(subject)?;
        let mut coverage = Coverage::default();
        let mut failed = diagnosis
            .probed
            .iter()
            .find(|run| run.result.has_failed())
            .cloned();
        if failed.is_none() {
            failed = stress::first_failure(subject, further(subject)?, &mut coverage)?;
        }
        diagnosis.cases_past_slips = coverage.cases
            + diagnosis
                .probed
                .iter()
                .map(|run| run.test.cases.len())
                .sum::<usize>();
        if let Some(original) = failed {
            diagnosis.failure = Some(Failure {
                example: stress::counter_example(subject, &original)?,
                original,
            });
        }
    } else {
        diagnosis.failure = Some(found);
    }
    if let Some(Failure { example, original }) = &diagnosis.failure {
        diagnosis.clues.extend(slips::miscount(
            &example.run,
            &diagnosis.probed,
            diagnosis.style.is_some(),
        ));
        diagnosis.clues.extend(behaviour::clues(subject, example)?);
        if example.run.stalls() {
            diagnosis
                .clues
                .extend(missing_pruning(subject, &example.run.test.cases)?);
        }
        if example.flaky.is_none() {
            diagnosis
                .clues
                .extend(pattern::clues(&diagnosis.probed, original));
        }
    }
    Ok(diagnosis)
}

/// What an instrumented build shows.
#[derive(Default)]
pub struct Observation {
    pub roles: Roles,
    pub walk: Option<Walk>,
    pub misread: Option<Clue>,
    /// If its search goes on from each cell only once.
    pub one_way: Option<OneWay>,
}

/// `failure` has the cases up to the one that goes wrong, and the answer that was given to it.
pub fn observe(
    tracer: &Tracer,
    builder: Builder,
    subject: Subject,
    failure: Option<(&[Case], Option<bool>)>,
) -> Result<Observation> {
    let test_of = |cases: &[Case]| {
        let test = subject.edition.test(cases.into());
        Test {
            input: subject
                .habits
                .map_or(test.input.clone(), |habits| habits.input(&test)),
            ..test
        }
    };
    let roles = Roles::observe(tracer, builder, &test_of)?;
    let mut observation = Observation {
        roles,
        ..Observation::default()
    };
    if let Some((cases, given)) = failure {
        observation.one_way = backtracking::one_way(tracer, builder, &observation.roles, &test_of)?;
        follow::follow(tracer, builder, &mut observation, &test_of, cases, given)?;
    }
    Ok(observation)
}
