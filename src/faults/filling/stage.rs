//! The bounds and the cost limits within which cases are looked for.

use std::sync::OnceLock;

use super::climb::Target;
use super::hardest::HardCase;
use crate::cheats::{CHEATS, Cheat};
use tempter_generators::{Fairness, Fit};
use tempter_maze::Bounds;
use tempter_maze::solve::cost::ReferenceSolution;

/// A subtask, or a problem that has none.
pub struct Stage {
    pub(super) fit: Fit,
    pub(super) bounds: Bounds,
    pub(super) fairness: Fairness,
    /// The cheats that its data is to catch.
    pub(super) targets: Vec<Target>,
    /// What the climb without a seed finds for each target.
    pub(super) champions: [OnceLock<Option<HardCase>>; CHEATS.len()],
}

impl Stage {
    pub fn new(fit: &Fit) -> Self {
        let fairness = fit.fairness();
        // Nobody cheats with a stronger search than the one that is intended.
        let strongest = fit.intended.max(ReferenceSolution::Textbook);
        let cheats = CHEATS.into_iter().filter(|cheat| cheat.search <= strongest);
        let target = |cheat| Target {
            cheat,
            top: top(&cheat, fit, &fairness),
        };
        Self {
            fit: *fit,
            bounds: fit.bounds,
            targets: cheats.map(target).collect(),
            fairness,
            champions: Default::default(),
        }
    }

    pub fn cheats(&self) -> impl Iterator<Item = Cheat> {
        self.targets.iter().map(|target| target.cheat)
    }
}

/// A search is not pushed past the limit of a weaker one that has to pass. In a fixed order it could not be,
/// and in another order that would be unfair to a right program.
fn top(cheat: &Cheat, fit: &Fit, fairness: &Fairness) -> u64 {
    let mut top = cheat.top(fit.time_limit);
    for (solution, limit) in fairness.limits() {
        if solution <= cheat.search && cheat.counts_cells() {
            top = top.min(cheat.member_below(limit));
        }
    }
    top
}
