//! One case leaking into the next.

use std::collections::HashMap;
use std::hash::Hash;

use super::walk::{Ruling, textbook};
use super::{Fault, Model, Reply};
use crate::dataset::Test;
use crate::maze::bits::{self, Cells, ORDERS};
use crate::maze::{Case, Maze};
use crate::solve::solve;

pub const ALL: &[Fault] = &[
    Fault {
        name: "found-flag-not-reset",
        hint: "The flag that a path was found is not cleared between cases.",
        generator: "random --cases 500",
        model: Model::File(|test| {
            carrying(test, false, |found, _, yes| {
                *found |= yes;
                Some(*found)
            })
        }),
    },
    Fault {
        name: "wall-count-not-reset",
        hint: "The count of walls is not cleared between cases, so the cell-count cut grows ever stricter.",
        generator: "random --cases 500",
        model: Model::File(|test| {
            carrying(test, 0, |walls, case, yes| {
                *walls += case.maze.walls().count_ones();
                Some(yes && case.steps() + *walls < case.maze.board().count_ones())
            })
        }),
    },
    Fault {
        name: "marks-kept-after-yes",
        hint: "A successful search returns without undoing its marks, and the next case inherits them.",
        generator: "random --cases 500",
        model: Model::File(|test| carrying(test, 0, marks_kept)),
    },
    Fault {
        name: "step-budget-not-reset",
        hint: "Its limit on steps is for the whole file, so later cases get no search at all.",
        generator: "random --rows 6 --cols 6 --walls 10..20",
        model: Model::File(|test| {
            carrying(test, 0, |entered, case, _| {
                textbook(case, ORDERS[0], |_| {
                    *entered += 1;
                    if *entered > 500_000 {
                        Ruling::Answer(false)
                    } else {
                        Ruling::Allow
                    }
                })
            })
        }),
    },
    Fault {
        name: "stale-floor",
        hint: "The bounds are one too wide, so the dog walks on what is left of an earlier, larger maze.",
        generator: "adversarial --family stale-floor",
        model: Model::File(|test| {
            carrying(test, 0, |floor: &mut Cells, case, yes| {
                *floor = *floor & !case.maze.board() | case.maze.floor();
                Some(
                    yes || (!case.is_trivial_no()
                        && solve(&widened(case, *floor, case.maze.door())?)),
                )
            })
        }),
    },
    Fault {
        name: "stale-door",
        hint: "It looks for the door before it checks the bounds, and finds an earlier maze's.",
        generator: "adversarial --family stale-door",
        model: Model::File(|test| {
            carrying(test, 0, |doors: &mut Cells, case, yes| {
                *doors = *doors & !case.maze.board() | case.maze.door();
                let mut old = bits::each(*doors ^ case.maze.door())
                    .filter_map(|door| widened(case, case.maze.floor(), door));
                Some(yes || (case.has_right_parity() && old.any(|case| solve(&case))))
            })
        }),
    },
    Fault {
        name: "stale-walls",
        hint: "Walls are set in an array that is never cleared, so earlier mazes' walls remain.",
        generator: "adversarial --family stale-walls",
        model: Model::File(|test| {
            carrying(test, 0, |walls: &mut Cells, case, yes| {
                *walls = (*walls | case.maze.walls()) & !case.maze.ends();
                Some(yes && solve(&case.with_maze(case.maze.with_open(!*walls))))
            })
        }),
    },
    Fault {
        name: "cache-ignores-time",
        hint: "It keeps answers by maze, whatever T is.",
        generator: "adversarial --family time-twins",
        model: Model::File(|test| cached(test, |case| case.maze)),
    },
    Fault {
        name: "cache-ignores-walls",
        hint: "It keeps answers by the header and the two ends, whatever the walls are.",
        generator: "adversarial --family wall-twins",
        model: Model::File(|test| cached(test, |case| case.with_maze(case.maze.with_open(0)))),
    },
    Fault {
        name: "cache-ignores-ends",
        hint: "It keeps answers by the header and the walls, wherever S and D are.",
        generator: "adversarial --family end-twins",
        model: Model::File(|test| {
            cached(test, |case| {
                (case.maze.board(), case.maze.open(), case.time)
            })
        }),
    },
    Fault {
        name: "cache-ignores-shape",
        hint: "It keeps answers by T and the rows joined together, so N×M and M×N get mixed up.",
        generator: "adversarial --family shape-twins",
        model: Model::File(|test| {
            cached(test, |case| {
                (case.maze.to_string().replace('\n', ""), case.time)
            })
        }),
    },
    Fault {
        name: "rows-left-unread",
        hint: "It answers a hopeless T before reading the rows, and then takes them for the next header.",
        generator: "adversarial --family big-time",
        model: Model::File(|test| {
            let hopeless = test
                .cases
                .iter()
                .position(|case| case.steps() >= case.maze.board().count_ones());
            test.answers
                .iter()
                .take(hopeless.map_or(usize::MAX, |index| index + 1))
                .copied()
                .map(Some)
                .collect()
        }),
    },
];

fn carrying<S>(test: &Test, mut state: S, reply: fn(&mut S, &Case, bool) -> Reply) -> Vec<Reply> {
    test.cases
        .iter()
        .zip(&test.answers)
        .map(|(case, &yes)| reply(&mut state, case, yes))
        .collect()
}

fn cached<K: Hash + Eq>(test: &Test, key: fn(&Case) -> K) -> Vec<Reply> {
    let mut cache = HashMap::new();
    test.cases
        .iter()
        .zip(&test.answers)
        .map(|(case, &yes)| Some(*cache.entry(key(case)).or_insert(yes)))
        .collect()
}

/// The case on a board with one more row and one more column.
fn widened(case: &Case, floor: Cells, door: Cells) -> Option<Case> {
    Maze::new(
        case.maze.rows() + 1,
        case.maze.cols() + 1,
        floor,
        case.maze.start(),
        door,
    )
    .map(|maze| case.with_maze(maze))
}

fn marks_kept(marks: &mut Cells, case: &Case, yes: bool) -> Reply {
    let (inherited, mut path) = (*marks, 0);
    let reply = super::walk::losing(case, yes, ORDERS[0], |step| {
        path = case.maze.floor() & !step.free;
        step.from != 0 && step.at & inherited != 0
    });
    *marks |= if reply == Some(true) { path } else { 0 };
    reply
}
