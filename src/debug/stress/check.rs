//! The files on which a program is called right at last: fresh ones, and the standard suite.

use rayon::prelude::*;

use super::{Batches, Subject};
use tempter_generators::Key;
use tempter_plumbing::error::Result;
use tempter_problem::dataset::Test;

/// Each round has the quick batches that fill a file.
const ROUNDS: usize = 4;
const FULL_BATCHES: [usize; 3] = [2, 3, 4];
/// The rest of `standard` would take Python or Java many seconds. These catch every fault of the catalogue,
/// and a search that lacks any pruning. The one that times out soonest comes first.
const SHORT_SUITE: [&str; 4] = ["27-parity", "26-long-no", "25-long-yes", "11-growing"];
/// Where a file holds few cases.
const MAX_FILES: usize = 100;

/// A language that gets more time than the edition's gets fewer files.
pub fn final_check(subject: Subject, key: Key) -> Result<Vec<Test>> {
    let is_short = subject.time_limit() > subject.runner.settings.limits.cpu;
    files(&Batches::new(key, subject.edition)?, is_short)
}

fn files(batches: &Batches, is_short: bool) -> Result<Vec<Test>> {
    let rounds = 0..if is_short { 1 } else { ROUNDS };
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
    let mut tests = suite?;

    let rank = |test: &Test| SHORT_SUITE.iter().position(|name| test.name == *name);
    tests.retain(|test| !is_short || test.name.is_empty() || rank(test).is_some());
    tests.sort_by_key(|test| rank(test).unwrap_or(SHORT_SUITE.len()));
    tests.truncate(MAX_FILES);
    tests.extend(fresh?.concat().into_iter().take(MAX_FILES));
    Ok(tests)
}

#[cfg(test)]
mod tests {
    use super::*;
    use tempter_problem::Edition;

    #[test]
    fn the_short_check_catches_every_fault_of_the_catalogue() {
        let edition = Edition::default();
        let tests = files(&Batches::new(Key::new(1), &edition).unwrap(), true).unwrap();
        assert_eq!(tests.len(), SHORT_SUITE.len() + FULL_BATCHES.len());
        for fault in tempter_faults::catalogue() {
            assert!(fault.caught_by(&tests).is_some(), "{}", fault.name);
        }
    }
}
