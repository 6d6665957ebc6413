//! The small files on which a failing program is watched.

use rayon::prelude::*;

use crate::stress::{Run, Subject, own_files};
use tempter_generators::{EXPLAIN_PROBES, Key, make_file};
use tempter_plumbing::error::Result;
use tempter_problem::Edition;
use tempter_problem::dataset::Test;

/// An edition with few cases to a file would have hundreds.
const MAX_FILES: usize = 60;

/// The cheapest first. None is empty.
pub fn probes(edition: &Edition) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    for plan in own_files(EXPLAIN_PROBES, edition)? {
        let file = make_file(&plan, Key::new(0).child(&plan.name))?;
        tests.extend(edition.tests(&file.cases).into_iter().map(|test| Test {
            name: plan.name.clone(),
            ..test
        }));
    }
    tests.truncate(MAX_FILES);
    Ok(tests)
}

pub fn run_probes(subject: Subject) -> Result<Vec<Run>> {
    let run = |test| subject.run_test(test, subject.program.short_limits());
    probes(subject.edition)?.into_par_iter().map(run).collect()
}
