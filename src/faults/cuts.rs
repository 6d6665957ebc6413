//! Unsound cuts, slips in sound ones, and slips in the backtracking itself.

use super::walk::{Ruling, Step, forbidding, losing, textbook};
use super::{Fault, Model, Reply};
use crate::maze::Case;
use crate::maze::bits::{self, Cells, Order};

pub const ALL: &[Fault] = &[
    Fault {
        name: "distance-cut-off-by-one",
        hint: "It refuses a T equal to the Manhattan distance, which is just enough.",
        generator: "edge --family around-shortest",
        model: Model::Rule(|case, yes| Some(yes && case.steps() > case.maze.manhattan())),
    },
    Fault {
        name: "distance-cut-reversed",
        hint: "The distance cut is the wrong way round, and drops every path with time to spare.",
        generator: "random --cases 500",
        model: Model::Rule(|case, yes| Some(yes && case.steps() == case.maze.manhattan())),
    },
    Fault {
        name: "distance-squared",
        hint: "The cut compares the time left with a squared distance, which can be too large.",
        generator: "random --cases 500",
        model: Model::Rule(|case, yes| {
            let apart = |of: fn(Cells) -> u32, cell| of(cell).abs_diff(of(case.maze.door())).pow(2);
            forbidding(case, yes, |step| {
                apart(bits::row, step.at) + apart(bits::col, step.at) > step.left
            })
        }),
    },
    Fault {
        name: "signed-parity",
        hint: "The parity test takes the remainder of a negative number, which is -1 and not 1.",
        generator: "random --cases 500",
        model: Model::Rule(|case, yes| {
            Some(
                yes && (case.time % 2 == 0
                    || diagonal(case.maze.door()) > diagonal(case.maze.start())),
            )
        }),
    },
    Fault {
        name: "parity-ignores-start",
        hint: "The parity test measures from the corner and not from the start.",
        generator: "random --cases 500",
        model: Model::Rule(|case, yes| Some(yes && diagonal(case.maze.start()).is_multiple_of(2))),
    },
    Fault {
        name: "cell-count-off-by-one",
        hint: "The count of open cells is one short, so a path through all of them is refused.",
        generator: "adversarial --family hamiltonian",
        model: Model::Rule(|case, yes| Some(yes && case.steps() + 1 < case.maze.open_count())),
    },
    Fault {
        name: "colour-count-off-by-one",
        hint: "The count of one colour is one short, so a path that needs all of it is refused.",
        generator: "adversarial --family nearly-hamiltonian",
        model: Model::Variants(2, |case, yes, other| {
            let same = bits::colour(case.maze.start());
            let (colour, needed) = [
                (same, case.steps() / 2 + 1),
                (!same, case.steps().div_ceil(2)),
            ][other];
            Some(yes && (case.maze.open() & colour).count_ones() > needed)
        }),
    },
    Fault {
        name: "door-filled-as-dead-end",
        hint: "Filling in dead ends also fills in a door that has one neighbour.",
        generator: "random --cases 500",
        model: Model::Rule(|case, yes| {
            Some(yes && bits::peel(case.maze.open(), case.maze.start()) & case.maze.door() != 0)
        }),
    },
    Fault {
        name: "dead-end-means-no",
        hint: "It gives up on a maze with a dead end, but the path need not enter every cell.",
        generator: "random --cases 500",
        model: Model::Rule(|case, yes| {
            Some(yes && case.maze.floor() & !bits::around_twice(case.maze.open()) == 0)
        }),
    },
    Fault {
        name: "split-means-no",
        hint: "It cuts a path that parts the free cells in two, but the door's part may be enough.",
        generator: "adversarial --family nearly-hamiltonian",
        model: Model::Rule(|case, yes| {
            let (door, connected) = (
                case.maze.door(),
                bits::flood(case.maze.start(), case.maze.open()),
            );
            forbidding(case, yes, |step| {
                step.goes_on() && bits::flood(door, step.free) != step.free & connected
            })
        }),
    },
    Fault {
        name: "early-door-ends-search",
        hint: "Reaching the door too early ends the whole search, and not just that branch.",
        generator: "random --cases 500",
        model: Model::Ordered(|case, yes, order| {
            ending(case, yes, order, |step| step.is_door && step.left > 0)
        }),
    },
    Fault {
        name: "cut-ends-search",
        hint: "A cut that is meant for one branch ends the whole search.",
        generator: "random --cases 500",
        model: Model::Ordered(|case, yes, order| ending(case, yes, order, |step| step.is_too_far)),
    },
    Fault {
        name: "blocked-move-ends-loop",
        hint: "A blocked direction returns or breaks, where it should go on to the next.",
        generator: "random --cases 500",
        model: Model::Ordered(|case, yes, order| {
            losing(case, yes, order, |step| {
                tried_before(step, order).any(|cell| cell & step.free == 0)
            })
        }),
    },
    Fault {
        name: "first-branch-returned",
        hint: "It returns the first branch's result, even when that is a failure.",
        generator: "random --cases 500",
        model: Model::Ordered(|case, yes, order| {
            losing(case, yes, order, |step| {
                tried_before(step, order).any(|cell| cell & step.free != 0)
            })
        }),
    },
    Fault {
        name: "mark-never-undone",
        hint: "A cell stays marked after the search has backed out of it.",
        generator: "adversarial --family needle",
        model: Model::Ordered(|case, yes, order| {
            leaving_marks(case, yes, order, |step| !step.is_door)
        }),
    },
    Fault {
        name: "mark-kept-after-cut",
        hint: "A cut returns early and leaves its cell marked.",
        generator: "adversarial --family needle",
        model: Model::Ordered(|case, yes, order| {
            leaving_marks(case, yes, order, |step| step.is_too_far)
        }),
    },
];

fn diagonal(cell: Cells) -> u32 {
    bits::row(cell) + bits::col(cell)
}

/// The neighbours of the cell before that come earlier in the order; 0 for one off the grid.
fn tried_before(step: Step, order: Order) -> impl Iterator<Item = Cells> {
    let moves = order.map(|direction| bits::steps(step.from)[usize::from(direction)]);
    moves
        .into_iter()
        .take_while(move |&cell| step.from != 0 && cell != step.at)
}

fn ending(case: &Case, yes: bool, order: Order, ends: fn(Step) -> bool) -> Reply {
    textbook(case, order, |step| {
        if !yes || ends(step) {
            Ruling::Answer(false)
        } else {
            Ruling::Allow
        }
    })
}

fn leaving_marks(case: &Case, yes: bool, order: Order, stays_marked: fn(Step) -> bool) -> Reply {
    let mut marked = 0;
    losing(case, yes, order, |step| {
        let was_marked = marked & step.at != 0;
        marked |= if stays_marked(step) { step.at } else { 0 };
        was_marked
    })
}
