//! What a file may cost, for cases that are put into files one at a time.

use super::budget::{Budget, charge};
use tempter_maze::Case;
use tempter_maze::solve::cost::{Cost, ReferenceSolution};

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
            match worst_charge(solution, cases, limit / parts) {
                Some(cells) => load.cells.push(cells),
                None if is_careless(solution) => {
                    load.cells.push(0);
                    load.is_harsh = true;
                }
                None => return None,
            }
        }
        Some(load)
    }

    /// The load of a case from its more expensive end. `None` if that is too much for any solution, even a careless one.
    pub fn load_from_either_end(&self, case: Case) -> Option<Load> {
        let mut load = Load::default();
        for &(solution, limit) in &self.limits {
            let from_start = solution.cost(&[case], limit)?.worst();
            let from_door = solution.cost(&[case.reversed()], limit)?.worst();
            load.cells.push(from_start.max(from_door));
        }
        Some(load)
    }

    /// Whether the cases are fair to every solution that has to pass.
    pub fn allows(&self, cases: &[Case]) -> bool {
        let mut limits = self.limits.iter();
        limits.all(|&(solution, limit)| {
            is_careless(solution) || worst_charge(solution, cases, limit).is_some()
        })
    }

    /// Whether the case costs this solution at most one part in `parts` of a file.
    pub fn allows_for(&self, solution: ReferenceSolution, case: Case, parts: u64) -> bool {
        let mut limits = self.limits().filter(|&(limited, _)| limited == solution);
        limits.all(|(_, limit)| worst_charge(solution, &[case], limit / parts).is_some())
    }

    /// How many copies of the case a file can hold beside the others, and be fair even to careless programs.
    pub fn copies_beside(&self, case: Case, others: &[Case]) -> usize {
        let copies = |&(solution, limit): &(ReferenceSolution, u64)| {
            let room = limit - worst_charge(solution, others, limit)?;
            Some(room / worst_charge(solution, &[case], room)?.max(1))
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
    /// To the intended solution.
    pub fn cells(&self) -> u64 {
        self.cells[0]
    }
}

fn worst_charge(solution: ReferenceSolution, cases: &[Case], limit: u64) -> Option<u64> {
    charge(solution, Cost::default(), cases, limit).map(|cost| cost.worst())
}

fn is_careless(solution: ReferenceSolution) -> bool {
    ReferenceSolution::CARELESS.contains(&solution)
}
