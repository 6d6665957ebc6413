//! One case leaking into the next.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::guesses::PATIENCE;
use super::narrow::right_on_first;
use super::walk::{Ruling, losing, textbook};
use super::{Fault, Model, Needs, Reply, ShownBy, Witness};
use tempter_generators::families;
use tempter_maze::solve::solve;
use tempter_maze::{Bounds, Case, Cells, MAX_SIDE, Maze, ORDERS, Size, Test};

pub const ALL: &[Fault] = &[
    Fault {
        name: "found-flag-not-reset",
        hint: "The flag that a path was found is not cleared between cases.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::TWO_CASES,
        model: Model::File(|test| carrying(test, found_flag)),
    },
    Fault {
        name: "wall-count-not-reset",
        hint: "The count of walls is not cleared between cases, so pruning by the count of cells grows ever stricter.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::NOTHING,
        model: Model::File(|test| carrying(test, wall_count)),
    },
    Fault {
        name: "marks-kept-after-yes",
        hint: "A successful search returns without undoing its marks, and the next case inherits them.",
        shown_by: ShownBy::RANDOM,
        needs: Needs::TWO_CASES,
        model: Model::File(|test| carrying(test, marks_kept)),
    },
    Fault {
        name: "step-budget-not-reset",
        hint: "Its limit on steps is for the whole file, so later cases get no search at all.",
        shown_by: ShownBy::family(&families::RANDOM).with("--rows 6 --cols 6 --walls 10..20"),
        needs: Needs::TWO_CASES.in_a(Witness::TiringFile),
        model: Model::File(|test| carrying(test, step_budget)),
    },
    Fault {
        name: "stale-floor",
        hint: "The bounds are one too wide, so the dog walks on what is left of an earlier, larger maze.",
        shown_by: ShownBy::family(&families::STALE_FLOOR),
        needs: Needs::boards(&[(2, 4), (3, 3), (4, 2)])
            .and(|bounds| bounds.max_cases > 1 && bounds.sizes().len() > 1),
        model: Model::File(|test| carrying(test, stale_floor)),
    },
    Fault {
        name: "stale-door",
        hint: "It looks for the door before it checks the bounds, and finds an earlier maze's.",
        shown_by: ShownBy::family(&families::STALE_DOOR),
        needs: Needs::boards(&[(2, 4), (3, 3), (4, 2)])
            .and(|bounds| bounds.max_cases > 1 && bounds.sizes().len() > 1),
        model: Model::File(|test| carrying(test, stale_door)),
    },
    Fault {
        name: "stale-walls",
        hint: "Walls are set in an array that is never cleared, so earlier mazes' walls remain.",
        shown_by: ShownBy::family(&families::STALE_WALLS),
        needs: Needs::TWO_CASES,
        model: Model::File(|test| carrying(test, stale_walls)),
    },
    Fault {
        name: "cache-ignores-time",
        hint: "It keeps answers by maze, whatever T is.",
        shown_by: ShownBy::family(&families::TIME_TWINS),
        needs: Needs::bounds(|bounds| {
            bounds.max_cases > 1 && bounds.time.low() < bounds.time.high()
        }),
        model: Model::File(|test| cached(test, |case| case.maze)),
    },
    Fault {
        name: "cache-ignores-walls",
        hint: "It keeps answers by N, M, T and the two ends, whatever the walls are.",
        shown_by: ShownBy::family(&families::WALL_TWINS),
        needs: Needs::TWO_CASES,
        model: Model::File(|test| {
            cached(test, |case| {
                case.with_maze(case.maze.with_open(Cells::NONE))
            })
        }),
    },
    Fault {
        name: "cache-ignores-ends",
        hint: "It keeps answers by N, M, T and the walls, wherever S and D are.",
        shown_by: ShownBy::family(&families::END_TWINS),
        needs: Needs::TWO_CASES,
        model: Model::File(|test| {
            cached(test, |case| (case.maze.size(), case.maze.open(), case.time))
        }),
    },
    Fault {
        name: "cache-ignores-shape",
        hint: "It keeps answers by T and the rows joined together, so N×M and M×N get mixed up.",
        shown_by: ShownBy::family(&families::SHAPE_TWINS),
        needs: Needs::bounds(has_two_shapes_of_one_area),
        model: Model::File(|test| {
            cached(test, |case| {
                (case.maze.to_string().replace('\n', ""), case.time)
            })
        }),
    },
    Fault {
        name: "rows-left-unread",
        hint: "It answers a hopeless T before reading the rows, and then takes them for the next case's `N M T`.",
        shown_by: ShownBy::family(&families::BIG_TIME),
        needs: Needs::bounds(|bounds| {
            bounds.max_cases > 1 && bounds.time.high() >= bounds.smallest().area().into()
        }),
        model: Model::File(rows_left_unread),
    },
];

fn has_two_shapes_of_one_area(bounds: &Bounds) -> bool {
    let sizes = bounds.sizes();
    let areas: HashSet<u32> = sizes.iter().map(|size| size.area()).collect();
    bounds.max_cases > 1 && areas.len() < sizes.len()
}

/// Answers each case in turn, with some state that is never cleared.
fn carrying<S: Default>(test: &Test, reply: fn(&mut S, &Case, bool) -> Reply) -> Vec<Reply> {
    let mut state = S::default();
    test.answered()
        .map(|(case, yes)| reply(&mut state, case, yes))
        .collect()
}

fn found_flag(found: &mut bool, _: &Case, yes: bool) -> Reply {
    *found |= yes;
    Some(*found)
}

fn wall_count(walls: &mut u32, case: &Case, yes: bool) -> Reply {
    *walls += case.maze.walls().count();
    Some(yes && case.steps() + *walls < case.maze.size().area())
}

fn marks_kept(marks: &mut Cells, case: &Case, yes: bool) -> Reply {
    let inherited = *marks;
    let mut path = Cells::NONE;
    let reply = losing(case, yes, ORDERS[0], |step| {
        path = case.maze.floor().without(step.free);
        !step.from.is_empty() && step.at.meets(inherited)
    });
    if reply == Some(true) {
        *marks |= path;
    }
    reply
}

fn step_budget(entered: &mut u32, case: &Case, _: bool) -> Reply {
    textbook(case, ORDERS[0], |_| {
        *entered += 1;
        if *entered > PATIENCE {
            Ruling::Answer(false)
        } else {
            Ruling::Allow
        }
    })
}

fn stale_floor(floor: &mut Cells, case: &Case, yes: bool) -> Reply {
    *floor = floor.without(case.maze.board()) | case.maze.floor();
    if yes || case.is_trivial_no() {
        return Some(yes);
    }
    Some(solve(&widened(case, *floor, case.maze.door())?))
}

fn stale_door(doors: &mut Cells, case: &Case, yes: bool) -> Reply {
    let old_doors = doors.without(case.maze.board());
    *doors = old_doors | case.maze.door();
    if yes || !case.has_right_parity() {
        return Some(yes);
    }
    let mut seen = old_doors
        .into_iter()
        .filter_map(|door| widened(case, case.maze.floor(), door));
    Some(seen.any(|case| solve(&case)))
}

fn stale_walls(walls: &mut Cells, case: &Case, yes: bool) -> Reply {
    *walls = (*walls | case.maze.walls()).without(case.maze.ends());
    Some(yes && solve(&case.with_maze(case.maze.with_walls_on(*walls))))
}

/// The case on a board with one more row and one more column, if the door lies on that.
fn widened(case: &Case, floor: Cells, door: Cells) -> Option<Case> {
    // No earlier board has left anything beyond the largest side.
    let size = Size::new(
        MAX_SIDE.min(case.maze.rows() + 1),
        MAX_SIDE.min(case.maze.cols() + 1),
    );
    let maze = Maze::new(size, floor, case.maze.start(), door)?;
    Some(case.with_maze(maze))
}

fn cached<K: Hash + Eq>(test: &Test, key: fn(&Case) -> K) -> Vec<Reply> {
    let mut cache = HashMap::new();
    test.answered()
        .map(|(case, yes)| Some(*cache.entry(key(case)).or_insert(yes)))
        .collect()
}

fn rows_left_unread(test: &Test) -> Vec<Reply> {
    let is_hopeless = |case: &Case| case.steps() >= case.maze.size().area();
    match test.cases.iter().position(is_hopeless) {
        Some(index) => right_on_first(test, index + 1),
        None => right_on_first(test, test.cases.len()),
    }
}
