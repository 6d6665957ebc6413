//! Whether a reference solution is in time on a file, going by counted cells and never by a clock.
//!
//! A count is turned into time at a nominal speed, and a verdict is given only with a fivefold
//! margin either way, so that it holds on any likely machine.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use super::cost::ReferenceSolution;
use crate::{Case, Symmetry};

const MARGIN: u64 = 5;

impl ReferenceSolution {
    /// About what the shipped programs do, built by `gcc -O2`.
    pub fn cells_a_second(self) -> u64 {
        match self {
            Self::Pruned => 3_000_000,
            Self::Frontier => 50_000_000,
            _ => 200_000_000,
        }
    }

    /// Whether it has to pass data that is meant for `intended`. A stronger DFS does, but the frontier DP
    /// pays for a large board even where a DFS is done at once.
    pub fn passes_with(self, intended: Self) -> bool {
        self == intended || (intended..Self::Frontier).contains(&self)
    }

    pub fn cells_in(self, time: Duration) -> u64 {
        self.cells_a_second() / 1000 * time.as_millis() as u64
    }

    /// The most cells at which it is surely within the limit.
    pub fn safe_cost(self, limit: Duration) -> u64 {
        self.cells_in(limit) / MARGIN
    }

    /// The fewest at which it surely is not.
    pub fn hopeless_cost(self, limit: Duration) -> u64 {
        self.cells_in(limit) * MARGIN
    }

    /// Whether these cases, which must all be NO, cost at least `cells`. A NO costs the same in every
    /// order, and so the same however it is turned: each is counted once for all of its turns.
    pub fn always_reaches(self, nos: &[Case], cells: u64) -> bool {
        let mut turns: Vec<(Case, u64)> = Vec::new();
        let mut places = HashMap::new();
        for case in nos {
            let mut known = Symmetry::ALL
                .iter()
                .filter_map(|&symmetry| places.get(&case.turned(symmetry)).copied());
            let place = known.next().unwrap_or(turns.len());
            if place == turns.len() {
                places.insert(*case, place);
                turns.push((*case, 0));
            }
            turns[place].1 += 1;
        }
        turns.sort_by_key(|(_, copies)| Reverse(*copies));

        let mut missing = cells;
        for (case, copies) in turns {
            let Some(cost) = self.cost(&[case], missing.saturating_sub(1) / copies) else {
                return true;
            };
            missing -= cost.best() * copies;
        }
        false
    }
}
