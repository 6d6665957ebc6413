//! The bounds and the cost limits within which cases are looked for.

use std::sync::OnceLock;

use tempter_generators::{Fairness, Fit, longest_searches};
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
}
