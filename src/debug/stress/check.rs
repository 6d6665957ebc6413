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
const FIRST: [&str; 3] = ["-parity", "-long-no", "-long-yes"];
/// Of the suite, and of the fresh ones, where a file holds few cases.
const MAX_FILES: usize = 150;

#[derive(Clone, Copy)]
pub struct LastCheck<'a> {
    /// For its fresh files. It has fed nothing else.
    pub key: Key,
    /// Those that mark the program, if any do. They serve where the edition has no suite ready, and one would have
    /// to be made for each program.
    pub tests: &'a [Test],
}

impl LastCheck<'_> {
    /// Each `attempt` has other fresh ones.
    pub fn files(self, subject: Subject, attempt: usize) -> Result<Vec<Test>> {
        let batches = Batches::new(self.key.child(&attempt.to_string()), subject.edition)?;
        let suite = || {
            if self.tests.is_empty() || batches.has_standard_suite() {
                batches.suite()
            } else {
                Ok(self.tests.to_vec())
            }
        };
        let (fresh, suite) = rayon::join(|| fresh(subject, &batches), suite);
        let mut tests = spread(suite?);
        tests.sort_by_key(|test| {
            let place = FIRST.iter().position(|name| test.name.ends_with(name));
            place.unwrap_or(FIRST.len())
        });
        tests.extend(spread(fresh?));
        Ok(tests)
    }
}

/// A language that gets more time than the edition's gets fewer.
fn fresh(subject: Subject, batches: &Batches) -> Result<Vec<Test>> {
    let is_slow = subject.time_limit() > subject.runner.settings.limits.cpu;
    let rounds = 0..if is_slow { 1 } else { ROUNDS };
    let numbers: Vec<usize> = rounds
        .flat_map(|round| FULL_BATCHES.map(|kind| round * batches.kinds() + kind))
        .collect();
    let files = numbers.par_iter().map(|&number| batches.fresh(number));
    Ok(files.collect::<Result<Vec<_>>>()?.concat())
}

/// Evenly, so that every kind of file is among them.
fn spread(tests: Vec<Test>) -> Vec<Test> {
    let step = tests.len().div_ceil(MAX_FILES).max(1);
    tests.into_iter().step_by(step).collect()
}
