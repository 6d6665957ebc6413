//! How far some data reaches against a cheat.

use super::{Cheat, Gauge, Precision, Reach};
use tempter_maze::solve::{Dog, TreeSize};
use tempter_maze::{Case, Test};

/// Paths in the sample that shows whether a case is worth a closer look.
const GLANCE_WIDTH: usize = 40;
/// By how much an estimate may be too low: a rough one, and a fine one.
const ROUGH_ERROR: u64 = 16;
const FINE_ERROR: u64 = 3;

pub struct Caught {
    /// Up to this limit, every variant fails on some case. 0 if the data catches no member.
    pub limit: u64,
    /// The index of the last test that it takes.
    pub by: Option<usize>,
}

impl Cheat {
    /// It looks no further than `top`.
    pub fn caught(&self, tests: &[Test], top: u64) -> Caught {
        let (mut reach, mut raises) = (Reach::default(), Vec::new());
        // The hard cases come last as a rule, and make it needless to look at most others.
        for (index, test) in tests.iter().enumerate().rev() {
            for (case, _) in test.answered().filter(|(_, yes)| *yes == self.fails_on()) {
                if reach.least() < top
                    && let Some(own) = self.reach_beyond(case, &reach, top)
                {
                    reach = reach.or(&own);
                    raises.push((index, own));
                }
            }
        }
        let limit = reach.least();
        if self.member_below(limit) == 0 {
            return Caught { limit: 0, by: None };
        }
        let mut so_far = Reach::default();
        let by = raises.iter().rev().find(|(_, own)| {
            so_far = so_far.or(own);
            so_far.least() >= limit
        });
        Caught {
            limit,
            by: by.map(|(index, _)| *index),
        }
    }

    /// `None` if estimates show that the case adds nothing to what is `known`.
    fn reach_beyond(&self, case: &Case, known: &Reach, top: u64) -> Option<Reach> {
        let bar = known.least().max(self.least_limit());
        let whole_tree = |case: Case| {
            let tree = TreeSize::new(self.search, case.maze.door());
            tree.sample(Dog::at_start(&case), GLANCE_WIDTH, 0).cells
        };
        let is_large =
            |case| whole_tree(case).saturating_mul(ROUGH_ERROR) >= self.fewest_cells_to_reach(bar);
        if !self.search.searches(case) || !(is_large(*case) || is_large(case.reversed())) {
            return None;
        }
        for (precision, error) in [
            (Precision::Rough, ROUGH_ERROR),
            (Precision::Fine, FINE_ERROR),
        ] {
            if self.counts_cells() {
                let estimate = Gauge::new(*case, precision, bar / ROUGH_ERROR).reach(self, top);
                let mut pairs = estimate.each().iter().zip(known.each());
                if !pairs.any(|(&own, &known)| known < top && own * error >= known.max(bar)) {
                    return None;
                }
            }
        }
        Some(Gauge::new(*case, Precision::Exact, bar).reach(self, top))
    }
}
