//! Runs batches in parallel until one fails. Once every kind has passed, the hunt gets most of the time.
//!
//! Batches are taken in order and every one that was taken before a failure is finished, so the
//! failure reported is the earliest, however many workers there are.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::batches::Batches;
use super::hunt::{Bag, Hunt};
use super::{Run, Subject};
use tempter_faults::Stage;
use tempter_generators::{Fit, Key};
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::{Case, Size};
use tempter_plumbing::error::Result;
use tempter_plumbing::notes::Progress;
use tempter_plumbing::wording::count;
use tempter_problem::dataset::{Test, fit};

/// The batches get so much of the budget, or as long as their first pass takes.
const BATCH_PERCENT: u32 = 40;

/// What the program has been run on.
#[derive(Default)]
pub struct Coverage {
    pub cases: usize,
    pub files: usize,
    pub families: BTreeSet<String>,
    pub sizes: BTreeSet<Size>,
    /// Whether the time ran out before every kind of file had been tried.
    pub is_partial: bool,
}

impl Coverage {
    pub(super) fn add_file(&mut self, cases: &[Case]) {
        self.cases += cases.len();
        self.files += 1;
        self.sizes.extend(cases.iter().map(|case| case.maze.size()));
    }

    pub fn absorb(&mut self, other: Self) {
        self.is_partial |= other.is_partial;
        self.cases += other.cases;
        self.files += other.files;
        self.families.extend(other.families);
        self.sizes.extend(other.sizes);
    }
}

#[derive(Default)]
pub struct Searched {
    pub coverage: Coverage,
    pub failure: Option<Run>,
}

pub(super) fn show_progress(subject: Subject, cases: usize) {
    subject.notes.progress(Progress::Stage(format!(
        "searching: {}",
        count(cases, "case")
    )));
}

/// Runs the tests in turn, until one fails.
pub fn first_failure(
    subject: Subject,
    tests: Vec<Test>,
    coverage: &mut Coverage,
) -> Result<Option<Run>> {
    for test in tests {
        coverage.add_file(&test.cases);
        let run = subject.run_test(test, subject.program.limits())?;
        if run.result.has_failed() {
            return Ok(Some(run));
        }
        show_progress(subject, coverage.cases);
    }
    Ok(None)
}

/// What the workers share.
struct StressRun<'a> {
    subject: Subject<'a>,
    batches: Batches<'a>,
    /// For the first pass, and for the batches after it.
    deadline: Instant,
    handover: Instant,
    next_batch: AtomicUsize,
    earliest_failure: AtomicUsize,
    cases_passed: AtomicUsize,
}

pub fn search(subject: Subject, key: Key, budget: Duration) -> Result<Searched> {
    let started = Instant::now();
    let search = StressRun {
        subject,
        batches: Batches::new(key, subject.edition)?,
        deadline: started + budget,
        handover: started + budget / 100 * BATCH_PERCENT,
        next_batch: 0.into(),
        earliest_failure: usize::MAX.into(),
        cases_passed: 0.into(),
    };
    let mut done: Vec<_> = rayon::broadcast(|_| search.work())
        .into_iter()
        .flatten()
        .collect();
    done.sort_by_key(|(index, _)| *index);

    let mut total = Searched::default();
    total.coverage.is_partial = done.len() < search.batches.first_pass();
    for (_, searched) in done {
        let Searched { coverage, failure } = searched?;
        total.coverage.absorb(coverage);
        if failure.is_some() {
            total.failure = failure;
            break;
        }
    }
    if total.failure.is_none() && Instant::now() < search.deadline {
        total.failure = hunt(
            subject,
            key.child("hunt"),
            search.deadline,
            &mut total.coverage,
        )?;
    }
    Ok(total)
}

/// On cases that may be too expensive to be fair, so only a wrong answer or a crash counts.
fn hunt(
    subject: Subject,
    key: Key,
    deadline: Instant,
    coverage: &mut Coverage,
) -> Result<Option<Run>> {
    let edition = subject.edition;
    // The frontier DP can afford any valid case.
    let stage = Stage::new(&Fit {
        intended: ReferenceSolution::Frontier,
        ..fit(edition, &edition.stage(None))
    });
    let hunt = Hunt {
        subject,
        fairness: None,
        openings: &|round| Ok(stage.openings(key.child(&round.to_string()))),
        is_catch: &|run| Ok(run.is_wrong()),
        key,
        deadline,
    };
    coverage.families.insert("hunt".into());
    Ok(match hunt.run(coverage)? {
        Bag::Catch(run) => Some(*run),
        Bag::Slowest(_) => None,
    })
}

impl StressRun<'_> {
    /// The batches that one worker has run, each with its index.
    fn work(&self) -> Vec<(usize, Result<Searched>)> {
        let mut done = Vec::new();
        while self.goes_on() {
            let index = self.next_batch.fetch_add(1, Relaxed);
            let searched = self.run_batch(index);
            if let Ok(Searched {
                coverage,
                failure: None,
            }) = &searched
            {
                let before = self.cases_passed.fetch_add(coverage.cases, Relaxed);
                show_progress(self.subject, before + coverage.cases);
            } else {
                self.earliest_failure.fetch_min(index, Relaxed);
            }
            done.push((index, searched));
        }
        done
    }

    /// The first batch is run even on the smallest budget.
    fn goes_on(&self) -> bool {
        let next = self.next_batch.load(Relaxed);
        let end = if next < self.batches.first_pass() {
            self.deadline
        } else {
            self.handover
        };
        let has_time = Instant::now() < end || next == 0;
        has_time && self.earliest_failure.load(Relaxed) == usize::MAX
    }

    fn run_batch(&self, index: usize) -> Result<Searched> {
        let batch = self.batches.get(index)?;
        let mut searched = Searched::default();
        searched.coverage.families.extend(batch.families);
        for cases in batch.files {
            if self.earliest_failure.load(Relaxed) < index {
                break;
            }
            searched.coverage.add_file(&cases);
            let run = self.subject.run(&cases)?;
            if run.result.has_failed() {
                searched.failure = Some(run);
                break;
            }
        }
        Ok(searched)
    }
}
