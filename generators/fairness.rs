//! What a file may cost, for cases that are put into files one at a time.

use super::Budget;
use tempter_maze::Case;
use tempter_maze::solve::cost::ReferenceSolution;

pub struct Fairness {
    /// Each reference solution, and the most cells that it may enter on one file.
    limits: Vec<(ReferenceSolution, u64)>,
}

/// The cells that some cases cost each reference solution, in its worst direction order.
#[derive(Clone, Default)]
pub struct Load {
    cells: Vec<u64>,
    /// Whether they cost a careless program too much. Such cases are used only where no others will do.
    pub is_harsh: bool,
}

impl Fairness {
    pub fn new(budgets: &[Budget]) -> Self {
        let mut limits = Vec::new();
        for budget in budgets {
            limits.extend(
                budget
                    .solutions
                    .iter()
                    .map(|&solution| (solution, budget.limit)),
            );
        }
        Self { limits }
    }

    pub fn limits(&self) -> impl Iterator<Item = (ReferenceSolution, u64)> {
        self.limits.iter().copied()
    }

    /// `None` if the cases cost a solution that has to pass more than one part in `parts` of a file.
    pub fn load(&self, cases: &[Case], parts: u64) -> Option<Load> {
        let mut load = Load::default();
        for &(solution, limit) in &self.limits {
            match solution.cost(cases, limit / parts) {
                Some(cost) => load.cells.push(cost.worst()),
                None if is_careless(solution) => {
                    load.cells.push(0);
                    load.is_harsh = true;
                }
                None => return None,
            }
        }
        Some(load)
    }

    /// Whether the cases are fair to every solution that has to pass.
    pub fn allows(&self, cases: &[Case]) -> bool {
        let mut limits = self.limits.iter();
        limits.all(|&(solution, limit)| {
            is_careless(solution) || solution.cost(cases, limit).is_some()
        })
    }

    /// How many copies of the case a file can hold beside the others, and be fair even to careless programs.
    pub fn copies_beside(&self, case: Case, others: &[Case]) -> usize {
        let copies = |&(solution, limit): &(ReferenceSolution, u64)| {
            let room = limit - solution.cost(others, limit)?.worst();
            Some(room / solution.cost(&[case], room)?.worst().max(1))
        };
        let fewest = self.limits.iter().map(copies).min().flatten();
        fewest.unwrap_or(0) as usize
    }

    /// The load of a file with more cases, unless that is too much.
    pub fn sum(&self, file: &Load, more: &Load) -> Option<Load> {
        if more.is_harsh && !file.is_harsh {
            return None;
        }
        let mut sum = file.clone();
        for (index, &(solution, limit)) in self.limits.iter().enumerate() {
            sum.cells[index] += more.cells[index];
            if sum.cells[index] > limit && !(file.is_harsh && is_careless(solution)) {
                return None;
            }
        }
        Some(sum)
    }
}

impl Load {
    /// The greater of the two, for each solution.
    pub fn or(mut self, other: &Self) -> Self {
        for (own, &other) in self.cells.iter_mut().zip(&other.cells) {
            *own = other.max(*own);
        }
        self.is_harsh |= other.is_harsh;
        self
    }

    /// To the intended solution.
    pub fn cells(&self) -> u64 {
        self.cells[0]
    }
}

fn is_careless(solution: ReferenceSolution) -> bool {
    ReferenceSolution::CARELESS.contains(&solution)
}
