//! The number of cells that a yardstick program enters, in each of the 24 direction orders.
//!
//! Whether a subtree holds a success does not depend on the order, and nor does the size of a
//! subtree that holds none. So the orders share one tree, in which a failed subtree is counted
//! once and kept as a number, and only the nodes on the way to a success are stored. No node is
//! searched twice. `tests.rs` checks the result against 24 separate runs.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use crate::maze::Case;
use crate::maze::bits::{self, Cells, ORDERS, Order};

/// The number of cells that the intended solution, a DFS with only the parity cut, enters on these
/// cases in the worst of the 24 direction orders. `None` if that is over `cap`, which bounds the
/// time taken.
pub fn plain_cost(cases: &[Case], cap: u64) -> Option<u64> {
    Yardstick::Plain.cost(cases, cap).map(|cost| cost.worst())
}

/// The programs against which data is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yardstick {
    /// Cuts on parity only, and walks on through an early door.
    Plain,
    /// Cuts on parity, Manhattan distance, an early door and the number of open cells.
    Textbook,
    /// The textbook's cuts without parity.
    NoParity,
}

/// Cells entered, for each of [`ORDERS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost(pub [u64; 24]);

impl Cost {
    pub fn worst(&self) -> u64 {
        self.0.into_iter().max().unwrap_or(0)
    }

    pub fn best(&self) -> u64 {
        self.0.into_iter().min().unwrap_or(0)
    }
}

impl Yardstick {
    /// The cost of the cases together, or `None` as soon as it passes `cap` in some order.
    pub fn cost(self, cases: &[Case], cap: u64) -> Option<Cost> {
        self.cost_after(Cost::default(), cases, cap)
    }

    /// Like [`Self::cost`], for a file that has already cost `spent`.
    pub fn cost_after(self, mut spent: Cost, cases: &[Case], cap: u64) -> Option<Cost> {
        for case in cases.iter().filter(|case| self.searches(case)) {
            let mut tree = Tree::new(self, case);
            let start = case.maze.start();
            let mut root = Branch::Unknown;
            for (order, spent) in ORDERS.into_iter().zip(&mut spent.0) {
                (tree.entered, tree.cap) = (*spent, cap);
                root = tree.replay(root, start, case.maze.open() ^ start, case.steps(), order);
                *spent = tree.entered;
                if *spent > cap {
                    return None;
                }
            }
        }
        Some(spent)
    }

    /// Whether these cases, which must all be NO, cost more than `cells`. A NO costs the same in
    /// every order, so they can be counted in parallel.
    pub fn always_exceeds(self, nos: &[Case], cells: u64) -> bool {
        let total = AtomicU64::new(0);
        nos.par_iter().any(|case| {
            self.cost(&[*case], cells)
                .is_none_or(|cost| total.fetch_add(cost.best(), Relaxed) + cost.best() > cells)
        })
    }

    /// Whether the program gets as far as searching.
    fn searches(self, case: &Case) -> bool {
        let enough_cells = case.steps() < case.maze.open_count();
        match self {
            Self::Plain => case.has_right_parity(),
            Self::Textbook => case.has_right_parity() && enough_cells,
            Self::NoParity => enough_cells,
        }
    }
}

/// What is known about the subtree below one step.
#[derive(Clone, Copy)]
enum Branch {
    Unknown,
    /// No success in so many cells.
    Lost(u64),
    /// The door, at second T.
    Won,
    /// A success lies below; the index of its four branches.
    Leads(usize),
}

struct Tree {
    door: Cells,
    /// For each number of steps left, the cells from which the program searches on.
    onward: [Cells; 65],
    forks: Vec<[Branch; 4]>,
    entered: u64,
    cap: u64,
}

impl Tree {
    fn new(yardstick: Yardstick, case: &Case) -> Self {
        let door = case.maze.door();
        let mut onward = [0; 65];
        let mut within = door;
        for cells in &mut onward[1..] {
            *cells = match yardstick {
                Yardstick::Plain => Cells::MAX,
                Yardstick::Textbook | Yardstick::NoParity => {
                    within |= bits::around(within);
                    within ^ door
                }
            };
        }
        Self {
            door,
            onward,
            forks: Vec::new(),
            entered: 0,
            cap: 0,
        }
    }

    /// Enters `at` as the program would, using what `known` holds, and returns what is known then.
    fn replay(&mut self, known: Branch, at: Cells, free: Cells, left: u32, order: Order) -> Branch {
        let before = self.entered;
        let mut fork = match known {
            Branch::Lost(size) => {
                self.entered += size;
                return known;
            }
            Branch::Leads(index) => self.forks[index],
            _ if left == 0 && at == self.door => {
                self.entered += 1;
                return Branch::Won;
            }
            _ if !self.can_win(at, free, left) => {
                self.count(at, free, left.min(64) as usize);
                return Branch::Lost(self.entered - before);
            }
            _ => [Branch::Unknown; 4],
        };
        self.entered += 1;
        for direction in order.map(usize::from) {
            let next = bits::steps(at)[direction] & free;
            if next == 0 || self.entered > self.cap {
                continue;
            }
            fork[direction] = self.replay(fork[direction], next, free ^ next, left - 1, order);
            if matches!(fork[direction], Branch::Lost(_)) {
                continue;
            }
            if let Branch::Leads(index) = known {
                self.forks[index] = fork;
                return known;
            }
            self.forks.push(fork);
            return Branch::Leads(self.forks.len() - 1);
        }
        Branch::Lost(self.entered - before)
    }

    /// `false` only where there is no success below, so that the order no longer matters.
    fn can_win(&self, at: Cells, free: Cells, left: u32) -> bool {
        let region = bits::flood(self.door & free, free);
        left > 0
            && region.count_ones() >= left
            && bits::around(at) & region != 0
            && at & self.onward[left as usize] != 0
    }

    /// Counts a subtree that holds no success.
    fn count(&mut self, at: Cells, free: Cells, left: usize) {
        self.entered += 1;
        if at & self.onward[left] != 0 {
            self.entered += self.below(at, free, left);
        }
    }

    /// The cells entered after `at`, or any number that passes the cap.
    fn below(&self, mut at: Cells, mut free: Cells, mut left: usize) -> u64 {
        let mut cells = 0;
        loop {
            let moves = bits::around(at) & free;
            left -= 1;
            let mut going = moves & self.onward[left];
            cells += u64::from(moves.count_ones());
            // All moves but the last recurse, and the last carries on in this loop.
            loop {
                if going == 0 || cells > self.cap {
                    return cells;
                }
                at = going & going.wrapping_neg();
                going ^= at;
                if going == 0 {
                    break;
                }
                cells += self.below(at, free ^ at, left);
            }
            free ^= at;
        }
    }
}
