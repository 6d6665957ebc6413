//! Runs batches in parallel until one fails. One pass over every kind of file is always made. The budget is for what
//! follows, and the hunt gets most of that.
//!
//! Batches are taken in order and every one that was taken before a failure is finished, so the
//! failure reported is the earliest, however many workers there are.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::batches::Batches;
use super::hunt::{Bag, Hunt};
use super::{Deadline, Run, Subject};
use tempter_faults::Stage;
use tempter_generators::{Fit, Key};
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::{Case, Size};
use tempter_plumbing::error::Result;
use tempter_plumbing::notes::Progress;
use tempter_plumbing::wording::count;
use tempter_problem::dataset::{Test, fit};

/// Further batches get so much of the budget.
const BATCH_PERCENT: u32 = 30;

/// What the program has been run on.
#[derive(Default)]
pub struct Coverage {
    pub cases: usize,
    pub files: usize,
    pub families: BTreeSet<String>,
    pub sizes: BTreeSet<Size>,
}

impl Coverage {
    pub(super) fn add_file(&mut self, cases: &[Case]) {
        self.cases += cases.len();
        self.files += 1;
        self.sizes.extend(cases.iter().map(|case| case.maze.size()));
    }

    pub fn absorb(&mut self, other: Self) {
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
    next_batch: AtomicUsize,
    earliest_failure: AtomicUsize,
    cases_passed: AtomicUsize,
}

pub fn search(subject: Subject, key: Key, budget: Duration) -> Result<Searched> {
    let search = StressRun {
        subject,
        batches: Batches::new(key, subject.edition)?,
        next_batch: 0.into(),
        earliest_failure: usize::MAX.into(),
        cases_passed: 0.into(),
    };
    let (mut total, first_pass) = (Searched::default(), search.batches.first_pass());
    search.run_while(|index| index < first_pass, &mut total)?;
    let [handover, deadline] =
        [budget / 100 * BATCH_PERCENT, budget].map(|it| Deadline::after(it, subject.runner));
    search.run_while(|_| !handover.has_passed(), &mut total)?;
    if total.failure.is_none() && !deadline.has_passed() {
        total.failure = hunt(subject, key.child("hunt"), deadline, &mut total.coverage)?;
    }
    Ok(total)
}

/// On cases that may be too expensive to be fair, so only a wrong answer or a crash counts.
fn hunt(
    subject: Subject,
    key: Key,
    deadline: Deadline,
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
    /// Adds the batches as far as the first that fails. `is_due` is asked of each index.
    fn run_while(&self, is_due: impl Fn(usize) -> bool + Sync, total: &mut Searched) -> Result<()> {
        let mut done: Vec<_> = rayon::broadcast(|_| self.work(&is_due))
            .into_iter()
            .flatten()
            .collect();
        done.sort_by_key(|(index, _)| *index);
        for (_, searched) in done {
            let Searched { coverage, failure } = searched?;
            total.coverage.absorb(coverage);
            if failure.is_some() {
                total.failure = failure;
                break;
            }
        }
        Ok(())
    }

    /// The batches that one worker has run, each with its index.
    fn work(&self, is_due: impl Fn(usize) -> bool) -> Vec<(usize, Result<Searched>)> {
        let mut done = Vec::new();
        let take = |index| {
            (is_due(index) && self.earliest_failure.load(Relaxed) == usize::MAX)
                .then_some(index + 1)
        };
        while let Ok(index) = self.next_batch.fetch_update(Relaxed, Relaxed, take) {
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
