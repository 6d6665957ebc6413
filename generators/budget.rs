//! Limits on what a file may cost some reference solutions, and how they are shared among its parts.

use tempter_maze::Case;
use tempter_maze::solve::cost::{Cost, ReferenceSolution};

#[derive(Clone)]
pub struct Budget {
    /// What to call it in a message.
    pub name: &'static str,
    /// Each of them is held to the limit.
    pub solutions: Vec<ReferenceSolution>,
    pub limit: u64,
    /// For each part of the file. Parts without one share equally what the others leave.
    pub shares: Vec<Option<u64>>,
}

/// What a file that has cost `spent` is charged with these cases in it. `None` if that is over `limit`.
///
/// A flood fill may end a search at once from one end, and hardly shorten it from the other. A right program may
/// start at either, so `pruned` is charged for the worse.
pub fn charge(
    solution: ReferenceSolution,
    spent: Cost,
    cases: &[Case],
    limit: u64,
) -> Option<Cost> {
    let from_start = solution.cost_after(spent, cases, limit)?;
    if solution != ReferenceSolution::Pruned {
        return Some(from_start);
    }
    let reversed: Vec<Case> = cases.iter().map(Case::reversed).collect();
    let from_door = solution.cost_after(spent, &reversed, limit)?;
    Some(Cost(std::array::from_fn(|order| {
        from_start.0[order].max(from_door.0[order])
    })))
}

/// One reference solution's count over a file.
#[derive(Clone)]
struct Meter {
    budget: usize,
    solution: ReferenceSolution,
    spent: Cost,
    /// The count before the current part.
    opening: u64,
    /// What that part may add.
    share: u64,
}

#[derive(Clone)]
pub struct Meters<'a> {
    budgets: &'a [Budget],
    meters: Vec<Meter>,
    /// The budget that last turned cases down.
    pub last_exceeded: Option<&'static str>,
    /// The cells counted for the cases that the current part has turned down.
    pub wasted: u64,
}

impl<'a> Meters<'a> {
    pub fn new(budgets: &'a [Budget]) -> Self {
        let mut meters = Vec::new();
        for (index, budget) in budgets.iter().enumerate() {
            for &solution in &budget.solutions {
                meters.push(Meter {
                    budget: index,
                    solution,
                    spent: Cost::default(),
                    opening: 0,
                    share: 0,
                });
            }
        }
        Self {
            budgets,
            meters,
            last_exceeded: None,
            wasted: 0,
        }
    }

    pub fn begin_part(&mut self, part: usize) {
        self.last_exceeded = None;
        self.wasted = 0;
        for meter in &mut self.meters {
            let budget = &self.budgets[meter.budget];
            let rest = &budget.shares[part..];
            let claimed: u64 = rest.iter().flatten().sum();
            let sharers = rest.iter().filter(|share| share.is_none()).count() as u64;
            meter.opening = meter.spent.worst();
            meter.share =
                rest[0].unwrap_or_else(|| (budget.limit - meter.opening - claimed) / sharers);
        }
    }

    /// Counts the cases, unless they are too expensive for a part of which `done` in `whole` is then done.
    ///
    /// A share is released evenly, so early cases cannot starve later ones, and what cheap cases
    /// save goes to expensive ones.
    pub fn try_to_add(&mut self, cases: &[Case], done: usize, whole: usize) -> bool {
        let mut costs = Vec::new();
        for meter in &self.meters {
            let released = u128::from(meter.share) * done as u128 / whole as u128;
            let allowed = meter.opening + released as u64;
            let Some(cost) = charge(meter.solution, meter.spent, cases, allowed) else {
                self.last_exceeded = Some(self.budgets[meter.budget].name);
                self.wasted = self
                    .wasted
                    .saturating_add(allowed.saturating_sub(meter.spent.best()));
                return false;
            };
            costs.push(cost);
        }
        for (meter, cost) in self.meters.iter_mut().zip(costs) {
            meter.spent = cost;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ReferenceSolution::{Plain, Pruned};

    #[test]
    fn only_the_flood_fill_is_charged_for_both_ends() {
        let forward = tempter_maze::shorthand("4 4 12 S.../XX../..../.D..");
        let backward = vec![forward[0].reversed()];
        for (solution, is_symmetric) in [(Plain, false), (Pruned, true)] {
            let counted = |cases| solution.cost(cases, u64::MAX).unwrap().worst();
            let charged =
                |cases, limit| charge(solution, Cost::default(), cases, limit).map(|it| it.worst());
            let worse = counted(&forward).max(counted(&backward));
            assert_ne!(counted(&forward), counted(&backward));
            for cases in [&forward, &backward] {
                let expected = if is_symmetric { worse } else { counted(cases) };
                assert_eq!(charged(cases, expected), Some(expected), "{solution}");
                assert_eq!(charged(cases, expected - 1), None, "{solution}");
            }
        }
    }
}
