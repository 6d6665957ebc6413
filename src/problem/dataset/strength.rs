//! Which faults of the catalogue some tests catch, and which they could.

use rayon::prelude::*;

use super::Test;
use super::fitting::fit;
use crate::Edition;
use tempter_faults::{Fault, Stage};
use tempter_maze::Case;

pub struct Strength {
    pub fault: &'static Fault,
    /// The name of the test by which every variant has failed.
    pub caught_by: Option<String>,
    /// Whether it is caught, or a search found how to catch it within the edition.
    pub applies: bool,
}

impl Strength {
    /// For each fault.
    pub fn of(edition: &Edition, tests: &[Test]) -> Vec<Self> {
        // A case that no contest could use catches nothing.
        let mut usable = Vec::new();
        for test in tests {
            let mut cases = test.cases.clone();
            cases.retain(|case| edition.bounds.allow(case));
            usable.push(Test::unnamed(cases));
        }
        let stages = stages(edition);
        let measure = |fault: &'static Fault| {
            let caught_by = fault
                .caught_by(&usable)
                .map(|index| tests[index].name.clone());
            // The standard suite shows every fault.
            let applies = caught_by.is_some()
                || edition.takes_original_data()
                || stages.iter().any(|stage| stage.catching(fault).is_some());
            Self {
                fault,
                caught_by,
                applies,
            }
        };
        let faults: Vec<&Fault> = tempter_faults::catalogue().collect();
        faults
            .into_par_iter()
            .with_max_len(1)
            .map(measure)
            .collect()
    }

    pub fn survives(&self) -> bool {
        self.applies && self.caught_by.is_none()
    }
}

fn stages(edition: &Edition) -> Vec<Stage> {
    let mut stages = Vec::new();
    for (_, stage) in edition.stages() {
        stages.push(Stage::new(&fit(edition, &stage)));
    }
    stages
}

/// Runs of cases that together catch the fault, and the subtask that they are for.
pub fn catching(
    edition: &Edition,
    fault: &'static Fault,
) -> Option<(Option<usize>, Vec<Vec<Case>>)> {
    let mut searched = edition.stages().into_iter().zip(stages(edition));
    searched.find_map(|((subtask, _), stage)| Some((subtask, stage.catching(fault)?)))
}
