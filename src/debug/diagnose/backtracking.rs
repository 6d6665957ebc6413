//! Recognises a search that never takes a mark back, whether it keeps its cells in a queue or on a stack.

use std::collections::BTreeMap;

use super::harness::Builder;
use super::roles::Roles;
use super::search::{Cell, cell_of, distance, is_open, on_board};
use super::trace::{Trace, Tracer};
use super::visits::visits;
use tempter_maze::{Case, shorthand};
use tempter_plumbing::error::Result;
use tempter_problem::dataset::Test;

/// A NO that no simple pruning sees, and that has many paths to most cells, from either end. Its rim is walls.
const MANY_WAYS: &str = "6 6 12 XXXXXX/XS...X/X....X/X..X.X/XX.XDX/XXXXXX";
/// A cell that is marked only when it is taken out may be put in by each of its neighbours.
const MOST_VISITS: usize = 4;
/// With more after that search, the real one may come then.
const MAX_EVENTS_AFTER: usize = 60;

/// The order in which such a search visits the cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OneWay {
    NearestFirst,
    Other,
}

/// `None` if it may take a mark back.
pub fn one_way(
    tracer: &Tracer,
    builder: Builder,
    roles: &Roles,
    test_of: &dyn Fn(&[Case]) -> Test,
) -> Result<Option<OneWay>> {
    let Some((search, routine)) = roles
        .search
        .and_then(|it| Some((it, tracer.source.node(it.routine)?)))
    else {
        return Ok(None);
    };
    if !routine.is_loop() {
        return Ok(None);
    }
    let cells_visited = |case: &Case, trace: &Trace| {
        let visits = visits(routine, &trace.events);
        let events_after = trace.events.len() - visits.last()?.events.last()?;
        let cells = visits
            .iter()
            .filter_map(|visit| search.cell(visit, case))
            .filter(|&cell| is_open(case, cell));
        (trace.answer.is_some() && events_after <= MAX_EVENTS_AFTER).then(|| Vec::from_iter(cells))
    };
    let case = shorthand(MANY_WAYS)[0];
    let cells = cells_visited(&case, &tracer.trace(builder, &test_of(&[case]))?);
    Ok(cells.and_then(|cells| order_of(&cells, &search.facing(&case))))
}

/// A search that walks back, as one with a stack of frames does, only has to unmark there, and does not count.
fn order_of(cells: &[Cell], case: &Case) -> Option<OneWay> {
    let mut counts = BTreeMap::new();
    for cell in cells {
        *counts.entry(cell).or_insert(0) += 1;
    }
    let (start, open) = (case.maze.start(), case.maze.open());
    let jumps = cells.windows(2).any(|pair| distance(pair[0], pair[1]) > 1);
    if !jumps || counts.len() <= open.count() as usize * 2 / 3 {
        return None;
    }
    // A queue of whole paths comes back to a near cell by a longer way.
    if cells.is_sorted_by_key(|&cell| start.distance(on_board(case, cell)?, open)) {
        return Some(OneWay::NearestFirst);
    }
    // One that stops at the door may only not have come to its second path yet.
    let has_run_out = cells.last() != Some(&cell_of(case.maze.door()));
    let is_once_each =
        cells.len() <= 2 * counts.len() && counts.values().all(|&count| count <= MOST_VISITS);
    (has_run_out && is_once_each).then_some(OneWay::Other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_maze_is_a_no_with_the_right_parity() {
        let case = shorthand(MANY_WAYS)[0];
        assert!(
            case.has_right_parity()
                && case.steps() < case.maze.open_count()
                && !tempter_maze::solve::solve(&case)
        );
    }

    #[test]
    fn only_a_search_that_covers_the_board_once_and_jumps_counts() {
        let case = shorthand("2 3 5 S../..D")[0];
        let by_levels = [[0, 0], [0, 1], [1, 0], [0, 2], [1, 1], [1, 1], [1, 2]];
        let by_stack = [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2], [0, 1], [1, 0]];
        for (cells, expected) in [
            (&by_levels[..], Some(OneWay::NearestFirst)),
            (&by_levels[..3], None),
            (&by_levels.repeat(3), None),
            (&by_stack, Some(OneWay::Other)),
            (&by_stack[..6], None),
            (
                &[[0, 0], [1, 0], [1, 1], [0, 1], [0, 2], [1, 1], [1, 2]],
                None,
            ),
        ] {
            assert_eq!(order_of(cells, &case), expected, "{cells:?}");
        }
    }
}
