//! Measures a dataset: what it catches, what it covers, and what is wrong with it.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use rayon::prelude::*;

use super::{Fault, catalogue};
use crate::dataset::{self, Source, Test};
use crate::generators::Scope;
use crate::maze::{self, Case, limits};
use crate::plumbing::error::{Error, Result};
use crate::solve::cost::plain_cost;

/// Counting stops here, at fifty times the fair cost, to keep an audit to seconds.
pub const COST_CAP: u64 = 50 * limits::FAIR_COST;

pub struct Audit {
    /// Each with the index of the test by which it is caught.
    pub faults: Vec<(&'static Fault, Option<usize>)>,
    /// The files that could be read.
    pub tests: Vec<Test>,
    /// For each test; `None` over [`COST_CAP`].
    pub plain_costs: Vec<Option<u64>>,
    /// Each file that a contest may not ship, and why.
    pub invalid: Vec<(String, String)>,
    /// Each answer file that the reference does not bear out, and where.
    pub wrong_answers: Vec<(String, String)>,
    pub notes: Vec<String>,
}

pub fn audit(data: &Path) -> Result<Audit> {
    let (sources, notes) = dataset::gather(data)?;
    let (mut tests, mut invalid, mut wrong_answers) = (Vec::new(), Vec::new(), Vec::new());
    for source @ Source { name, input, .. } in &sources {
        match dataset::load_one(source) {
            Ok((test, wrong)) => {
                invalid.extend(
                    maze::validate(test.raw(), &input.label)
                        .err()
                        .map(|error| (name.clone(), error.to_string())),
                );
                wrong_answers.extend(wrong.map(|wrong| (name.clone(), wrong.to_string())));
                tests.push(test);
            }
            Err(Error::Read(error)) => invalid.push((name.clone(), error.to_string())),
            Err(error) => return Err(error),
        }
    }
    // A case that no contest could use catches nothing.
    let usable = |test: &Test| {
        Test::unnamed(
            test.cases
                .iter()
                .copied()
                .filter(Case::is_within_limits)
                .collect(),
        )
    };
    let usable: Vec<_> = tests.iter().map(usable).collect();
    let faults: Vec<_> = catalogue().collect();
    let (faults, plain_costs) = rayon::join(
        || {
            faults
                .into_par_iter()
                .with_max_len(1)
                .map(|fault| (fault, fault.caught_by(&usable)))
                .collect()
        },
        || {
            tests
                .par_iter()
                .with_max_len(1)
                .map(|test| plain_cost(&test.cases, COST_CAP))
                .collect()
        },
    );
    Ok(Audit {
        faults,
        tests,
        plain_costs,
        invalid,
        wrong_answers,
        notes,
    })
}

impl Audit {
    pub fn survivors(&self) -> impl Iterator<Item = &Fault> {
        self.faults
            .iter()
            .filter(|(_, by)| by.is_none())
            .map(|(fault, _)| *fault)
    }

    pub fn is_clean(&self) -> bool {
        self.survivors().next().is_none()
            && self.invalid.is_empty()
            && self.wrong_answers.is_empty()
    }

    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.tests.iter().flat_map(|test| &test.cases)
    }

    pub fn yes(&self) -> usize {
        self.tests.iter().map(Test::yes).sum()
    }

    /// NOs that parity, Manhattan distance or the number of open cells settles.
    pub fn trivial_nos(&self) -> usize {
        self.cases().filter(|case| case.is_trivial_no()).count()
    }

    pub fn unused_sizes(&self) -> Vec<(u32, u32)> {
        let used: HashSet<_> = self
            .cases()
            .map(|case| (case.maze.rows(), case.maze.cols()))
            .collect();
        Scope::CONTEST
            .shapes()
            .filter(|size| !used.contains(size))
            .collect()
    }

    pub fn unused_times(&self) -> Vec<u64> {
        let used: HashSet<_> = self.cases().map(Case::time).collect();
        limits::TIME.filter(|time| !used.contains(time)).collect()
    }

    /// Cases that repeat an earlier one, in any file.
    pub fn duplicate_cases(&self) -> usize {
        self.cases().count() - self.cases().collect::<HashSet<_>>().len()
    }

    /// Each file that repeats an earlier one, and that one.
    pub fn duplicate_files(&self) -> Vec<(&str, &str)> {
        let mut first = HashMap::new();
        let pairs = self.tests.iter().map(|test| {
            (
                &*test.name,
                *first.entry(&test.input).or_insert(&*test.name),
            )
        });
        pairs.filter(|(name, first)| name != first).collect()
    }
}
