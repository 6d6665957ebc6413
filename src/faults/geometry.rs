//! Wrong moves, bounds and indices.

use super::loophole::Loophole;
use super::walk::forbidding;
use super::{Fault, Model, Needs, Reply, ShownBy};
use tempter_generators::families;
use tempter_maze::solve::solve;
use tempter_maze::{Case, Cells, Direction};

pub const ALL: &[Fault] = &[
    Fault {
        name: "diagonal-steps",
        hint: "It moves in eight directions, but the dog has only four.",
        shown_by: ShownBy::family(&families::NEAR_MISS),
        needs: Needs::SIX_CELLS,
        model: Model::Lenient(&[|case| Loophole::Diagonal.allows(case)]),
    },
    Fault {
        name: "direction-missing",
        hint: "One direction is never tried; look for a typo in the table of moves.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::NOTHING,
        model: Model::Directed(direction_missing),
    },
    Fault {
        name: "no-bounds-check",
        hint: "Nothing stops the dog from stepping off the board.",
        shown_by: ShownBy::family(&families::WALK_OUTSIDE),
        needs: Needs::SIX_CELLS,
        model: Model::Lenient(&[
            |case| Loophole::WalkOutside.allows(case),
            |case| Loophole::WalkFarOutside.allows(case),
        ]),
    },
    Fault {
        name: "wraps-to-next-row",
        hint: "In a flat array, a step past the end of a row lands on the next row.",
        shown_by: ShownBy::family(&families::WRAP_EDGE),
        needs: Needs::SIX_CELLS,
        model: Model::Lenient(&[|case| Loophole::WrapRows.allows(case)]),
    },
    Fault {
        name: "wraps-to-far-side",
        hint: "A negative or reduced index brings the dog in again on the far side.",
        shown_by: ShownBy::family(&families::WRAP_EDGE),
        needs: Needs::SIX_CELLS,
        model: Model::Lenient(&[|case| Loophole::WrapAround.allows(case)]),
    },
    Fault {
        name: "bounds-too-tight",
        hint: "The bounds check is off by one, and shuts out a row or column at the edge.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::NOTHING,
        model: Model::Directed(bounds_too_tight),
    },
    Fault {
        name: "rows-and-columns-swapped",
        hint: "The bounds check has N and M the wrong way round.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::SIX_CELLS
            .and(|bounds| bounds.sizes().iter().any(|size| size.rows != size.cols)),
        model: Model::Rule(|case, yes| confined(case, yes, case.maze.size().transposed().cells())),
    },
    Fault {
        name: "index-uses-row-count",
        hint: "A cell is numbered row × N + column, where it should be row × M + column.",
        shown_by: ShownBy::family(&families::HAMILTONIAN),
        needs: Needs::boards(&[(2, 3)])
            .and(|bounds| bounds.sizes().iter().any(|size| size.rows < size.cols)),
        model: Model::Rule(index_uses_row_count),
    },
    Fault {
        name: "stays-near-the-ends",
        hint: "It searches only within a cell of the box round S and D, but a long path goes further.",
        shown_by: ShownBy::family(&families::HAMILTONIAN),
        needs: Needs::SIX_CELLS,
        model: Model::Rule(stays_near_the_ends),
    },
];

fn direction_missing(case: &Case, yes: bool, missing: Direction) -> Reply {
    forbidding(case, yes, |step| step.from.step(missing) == step.at)
}

fn bounds_too_tight(case: &Case, yes: bool, side: Direction) -> Reply {
    let board = case.maze.board();
    confined(case, yes, board.without(board.edge(side)))
}

fn index_uses_row_count(case: &Case, yes: bool) -> Reply {
    aliased(case, yes, |cell| cell.row() * case.maze.rows() + cell.col())
}

fn stays_near_the_ends(case: &Case, yes: bool) -> Reply {
    let (start, door) = (case.maze.start(), case.maze.door());
    let is_near =
        |at: u32, one: u32, other: u32| at + 1 >= one.min(other) && at <= one.max(other) + 1;
    forbidding(case, yes, |step| {
        !is_near(step.at.row(), start.row(), door.row())
            || !is_near(step.at.col(), start.col(), door.col())
    })
}

/// The dog can enter only these cells, though it may start elsewhere.
fn confined(case: &Case, yes: bool, allowed: Cells) -> Reply {
    let maze = case.maze.with_walls_on(!allowed);
    Some(yes && maze.door().meets(allowed) && solve(&case.with_maze(maze)))
}

/// Cells with the same number share one mark.
pub fn aliased(case: &Case, yes: bool, number: impl Fn(Cells) -> u32) -> Reply {
    forbidding(case, yes, |step| {
        let earlier = case.maze.open().without(step.free | step.at);
        earlier
            .into_iter()
            .any(|cell| number(cell) == number(step.at))
    })
}
