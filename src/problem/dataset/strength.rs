//! Which faults of the catalogue some tests catch, and which they could.

use rayon::prelude::*;

use super::Test;
use super::fitting::fit;
use crate::Edition;
use tempter_faults::cheats::{self, Cheat};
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
    /// For each fault that is not a cheat.
    pub fn of(edition: &Edition, tests: &[Test]) -> Vec<Self> {
        let usable = usable(edition, tests);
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
        let faults: Vec<&Fault> = tempter_faults::catalogue()
            .filter(|fault| !fault.is_cheat())
            .collect();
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

/// How far the tests push one family of cheats.
pub struct CheatStrength {
    pub cheat: Cheat,
    /// The largest limit at which every variant fails, or 0.
    pub caught: u64,
    pub caught_by: Option<String>,
    /// The largest member that a search found how to catch within the edition, or 0.
    pub possible: u64,
}

impl CheatStrength {
    pub fn of(edition: &Edition, tests: &[Test]) -> Vec<Self> {
        let usable = usable(edition, tests);
        let stages = stages(edition);
        let shown: Vec<(Cheat, u64)> = stages.par_iter().flat_map(Stage::members_shown).collect();
        let measure = |cheat: Cheat| {
            let members = shown.iter().filter(|(other, _)| *other == cheat);
            let possible = members.map(|(_, member)| *member).max()?;
            let caught = cheat.caught(&usable, cheat.top(edition.time_limit()));
            Some(Self {
                cheat,
                caught: caught.limit,
                caught_by: caught.by.map(|index| tests[index].name.clone()),
                possible,
            })
        };
        let families = cheats::CHEATS.into_par_iter().with_max_len(1);
        families.filter_map(measure).collect()
    }
}

/// A case that no contest could use catches nothing.
fn usable(edition: &Edition, tests: &[Test]) -> Vec<Test> {
    let within_bounds = |test: &Test| {
        let mut cases = test.cases.clone();
        cases.retain(|case| edition.bounds.allow(case));
        Test::unnamed(cases)
    };
    tests.iter().map(within_bounds).collect()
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

/// The same for the largest member of a family of cheats that the edition can show.
pub fn catching_cheat(edition: &Edition, cheat: Cheat) -> Option<(Option<usize>, Vec<Vec<Case>>)> {
    let member = |stage: &Stage| {
        let mut shown = stage.members_shown().into_iter();
        shown.find_map(|(other, member)| (other == cheat).then_some(member))
    };
    let searched = edition.stages().into_iter().zip(stages(edition));
    let ((subtask, _), stage) = searched.max_by_key(|(_, stage)| member(stage))?;
    let runs: Vec<_> = stage
        .catching_cheat(cheat)
        .into_iter()
        .map(|case| vec![case])
        .collect();
    (!runs.is_empty()).then_some((subtask, runs))
}
