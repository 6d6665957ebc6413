//! The number of cells that a reference solution program enters, in each of the 24 direction orders.
//!
//! Whether a subtree holds a success does not depend on the order, and nor does the size of a
//! subtree that holds none. So the orders share one tree, in which a failed subtree is counted
//! once and kept as a number, and only the nodes on the way to a success are stored. No node is
//! searched twice. `tests.rs` checks the result against 24 separate runs.

pub use super::reference_solution::ReferenceSolution;
use super::reference_solution::passes_flood_fill;
use crate::{Case, Cells, DirectionOrder, ORDERS};

/// The highest plain cost at which a file is still fair to the intended solution.
pub const FAIR_COST: u64 = 2_000_000;

/// The number of cells that the intended solution, a DFS with only parity pruning, enters on these
/// cases in the worst of the 24 direction orders. `None` if that is over `cap`, which bounds the
/// time taken.
pub fn plain_cost(cases: &[Case], cap: u64) -> Option<u64> {
    ReferenceSolution::Plain
        .cost(cases, cap)
        .map(|cost| cost.worst())
}

/// Whether these cases make a file that is fair to the intended solution.
pub fn is_fair(cases: &[Case]) -> bool {
    plain_cost(cases, FAIR_COST).is_some()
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

impl ReferenceSolution {
    /// The cost of the cases together, or `None` as soon as it passes `cap` in some order.
    pub fn cost(self, cases: &[Case], cap: u64) -> Option<Cost> {
        self.cost_after(Cost::default(), cases, cap)
    }

    /// Like [`Self::cost`], for a file that has already cost `spent`.
    pub fn cost_after(self, mut spent: Cost, cases: &[Case], cap: u64) -> Option<Cost> {
        for case in cases.iter().filter(|case| self.searches(case)) {
            // No order can go further than the cheapest has room for.
            let mut tree = Tree::new(self, case, cap.saturating_sub(spent.best()));
            let mut root = Branch::Unknown;
            for (order, spent) in ORDERS.into_iter().zip(&mut spent.0) {
                tree.entered = 0;
                root = tree.replay(
                    root,
                    case.maze.start(),
                    case.maze.free(),
                    case.steps(),
                    order,
                );
                *spent = spent.saturating_add(tree.entered);
                if *spent > cap {
                    return None;
                }
            }
        }
        Some(spent)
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
    solution: ReferenceSolution,
    door: Cells,
    /// For each number of steps left, the cells from which the program searches on.
    onward: [Cells; 65],
    forks: Vec<[Branch; 4]>,
    entered: u64,
    cap: u64,
}

impl Tree {
    fn new(solution: ReferenceSolution, case: &Case, cap: u64) -> Self {
        let door = case.maze.door();
        Self {
            solution,
            door,
            onward: solution.onward(door),
            forks: Vec::new(),
            entered: 0,
            cap,
        }
    }

    /// Enters `at` as the program would, using what `known` holds, and returns what is known then.
    fn replay(
        &mut self,
        known: Branch,
        at: Cells,
        free: Cells,
        left: u32,
        order: DirectionOrder,
    ) -> Branch {
        if let Branch::Lost(size) = known {
            self.entered += size;
            return known;
        }
        let before = self.entered;
        self.entered += 1;
        if left == 0 && at == self.door {
            return Branch::Won;
        }

        let mut fork = [Branch::Unknown; 4];
        if let Branch::Leads(index) = known {
            fork = self.forks[index];
        } else if !self.can_win(at, free, left) {
            // No path has 64 steps, so that is as good as no limit.
            let has_depth_stop = self.solution != ReferenceSolution::NoDepthStop;
            let left = if has_depth_stop { left.min(64) } else { 64 };
            self.entered += self.count_from(at, free, left);
            return Branch::Lost(self.entered - before);
        }

        for direction in order {
            let next = at.step(direction) & free;
            if next.is_empty() || self.entered > self.cap {
                continue;
            }
            let branch = &mut fork[direction.index()];
            *branch = self.replay(*branch, next, free ^ next, left - 1, order);
            if !matches!(branch, Branch::Lost(_)) {
                return self.store(known, fork);
            }
        }
        Branch::Lost(self.entered - before)
    }

    /// Keeps the branches of a node that leads to a success.
    fn store(&mut self, known: Branch, fork: [Branch; 4]) -> Branch {
        if let Branch::Leads(index) = known {
            self.forks[index] = fork;
            return known;
        }
        self.forks.push(fork);
        Branch::Leads(self.forks.len() - 1)
    }

    /// `false` only where no success lies below that would end the search, so that the order no
    /// longer matters.
    fn can_win(&self, at: Cells, free: Cells, left: u32) -> bool {
        if self.solution == ReferenceSolution::SearchesOn {
            return false;
        }
        let region = (self.door & free).flood(free);
        left > 0
            && region.count() >= left
            && at.around().meets(region)
            && self.goes_on(at, free, left)
    }

    fn goes_on(&self, at: Cells, free: Cells, left: u32) -> bool {
        at.meets(self.onward[left as usize])
            && (self.solution != ReferenceSolution::Pruned
                || passes_flood_fill(at, free, self.door, left))
    }

    /// The cells entered after `at` where the order does not matter, or any number past the cap.
    fn count_from(&self, at: Cells, free: Cells, left: u32) -> u64 {
        if !self.goes_on(at, free, left) {
            return 0;
        }
        if self.solution != ReferenceSolution::Pruned {
            return self.below(at, free, left as usize);
        }
        let mut cells = 0;
        for next in at.around() & free {
            cells += 1 + self.count_from(next, free ^ next, left - 1);
            if cells > self.cap {
                break;
            }
        }
        cells
    }

    /// The same, tuned for the reference solutions that enter billions of cells. They go on from `at`.
    fn below(&self, mut at: Cells, mut free: Cells, mut left: usize) -> u64 {
        let mut cells = 0;
        loop {
            let moves = at.around() & free;
            left -= 1;
            cells += u64::from(moves.count());
            let mut going = moves & self.onward[left];
            // All moves but the last recurse, and the last carries on in the outer loop.
            loop {
                if going.is_empty() || cells > self.cap {
                    return cells;
                }
                at = going.first();
                going ^= at;
                if going.is_empty() {
                    break;
                }
                cells += self.below(at, free ^ at, left);
            }
            free ^= at;
        }
    }
}
