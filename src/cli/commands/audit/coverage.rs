//! What a dataset holds, leaves out and repeats.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use tempter_maze::{Bounds, Case, Size};
use tempter_problem::dataset::Test;

#[derive(Serialize)]
pub struct DataCoverage {
    pub cases: usize,
    /// Those outside the contest's limits, on which no fault is run.
    pub cases_outside_limits: usize,
    pub yes_share: f64,
    /// Of the NOs, those that parity, Manhattan distance or the number of open cells settles.
    pub trivial_no_share: f64,
    pub unused_sizes: Vec<Size>,
    pub unused_times: Vec<u64>,
    /// Cases that repeat an earlier one, in any file.
    pub duplicate_cases: usize,
    /// Each file that repeats an earlier one, and that one.
    pub duplicate_files: Vec<[String; 2]>,
}

impl DataCoverage {
    pub fn of(tests: &[Test], bounds: &Bounds) -> Self {
        let cases: Vec<&Case> = tests.iter().flat_map(|test| &test.cases).collect();
        let yes = tests.iter().map(Test::yes).sum();
        let trivial_nos = cases.iter().filter(|case| case.is_trivial_no()).count();
        let distinct: HashSet<&Case> = cases.iter().copied().collect();
        let sizes: HashSet<Size> = cases.iter().map(|case| case.maze.size()).collect();
        let times: HashSet<u64> = cases.iter().map(|case| case.time).collect();
        Self {
            cases: cases.len(),
            cases_outside_limits: cases.iter().filter(|case| !bounds.allow(case)).count(),
            yes_share: share(yes, cases.len()),
            trivial_no_share: share(trivial_nos, cases.len() - yes),
            unused_sizes: bounds
                .sizes()
                .into_iter()
                .filter(|size| !sizes.contains(size))
                .collect(),
            unused_times: bounds
                .time
                .values()
                .filter(|time| !times.contains(time))
                .collect(),
            duplicate_cases: cases.len() - distinct.len(),
            duplicate_files: duplicate_files(tests),
        }
    }
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn duplicate_files(tests: &[Test]) -> Vec<[String; 2]> {
    let mut first_with = HashMap::new();
    let mut duplicates = Vec::new();
    for test in tests {
        let first = *first_with.entry(&test.input).or_insert(&test.name);
        if *first != test.name {
            duplicates.push([test.name.clone(), first.clone()]);
        }
    }
    duplicates
}
