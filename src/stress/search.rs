//! Runs batches in parallel until one fails or the time is up.
//!
//! Batches are taken in order and every one that was taken before a failure is finished, so the
//! failure reported is the earliest, however many workers there are.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::batches::Batches;
use super::{Event, Sighting, Subject};
use crate::dataset::Test;
use crate::generators::Key;
use crate::judge::Verdict;
use crate::maze::Case;
use crate::plumbing::error::Result;

/// What the program has been run on.
#[derive(Default)]
pub struct Coverage {
    pub cases: usize,
    pub files: usize,
    pub families: BTreeSet<String>,
    pub sizes: BTreeSet<(u32, u32)>,
    /// Whether the time ran out before every kind of file had been tried.
    pub is_partial: bool,
}

impl Coverage {
    pub(super) fn add_file(&mut self, cases: &[Case]) {
        self.cases += cases.len();
        self.files += 1;
        self.sizes.extend(
            cases
                .iter()
                .map(|case| (case.maze.rows(), case.maze.cols())),
        );
    }

    fn absorb(&mut self, other: Self) {
        self.cases += other.cases;
        self.files += other.files;
        self.families.extend(other.families);
        self.sizes.extend(other.sizes);
    }
}

type Searched = (Coverage, Option<Sighting>);

pub fn search(
    subject: Subject,
    key: Key,
    budget: Duration,
    on_event: &(impl Fn(Event) + Sync),
) -> Result<Searched> {
    let (batches, started) = (Batches::new(key)?, Instant::now());
    let (next, earliest_failure, passed) = (
        AtomicUsize::new(0),
        AtomicUsize::new(usize::MAX),
        AtomicUsize::new(0),
    );
    let work = |_: rayon::BroadcastContext| {
        let mut done = Vec::new();
        // The first batch is run even on the smallest budget.
        while earliest_failure.load(Relaxed) == usize::MAX
            && (started.elapsed() < budget || next.load(Relaxed) == 0)
        {
            let index = next.fetch_add(1, Relaxed);
            let searched = run_batch(subject, &batches, index, || {
                earliest_failure.load(Relaxed) < index
            });
            match &searched {
                Ok((coverage, None)) => {
                    on_event(Event::Searching(passed.fetch_add(coverage.cases, Relaxed)))
                }
                _ => _ = earliest_failure.fetch_min(index, Relaxed),
            }
            done.push((index, searched));
        }
        done
    };
    let mut done: Vec<_> = rayon::broadcast(work).into_iter().flatten().collect();
    done.sort_by_key(|(index, _)| *index);

    let mut total = Coverage {
        is_partial: done.len() < batches.first_pass(),
        ..Coverage::default()
    };
    for (_, searched) in done {
        let (coverage, failure) = searched?;
        total.absorb(coverage);
        if failure.is_some() {
            return Ok((total, failure));
        }
    }
    Ok((total, None))
}

fn run_batch(
    subject: Subject,
    batches: &Batches,
    index: usize,
    is_moot: impl Fn() -> bool,
) -> Result<Searched> {
    let batch = batches.get(index)?;
    let mut coverage = Coverage {
        families: batch.families.into_iter().collect(),
        ..Coverage::default()
    };
    for cases in batch.files.into_iter().take_while(|_| !is_moot()) {
        coverage.add_file(&cases);
        let sighting = subject.run(Test::unnamed(cases))?;
        if sighting.verdict() != Verdict::Accepted {
            return Ok((coverage, Some(sighting)));
        }
    }
    Ok((coverage, None))
}
