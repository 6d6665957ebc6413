//! Solving a slightly different problem.

use super::walk::{allowing, forbidding};
use super::{Fault, Model, Reply};
use crate::maze::Case;
use crate::maze::bits::{self, Cells};
use crate::solve::{self, relaxed::Bend};

pub const ALL: &[Fault] = &[
    Fault {
        name: "shortest-path-only",
        hint: "It asks whether the shortest path takes T steps, but a longer path may.",
        generator: "random --cases 500",
        model: Model::Rule(|case, _| Some(case.maze.distance() == Some(case.steps()))),
    },
    Fault {
        name: "arrives-early",
        hint: "It accepts a path of at most T steps, but the dog cannot wait.",
        generator: "random --cases 500",
        model: Model::Rule(|case, _| Some(is_in_reach(case))),
    },
    Fault {
        name: "time-counts-cells",
        hint: "It counts the start as second 1, so its paths are one step short.",
        generator: "random --cases 500",
        model: Model::Rule(|case, _| Some(solve::has_path(&case.maze, case.steps() - 1))),
    },
    Fault {
        name: "revisits-allowed",
        hint: "It checks distance and parity only, as if the dog could pace to and fro.",
        generator: "adversarial --family near-miss",
        model: Model::Variants(2, |case, yes, v| {
            allowing(case, yes, v, || Some(is_in_reach(case)))
        }),
    },
    Fault {
        name: "only-last-cell-avoided",
        hint: "It forbids stepping straight back, but not coming round to an earlier cell.",
        generator: "adversarial --family near-miss",
        model: Model::Variants(2, |case, yes, v| {
            allowing(case, yes, v, || Some(walks_without_turning_back(case)))
        }),
    },
    Fault {
        name: "steps-marked-not-cells",
        hint: "It never repeats a step between two cells, but lets the path cross itself.",
        generator: "adversarial --family near-miss",
        model: Model::Variants(2, |case, yes, v| {
            allowing(case, yes, v, || {
                trail(case, case.maze.start(), [0; 2], case.steps(), &mut 20_000)
            })
        }),
    },
    Fault {
        name: "start-not-marked",
        hint: "The start is not marked as entered, so the dog can walk over it again.",
        generator: "adversarial --family reenter-start",
        model: Model::Variants(2, |case, yes, v| {
            allowing(case, yes, v, || Bend::ReenterStart.allows(case))
        }),
    },
    Fault {
        name: "door-crossed",
        hint: "The dog can walk through the door and come back, but reaching it early uses it up.",
        generator: "adversarial --family cross-door",
        model: Model::Variants(2, |case, yes, v| {
            allowing(case, yes, v, || Bend::CrossDoor.allows(case))
        }),
    },
    Fault {
        name: "beside-door-must-enter",
        hint: "It takes a cell beside the door for the last one, but the dog may walk past.",
        generator: "adversarial --family needle",
        model: Model::Rule(|case, yes| {
            forbidding(case, yes, |step| {
                step.left > 1 && bits::around(step.at) & case.maze.door() != 0
            })
        }),
    },
];

pub fn is_in_reach(case: &Case) -> bool {
    case.maze
        .distance()
        .is_some_and(|steps| steps <= case.steps())
}

fn walks_without_turning_back(case: &Case) -> bool {
    let (open, door) = (case.maze.open(), case.maze.door());
    // Where the dog can be, by the direction of its last step. Opposites differ in the low bit.
    let mut heads = bits::steps(case.maze.start()).map(|cells| cells & open);
    for _ in 1..case.steps() {
        heads = std::array::from_fn(|direction| {
            let able = (0..4)
                .filter(|last| last ^ 1 != direction)
                .fold(0, |all, last| all | heads[last]);
            bits::steps(able & !door)[direction] & open
        });
    }
    heads.iter().any(|cells| cells & door != 0)
}

/// `used` holds the upper cell of each vertical step taken, and the left cell of each other.
fn trail(case: &Case, at: Cells, used: [Cells; 2], left: u32, budget: &mut u32) -> Reply {
    let door = case.maze.door();
    if at == door || bits::manhattan(at, door) > left {
        return Some(at == door && left == 0);
    }
    *budget = budget.checked_sub(1)?;
    for (direction, next) in bits::steps(at).into_iter().enumerate() {
        let mut more = used;
        more[direction / 2] |= at.min(next);
        if next & case.maze.open() != 0
            && more != used
            && trail(case, next, more, left - 1, budget)?
        {
            return Some(true);
        }
    }
    Some(false)
}
