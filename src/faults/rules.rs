//! Solving a slightly different problem.

use super::loophole::Loophole;
use super::walk::forbidding;
use super::{Fault, Model, Needs, Reply, ShownBy};
use tempter_generators::families;
use tempter_maze::{Case, Cells, Direction, solve};

pub const ALL: &[Fault] = &[
    Fault {
        name: "shortest-path-only",
        hint: "It asks whether the shortest path takes T steps, but a longer path may.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::NOTHING,
        model: Model::Rule(|case, _| Some(case.maze.distance() == Some(case.steps()))),
    },
    Fault {
        name: "arrives-early",
        hint: "It accepts a path of at most T steps, but the dog cannot wait.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::NOTHING,
        model: Model::Rule(|case, _| Some(is_in_reach(case))),
    },
    Fault {
        name: "time-counts-cells",
        hint: "It counts the start as second 1, so its paths are one step short.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::NOTHING,
        model: Model::Rule(|case, _| Some(solve::has_path(&case.maze, case.steps() - 1))),
    },
    Fault {
        name: "revisits-allowed",
        hint: "It checks distance and parity only, as if the dog could pace to and fro.",
        shown_by: ShownBy::family(&families::NEAR_MISS),
        needs: Needs::SIX_CELLS,
        model: Model::Lenient(&[|case| Some(is_in_reach(case))]),
    },
    Fault {
        name: "only-last-cell-avoided",
        hint: "It forbids stepping straight back, but not coming round to an earlier cell.",
        shown_by: ShownBy::family(&families::NEAR_MISS),
        needs: Needs::boards(&[(2, 4), (3, 3), (4, 2)]),
        model: Model::Lenient(&[only_last_cell_avoided]),
    },
    Fault {
        name: "steps-marked-not-cells",
        hint: "It never repeats a step between two cells, but lets the path cross itself.",
        shown_by: ShownBy::family(&families::NEAR_MISS),
        needs: Needs::boards(&[(2, 4), (3, 3), (4, 2)]),
        model: Model::Lenient(&[steps_marked_not_cells]),
    },
    Fault {
        name: "start-not-marked",
        hint: "The start is not marked as entered, so the dog can walk over it again.",
        shown_by: ShownBy::family(&families::REENTER_START),
        needs: Needs::SIX_CELLS,
        model: Model::Lenient(&[|case| Loophole::ReenterStart.allows(case)]),
    },
    Fault {
        name: "door-crossed",
        hint: "The dog can walk through the door and come back, but reaching it early uses it up.",
        shown_by: ShownBy::family(&families::CROSS_DOOR),
        needs: Needs::SIX_CELLS,
        model: Model::Lenient(&[|case| Loophole::CrossDoor.allows(case)]),
    },
    Fault {
        name: "beside-door-must-enter",
        hint: "It takes a cell beside the door for the last one, but the dog may walk past.",
        shown_by: ShownBy::family(&families::NEEDLE),
        needs: Needs::NOTHING,
        model: Model::Rule(beside_door_must_enter),
    },
];

pub fn is_in_reach(case: &Case) -> bool {
    case.maze
        .distance()
        .is_some_and(|steps| steps <= case.steps())
}

fn beside_door_must_enter(case: &Case, yes: bool) -> Reply {
    let beside_door = case.maze.door().around();
    forbidding(case, yes, |step| {
        step.left > 1 && step.at.meets(beside_door)
    })
}

fn only_last_cell_avoided(case: &Case) -> Reply {
    let (open, door) = (case.maze.open(), case.maze.door());
    // Where the dog can be, by the direction of its last step.
    let mut places = case.maze.start().steps().map(|cells| cells & open);
    for _ in 1..case.steps() {
        let before = places;
        for direction in Direction::ALL {
            let mut able = Cells::NONE;
            for last in Direction::ALL {
                if last != direction.opposite() {
                    able |= before[last.index()];
                }
            }
            places[direction.index()] = able.without(door).step(direction) & open;
        }
    }
    Some(places.iter().any(|cells| cells.meets(door)))
}

fn steps_marked_not_cells(case: &Case) -> Reply {
    let mut nodes_left = 20_000;
    trail(
        case,
        case.maze.start(),
        StepsTaken::default(),
        case.steps(),
        &mut nodes_left,
    )
}

/// Each step is known by its upper or its left cell.
#[derive(Clone, Copy, Default, PartialEq)]
struct StepsTaken {
    vertical: Cells,
    horizontal: Cells,
}

fn trail(case: &Case, at: Cells, taken: StepsTaken, left: u32, nodes_left: &mut u32) -> Reply {
    let door = case.maze.door();
    if at == door || at.manhattan(door) > left {
        return Some(at == door && left == 0);
    }
    *nodes_left = nodes_left.checked_sub(1)?;
    for direction in Direction::ALL {
        let next = at.step(direction) & case.maze.open();
        if next.is_empty() {
            continue;
        }
        let mut more = taken;
        if direction.is_vertical() {
            more.vertical |= at.min(next);
        } else {
            more.horizontal |= at.min(next);
        }
        if more != taken && trail(case, next, more, left - 1, nodes_left)? {
            return Some(true);
        }
    }
    Some(false)
}
