//! The bounds and the cost limits within which cases are looked for.

use std::sync::OnceLock;

use super::aim::Aim;
use super::witness::{Witnesses, witnesses};
use crate::Fault;
use tempter_generators::{Fairness, Fit, Key, longest_searches};
use tempter_maze::{Bounds, Case};

/// A subtask, or a problem that has none.
pub struct Stage {
    pub(super) bounds: Bounds,
    pub(super) fairness: Fairness,
    /// For NO, and for YES.
    longest: [OnceLock<Vec<Case>>; 2],
}

impl Stage {
    pub fn new(fit: &Fit) -> Self {
        Self {
            bounds: fit.bounds,
            fairness: fit.fairness(),
            longest: Default::default(),
        }
    }

    pub(super) fn longest_searches(&self, answer: bool) -> &[Case] {
        self.longest[usize::from(answer)]
            .get_or_init(|| longest_searches(self.bounds, &self.fairness, answer))
    }

    /// The search that decides whether an aim can be met. It depends on no seed, so `build` and `audit`
    /// always agree.
    pub(super) fn last_search(&self, aim: Aim) -> Witnesses {
        witnesses(self, aim, Key::new(0).child("last search"), true)
    }

    /// Runs of cases that together catch every variant of the fault. Each is fair, and fits in a file.
    /// `None` if the search finds none for some variant.
    pub fn catching(&self, fault: &'static Fault) -> Option<Vec<Vec<Case>>> {
        if !fault.needs.are_met_within(&self.bounds) {
            return None;
        }
        let found = self.last_search(Aim::Catch(fault));
        let mut missing = Aim::Catch(fault).all();
        let mut runs = Vec::new();
        while missing != 0 {
            let best = found
                .pieces
                .iter()
                .max_by_key(|piece| (piece.variants & missing).count_ones())?;
            if best.variants & missing == 0 {
                return None;
            }
            missing &= !best.variants;
            runs.push(best.test.cases.clone());
        }
        Some(runs)
    }
}
