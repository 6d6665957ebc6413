//! Wrong moves, bounds and indices.

use super::walk::{allowing, forbidding};
use super::{Fault, Model, Reply};
use crate::maze::Case;
use crate::maze::bits::{self, Cells};
use crate::solve::relaxed::Bend;

pub const ALL: &[Fault] = &[
    Fault {
        name: "diagonal-steps",
        hint: "It moves in eight directions, but the dog has only four.",
        generator: "adversarial --family near-miss",
        model: Model::Variants(2, |case, yes, v| {
            allowing(case, yes, v, || Bend::Diagonal.allows(case))
        }),
    },
    Fault {
        name: "direction-missing",
        hint: "One direction is never tried; look for a typo in the table of moves.",
        generator: "random --cases 500",
        model: Model::Variants(4, |case, yes, v| {
            forbidding(case, yes, |step| bits::steps(step.from)[v] == step.at)
        }),
    },
    Fault {
        name: "no-bounds-check",
        hint: "Nothing stops the dog from stepping off the board.",
        generator: "adversarial --family walk-outside",
        model: Model::Variants(2, |case, yes, v| {
            allowing(case, yes, v, || Bend::WalkOutside.allows(case))
        }),
    },
    Fault {
        name: "wraps-to-next-row",
        hint: "In a flat array, a step past the end of a row lands on the next row.",
        generator: "adversarial --family wrap-edge",
        model: Model::Variants(2, |case, yes, v| {
            allowing(case, yes, v, || Bend::WrapRows.allows(case))
        }),
    },
    Fault {
        name: "wraps-to-far-side",
        hint: "A negative or reduced index brings the dog in again on the far side.",
        generator: "adversarial --family wrap-edge",
        model: Model::Variants(2, |case, yes, v| {
            allowing(case, yes, v, || Bend::WrapAround.allows(case))
        }),
    },
    Fault {
        name: "bounds-too-tight",
        hint: "The bounds check is off by one, and shuts out a row or column at the edge.",
        generator: "random --cases 500",
        model: Model::Variants(4, |case, yes, side| {
            let board = case.maze.board();
            confined(case, yes, board & bits::steps(board)[side])
        }),
    },
    Fault {
        name: "rows-and-columns-swapped",
        hint: "The bounds check has N and M the wrong way round.",
        generator: "random --cases 500",
        model: Model::Rule(|case, yes| {
            confined(
                case,
                yes,
                bits::rectangle(case.maze.cols(), case.maze.rows()),
            )
        }),
    },
    Fault {
        name: "index-uses-row-count",
        hint: "A cell is numbered row × N + column, where it should be row × M + column.",
        generator: "adversarial --family hamiltonian",
        model: Model::Rule(|case, yes| {
            aliased(case, yes, |cell| {
                bits::row(cell) * case.maze.rows() + bits::col(cell)
            })
        }),
    },
    Fault {
        name: "stays-near-the-ends",
        hint: "It searches only within a cell of the box round S and D, but a long path goes further.",
        generator: "adversarial --family hamiltonian",
        model: Model::Rule(|case, yes| {
            let (start, door) = (case.maze.start(), case.maze.door());
            let is_near = |of: fn(Cells) -> u32, cell| {
                of(cell) + 1 >= of(start).min(of(door)) && of(cell) <= of(start).max(of(door)) + 1
            };
            forbidding(case, yes, |step| {
                !is_near(bits::row, step.at) || !is_near(bits::col, step.at)
            })
        }),
    },
];

/// The dog can enter only these cells, though it may start elsewhere.
fn confined(case: &Case, yes: bool, allowed: Cells) -> Reply {
    let door = case.maze.door();
    let maze = case.maze.with_open(case.maze.open() & allowed);
    Some(yes && door & allowed != 0 && crate::solve::solve(&case.with_maze(maze)))
}

/// Cells with the same number share one mark.
pub fn aliased(case: &Case, yes: bool, number: impl Fn(Cells) -> u32) -> Reply {
    forbidding(case, yes, |step| {
        let earlier = case.maze.open() & !step.free & !step.at;
        bits::each(earlier).any(|cell| number(cell) == number(step.at))
    })
}
