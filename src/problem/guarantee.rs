//! What the data promises beyond its bounds, where the intended solution cannot pass every valid input.

use crate::{Edition, Subtask};
use tempter_maze::solve::cost::{FAIR_COST, ReferenceSolution};
use tempter_maze::solve::{Dog, TreeSize, frontier};
use tempter_maze::{Bounds, Cells, Maze};

/// Enough for an estimate that is good to a fifth.
const SAMPLE_WIDTH: usize = 2_000;

/// No test costs `solution` more than `cells`, in any direction order.
#[derive(Debug, PartialEq)]
pub struct Guarantee {
    pub solution: ReferenceSolution,
    pub cells: u64,
}

impl Guarantee {
    /// `None` if nothing is known of the data, or if the bounds alone are enough.
    pub fn of(edition: &Edition, stage: &Subtask) -> Option<Self> {
        let safe = |solution: ReferenceSolution| solution.safe_cost(edition.time_limit());
        let (solution, cells) = match stage.goal.intended {
            // `build` proves this with the ladder.
            Some(intended) => (intended, safe(intended)),
            None if edition.is_fair => (ReferenceSolution::Plain, FAIR_COST),
            None => return None,
        };
        let worst_file =
            worst_case(solution, &stage.bounds).saturating_mul(stage.bounds.max_cases as u64);
        (worst_file > safe(solution)).then_some(Self { solution, cells })
    }
}

/// About the most that one valid case can cost.
fn worst_case(solution: ReferenceSolution, bounds: &Bounds) -> u64 {
    let size = bounds.largest();
    let first_row = Cells::rectangle(1, size.cols);
    if solution == ReferenceSolution::Frontier {
        // Walls only take states away, and there are most once both ends have been passed.
        let doors = |start: Cells| first_row.into_iter().filter(move |&door| door > start);
        let ends = first_row
            .into_iter()
            .flat_map(|start| doors(start).map(move |door| (start, door)));
        let mazes = ends.filter_map(|(start, door)| Maze::new(size, Cells::ALL, start, door));
        return mazes.map(|maze| frontier::states(&maze)).max().unwrap_or(0);
    }
    // No DFS enters more cells than there are paths.
    let paths = TreeSize::new(ReferenceSolution::Plain, Cells::NONE);
    let from = |at: Cells| Dog {
        at,
        free: size.cells().without(at),
        left: bounds.time.high() as u32,
    };
    let starts = [first_row.first(), Cells::at(size.rows / 2, size.cols / 2)];
    let estimates = starts.map(|start| paths.sample(from(start), SAMPLE_WIDTH, 0).cells);
    estimates.into_iter().max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use tempter_maze::Span;

    use super::*;

    #[test]
    fn only_a_solution_that_some_valid_input_defeats_needs_a_guarantee() {
        use ReferenceSolution::*;
        for (intended, side, max_cases, cells) in [
            (Some(NoParity), 4, 2000, None),
            (Some(Plain), 6, 1, None),
            (Some(Plain), 6, 200, Some(80_000_000)),
            (Some(Pruned), 8, 1, Some(1_200_000)),
            (Some(Frontier), 8, 200, None),
            (Some(Frontier), 8, 2000, Some(20_000_000)),
            (None, 6, 2000, None),
        ] {
            let mut edition = Edition {
                stated_time_limit: Some(Duration::from_secs(2)),
                ..Edition::default()
            };
            edition.goal.intended = intended;
            edition.bounds.rows = Span::new(2, side);
            edition.bounds.cols = Span::new(2, side);
            edition.bounds.max_cases = max_cases;
            let guarantee = Guarantee::of(&edition, &edition.stage(None));
            assert_eq!(
                guarantee.map(|it| it.cells),
                cells,
                "{intended:?} {side} {max_cases}"
            );
        }
    }
}
