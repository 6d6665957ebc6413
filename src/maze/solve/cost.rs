//! The number of cells that a reference solution program enters, in each of the 24 direction orders.
//!
//! Whether a subtree holds a success does not depend on the order, and nor does the size of a
//! subtree that holds none. So the orders share one tree, in which a failed subtree is counted
//! once and kept as a number, and only the nodes on the way to a success are stored. No node is
//! searched twice. `tests.rs` checks the result against 24 separate runs.

pub use super::reference_solution::ReferenceSolution;
use super::{Dog, TreeSize, frontier};
use crate::{Case, DirectionOrder, Maze, ORDERS};

/// The highest plain cost at which a file is still fair to the intended solution.
pub const FAIR_COST: u64 = 7_000_000;
/// After so many nodes of one case, it pays to ask the reference where a success lies.
const ASK_AFTER: u32 = 300;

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
            if self == Self::Frontier {
                let states = frontier::states(&case.maze);
                spent = Cost(spent.0.map(|earlier| earlier + states));
                if spent.worst() > cap {
                    return None;
                }
                continue;
            }
            // No order can go further than the cheapest has room for.
            let mut tree = Tree::new(self, case, cap.saturating_sub(spent.best()));
            let mut root = Branch::Unknown;
            for (order, spent) in ORDERS.into_iter().zip(&mut spent.0) {
                tree.entered = 0;
                root = tree.replay(root, Dog::at_start(case), order);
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
    maze: Maze,
    size: TreeSize,
    forks: Vec<[Branch; 4]>,
    /// How many nodes have been searched one by one.
    nodes: u32,
    entered: u64,
    cap: u64,
}

impl Tree {
    fn new(solution: ReferenceSolution, case: &Case, cap: u64) -> Self {
        Self {
            solution,
            maze: case.maze,
            size: TreeSize::new(solution, case.maze.door()),
            forks: Vec::new(),
            nodes: 0,
            entered: 0,
            cap,
        }
    }

    /// Enters the dog's cell as the program would, using what `known` holds, and returns what is known then.
    fn replay(&mut self, known: Branch, dog: Dog, order: DirectionOrder) -> Branch {
        if let Branch::Lost(size) = known {
            self.entered += size;
            return known;
        }
        let before = self.entered;
        self.entered += 1;
        if dog.left == 0 && dog.at == self.maze.door() {
            return Branch::Won;
        }

        let mut fork = [Branch::Unknown; 4];
        if let Branch::Leads(index) = known {
            fork = self.forks[index];
        } else if !self.can_win(dog) {
            self.entered += self.size.count(dog, self.cap.saturating_sub(self.entered));
            return Branch::Lost(self.entered - before);
        }

        for direction in order {
            let next = dog.at.step(direction) & dog.free;
            if next.is_empty() || self.entered > self.cap {
                continue;
            }
            let branch = &mut fork[direction.index()];
            *branch = self.replay(*branch, dog.moved_to(next), order);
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
    fn can_win(&mut self, dog: Dog) -> bool {
        if self.solution == ReferenceSolution::SearchesOn {
            return false;
        }
        self.nodes += 1;
        let region = (self.maze.door() & dog.free).flood(dog.free);
        (1..=region.count()).contains(&dog.left)
            && dog.exits().meets(region)
            && self.size.goes_on(dog)
            && (self.nodes < ASK_AFTER || dog.can_arrive(&self.maze))
    }
}
