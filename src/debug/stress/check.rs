//! The files on which a program is called right at last: fresh ones, and the standard suite.

use rayon::prelude::*;

use super::{Batches, Subject};
use tempter_generators::Key;
use tempter_plumbing::error::Result;
use tempter_problem::dataset::Test;

/// Each round has the quick batches that fill a file.
const ROUNDS: usize = 4;
const FULL_BATCHES: [usize; 3] = [2, 3, 4];
/// These come first, since they soon stop a search that lacks any pruning.
const FIRST: [&str; 3] = ["27-parity", "26-long-no", "25-long-yes"];
/// Of the suite, and of the fresh ones, where a file holds few cases.
const MAX_FILES: usize = 150;

/// A language that gets more time than the edition's gets fewer fresh files.
pub fn final_check(subject: Subject, key: Key) -> Result<Vec<Test>> {
    let is_slow = subject.time_limit() > subject.runner.settings.limits.cpu;
    let batches = Batches::new(key, subject.edition)?;
    let rounds = 0..if is_slow { 1 } else { ROUNDS };
    let numbers: Vec<usize> = rounds
        .flat_map(|round| FULL_BATCHES.map(|kind| round * batches.kinds() + kind))
        .collect();
    let (fresh, suite) = rayon::join(
        || {
            numbers
                .par_iter()
                .map(|&number| batches.fresh(number))
                .collect::<Result<Vec<_>>>()
        },
        || batches.suite(),
    );
    let mut tests = spread(suite?);
    tests.sort_by_key(|test| {
        FIRST
            .iter()
            .position(|name| test.name == *name)
            .unwrap_or(FIRST.len())
    });
    tests.extend(spread(fresh?.concat()));
    Ok(tests)
}

/// Evenly, so that every kind of file is among them.
fn spread(tests: Vec<Test>) -> Vec<Test> {
    let step = tests.len().div_ceil(MAX_FILES).max(1);
    tests.into_iter().step_by(step).collect()
}
