//! Cases on which the textbook DFS searches for long, whatever its direction order.

use super::{Family, FamilyKind};
use crate::Scope;
use crate::attempt::{Attempt, Group};
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::solve::{solve, usable};
use tempter_maze::{Case, Cells, Maze, Symmetry};

/// On fewer cells no search is long enough for a program to give up on it.
pub const SMALLEST_LONG_SEARCH: u32 = 30;
/// A search on an open board of more cells is unfair to the plain DFS.
pub const LARGEST_ROOM: u32 = 36;

const LARGE: Scope = Scope::BASE.sides(6, 6);

/// ```text
/// 6 6 33    6 6 33
/// .....D    ......
/// .....X    .....S
/// ......    .....X
/// ......    ......
/// ......    ......
/// .SX...    DX....
/// YES       YES
/// ```
pub const LONG_YES: Family = Family {
    name: "long-yes",
    kind: FamilyKind::Adversarial,
    about: "a YES and its mirror image; every direction order searches long on one of them",
    scope: LARGE.walls(0, 8),
    make: |attempt| in_a_room(attempt, long_yes),
};

/// ```text
/// 6 6 33
/// ....XD
/// ......
/// ......
/// .S....
/// ....X.
/// ......
/// NO
/// ```
pub const LONG_NO: Family = Family {
    name: "long-no",
    kind: FamilyKind::Adversarial,
    about: "a NO that takes a long search, yet is fair to the plain DFS",
    scope: LARGE.walls(3, 11),
    make: |attempt| in_a_room(attempt, long_no),
};

/// ```text
/// 6 6 34
/// ...X..
/// S.....
/// ......
/// D.....
/// ......
/// ......
/// NO
/// ```
pub const EXHAUSTING: Family = Family {
    name: "exhausting",
    kind: FamilyKind::Adversarial,
    about: "a NO on a nearly open board, with no regard for fairness: it needs more pruning than the textbook's",
    scope: LARGE.walls(3, 6),
    make: exhausting,
};

/// On a large board, the search is kept to a room. Walls round it change no reference solution's cost.
fn in_a_room(attempt: &mut Attempt, make: fn(&mut Attempt) -> Option<Group>) -> Option<Group> {
    let size = attempt.size();
    let mut room = size;
    while room.area() > LARGEST_ROOM {
        if room.rows > room.cols {
            room.rows -= 1;
        } else {
            room.cols -= 1;
        }
    }
    let mut group = attempt.on_boards_of(room, make)?;
    for case in &mut group {
        let down = attempt
            .draw
            .below(size.rows.checked_sub(case.maze.rows())? + 1);
        let right = attempt
            .draw
            .below(size.cols.checked_sub(case.maze.cols())? + 1);
        case.maze = case.maze.embedded(size, down, right)?;
    }
    Some(group)
}

/// The start has two exits: a large subtree that fails, and a quick win. The mirror image swaps
/// the two directions, so each order pays for the large subtree exactly once.
fn long_yes(attempt: &mut Attempt) -> Option<Group> {
    let maze = with_dead_end_door(attempt)?;
    let start = attempt
        .draw
        .cell(with_exits(&maze, 2).without(maze.door().around()))?;
    let maze = maze.with_ends(start, maze.door())?;
    let exits = start.around() & maze.open();
    let losing_exit = attempt.draw.cell(exits)?;
    let case = attempt.with_plausible_time(maze)?;
    if 2 * case.steps() < maze.open_count() {
        return None;
    }

    let lost = case.after_step(losing_exit)?;
    let won = case.after_step(exits.without(losing_exit))?;
    if solve(&lost) || !solve(&won) {
        return None;
    }
    let (least, most) = (attempt.scope.search.low(), attempt.scope.search.high());
    let quick = attempt.cost(ReferenceSolution::Plain, &[won], (most - least) / 6)?;
    let slow = attempt.cost(
        ReferenceSolution::Textbook,
        &[lost],
        most - 2 * quick.worst(),
    )?;
    if slow.best() < least {
        return None;
    }

    let pair = vec![case, case.turned(swapping(start, exits))];
    attempt.cost(ReferenceSolution::Plain, &pair, most)?;
    Some(pair)
}

/// The symmetry that swaps the directions from `start` to its two `exits`.
fn swapping(start: Cells, exits: Cells) -> Symmetry {
    let [up, down, left, right] = start.steps().map(|step| step.meets(exits));
    if up && down {
        Symmetry::FLIP_ROWS
    } else if left && right {
        Symmetry::FLIP_COLS
    } else if (up && left) || (down && right) {
        Symmetry::TRANSPOSE
    } else {
        Symmetry::ANTITRANSPOSE
    }
}

/// The plain DFS walks on through the door and the textbook's does not. With the door in a dead
/// end they cost nearly the same, so the fair budget buys the longest textbook search.
fn with_dead_end_door(attempt: &mut Attempt) -> Option<Maze> {
    let maze = attempt.maze()?;
    let door = attempt
        .draw
        .cell(with_exits(&maze, 1) | with_exits(&maze, 2))?;
    let entrance = attempt.draw.cell(door.around() & maze.open())?;
    let moved = maze.with_ends(maze.start(), door)?;
    Some(moved.with_walls_on(door.around().without(entrance)))
}

/// The open cells with this many open neighbours.
fn with_exits(maze: &Maze, exits: u32) -> Cells {
    let open = maze.open();
    open.into_iter()
        .filter(|cell| (cell.around() & open).count() == exits)
        .collect()
}

fn long_no(attempt: &mut Attempt) -> Option<Group> {
    let maze = with_dead_end_door(attempt)?;
    let group = vec![roomy_no(attempt, maze)?];
    let (least, most) = (attempt.scope.search.low(), attempt.scope.search.high());
    if attempt
        .cost(ReferenceSolution::Textbook, &group, most)?
        .best()
        < least
    {
        return None;
    }
    attempt.cost(ReferenceSolution::Plain, &group, most)?;
    Some(group)
}

fn exhausting(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    // A wall or the door closes fewer cycles on the rim than inside, and leaves a far larger tree.
    if (maze.walls() | maze.door()).meets(maze.size().interior()) {
        return None;
    }
    let group = vec![roomy_no(attempt, maze)?];
    let least = attempt.scope.search.low();
    if attempt
        .cost(ReferenceSolution::Textbook, &group, least)
        .is_some()
    {
        return None;
    }
    Some(group)
}

/// A NO in which nearly every open cell is usable, and nearly every one is needed.
fn roomy_no(attempt: &mut Attempt, maze: Maze) -> Option<Case> {
    let case = attempt.with_long_time(maze)?;
    let open = maze.open_count();
    if usable(&maze).count() + 4 <= open || case.steps() + 6 <= open || solve(&case) {
        return None;
    }
    Some(case)
}
