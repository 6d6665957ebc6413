//! Unsound pruning, mistakes in sound pruning, and mistakes in the backtracking itself.

use super::walk::{Ruling, Step, forbidding, losing, textbook};
use super::{Fault, Model, Needs, Reply, ShownBy, never_unmarks};
use tempter_generators::families;
use tempter_maze::{Case, Cells, DirectionOrder};

pub const ALL: &[Fault] = &[
    Fault {
        name: "distance-cut-off-by-one",
        hint: "It refuses a T equal to the Manhattan distance, which is just enough.",
        shown_by: ShownBy::family(&families::AROUND_SHORTEST),
        needs: Needs::NOTHING,
        model: Model::Rule(|case, yes| Some(yes && case.steps() > case.maze.manhattan())),
    },
    Fault {
        name: "distance-cut-reversed",
        hint: "The pruning by distance is the wrong way round, and drops every path with time to spare.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::NOTHING,
        model: Model::Rule(|case, yes| Some(yes && case.steps() == case.maze.manhattan())),
    },
    Fault {
        name: "distance-squared",
        hint: "The pruning compares the time left with a squared distance, which can be too large.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::SIX_CELLS,
        model: Model::Rule(distance_squared),
    },
    Fault {
        name: "signed-parity",
        hint: "The parity test takes the remainder of a negative number, which is -1 and not 1.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::NOTHING,
        model: Model::Rule(signed_parity),
    },
    Fault {
        name: "parity-ignores-start",
        hint: "The parity test measures from the corner and not from the start.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::NOTHING,
        model: Model::Rule(|case, yes| Some(yes && diagonal(case.maze.start()).is_multiple_of(2))),
    },
    Fault {
        name: "cell-count-off-by-one",
        hint: "The count of open cells is one short, so a path through all of them is refused.",
        shown_by: ShownBy::family(&families::HAMILTONIAN),
        needs: Needs::NOTHING,
        model: Model::Rule(|case, yes| Some(yes && case.steps() + 1 < case.maze.open_count())),
    },
    Fault {
        name: "colour-count-off-by-one",
        hint: "The count of one colour is one short, so a path that needs all of it is refused.",
        shown_by: ShownBy::family(&families::NEARLY_HAMILTONIAN),
        needs: Needs::NOTHING,
        model: Model::Variants(2, colour_count_off_by_one),
    },
    Fault {
        name: "door-filled-as-dead-end",
        hint: "Filling in dead ends also fills in a door that has one neighbour.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::NOTHING,
        model: Model::Rule(door_filled_as_dead_end),
    },
    Fault {
        name: "dead-end-means-no",
        hint: "It gives up on a maze with a dead end, but the path need not enter every cell.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::NOTHING,
        model: Model::Rule(dead_end_means_no),
    },
    Fault {
        name: "split-means-no",
        hint: "It prunes a path that parts the free cells in two, but the door's part may be enough.",
        shown_by: ShownBy::family(&families::NEARLY_HAMILTONIAN),
        needs: Needs::NOTHING,
        model: Model::Rule(split_means_no),
    },
    Fault {
        name: "early-door-ends-search",
        hint: "Reaching the door too early ends the whole search, and not just that branch.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::NOTHING,
        model: Model::Ordered(|case, yes, order| {
            ending_at(case, yes, order, |step| step.is_door && step.left > 0)
        }),
    },
    Fault {
        name: "cut-ends-search",
        hint: "Pruning that is meant for one branch ends the whole search.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::NOTHING,
        model: Model::Ordered(|case, yes, order| {
            ending_at(case, yes, order, |step| step.is_too_far)
        }),
    },
    Fault {
        name: "blocked-move-ends-loop",
        hint: "A blocked direction returns or breaks, where it should go on to the next.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::NOTHING,
        model: Model::Ordered(blocked_move_ends_loop),
    },
    Fault {
        name: "first-branch-returned",
        hint: "It returns the first branch's result, even when that is a failure.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::NOTHING,
        model: Model::Ordered(first_branch_returned),
    },
    Fault {
        name: "mark-never-undone",
        hint: "A cell stays marked after the search has backed out of it.",
        shown_by: ShownBy::family(&families::NEEDLE),
        needs: Needs::SIX_CELLS,
        model: Model::Variants(never_unmarks::VARIANTS, never_unmarks::reply),
    },
    Fault {
        name: "mark-kept-after-cut",
        hint: "A pruning test returns early and leaves its cell marked.",
        shown_by: ShownBy::family(&families::NEEDLE),
        needs: Needs::SIX_CELLS,
        model: Model::Ordered(mark_kept_after_cut),
    },
];

fn diagonal(cell: Cells) -> u32 {
    cell.row() + cell.col()
}

fn distance_squared(case: &Case, yes: bool) -> Reply {
    let door = case.maze.door();
    forbidding(case, yes, |step| {
        let rows = step.at.row().abs_diff(door.row());
        let cols = step.at.col().abs_diff(door.col());
        rows * rows + cols * cols > step.left
    })
}

fn signed_parity(case: &Case, yes: bool) -> Reply {
    let is_positive = diagonal(case.maze.door()) > diagonal(case.maze.start());
    Some(yes && (case.time.is_multiple_of(2) || is_positive))
}

/// Variant 0 miscounts the start's colour, and variant 1 the other.
fn colour_count_off_by_one(case: &Case, yes: bool, variant: usize) -> Reply {
    let like_start = case.maze.start().colour();
    let (colour, needed) = if variant == 0 {
        (like_start, case.steps() / 2 + 1)
    } else {
        (!like_start, case.steps().div_ceil(2))
    };
    Some(yes && (case.maze.open() & colour).count() > needed)
}

fn door_filled_as_dead_end(case: &Case, yes: bool) -> Reply {
    let unfilled = case.maze.open().without_dead_ends(case.maze.start());
    Some(yes && unfilled.meets(case.maze.door()))
}

fn dead_end_means_no(case: &Case, yes: bool) -> Reply {
    let dead_ends = case.maze.floor().without(case.maze.open().around_twice());
    Some(yes && dead_ends.is_empty())
}

fn split_means_no(case: &Case, yes: bool) -> Reply {
    let connected = case.maze.start().flood(case.maze.open());
    forbidding(case, yes, |step| {
        step.goes_on() && case.maze.door().flood(step.free) != step.free & connected
    })
}

fn blocked_move_ends_loop(case: &Case, yes: bool, order: DirectionOrder) -> Reply {
    losing(case, yes, order, |step| {
        tried_before(step, order).any(|cell| !cell.meets(step.free))
    })
}

fn first_branch_returned(case: &Case, yes: bool, order: DirectionOrder) -> Reply {
    losing(case, yes, order, |step| {
        tried_before(step, order).any(|cell| cell.meets(step.free))
    })
}

/// The moves that come before this one in the order. One that leaves the grid is no cell at all.
fn tried_before(step: Step, order: DirectionOrder) -> impl Iterator<Item = Cells> {
    let moves = order.map(|direction| step.from.step(direction));
    moves
        .into_iter()
        .take_while(move |&cell| !step.from.is_empty() && cell != step.at)
}

fn ending_at(case: &Case, yes: bool, order: DirectionOrder, ends: fn(Step) -> bool) -> Reply {
    if !yes {
        return Some(false);
    }
    textbook(case, order, |step| {
        if ends(step) {
            Ruling::Answer(false)
        } else {
            Ruling::Allow
        }
    })
}

fn mark_kept_after_cut(case: &Case, yes: bool, order: DirectionOrder) -> Reply {
    let mut marked = Cells::NONE;
    losing(case, yes, order, |step| {
        let was_marked = marked.meets(step.at);
        if step.is_too_far {
            marked |= step.at;
        }
        was_marked
    })
}
