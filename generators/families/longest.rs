//! T at the longest path and just past it, where all pruning by counts is at its limit.

use super::{Family, FamilyKind};
use crate::Scope;
use crate::attempt::{Attempt, Group, if_answer_is, single};
use tempter_maze::solve::{colour_bound, longest};
use tempter_maze::{Case, Cells};

const ROOMY: Scope = Scope::BASE.sides(4, 6).walls(0, 25);

/// ```text
/// 3 4 10
/// ....
/// ..X.
/// S.D.
/// YES
/// ```
pub const HAMILTONIAN: Family = Family {
    name: "hamiltonian",
    kind: FamilyKind::Adversarial,
    about: "YES only by entering every open cell",
    scope: ROOMY,
    make: hamiltonian,
};

/// ```text
/// 4 4 9
/// ..S.
/// D..X
/// ....
/// ..XX
/// YES
/// ```
pub const NEARLY_HAMILTONIAN: Family = Family {
    name: "nearly-hamiltonian",
    kind: FamilyKind::Adversarial,
    about: "YES on the longest path, which leaves out one to four cells",
    scope: ROOMY,
    make: nearly_hamiltonian,
};

/// ```text
/// 4 4 10
/// D.SX
/// X...
/// ....
/// .X.X
/// NO
/// ```
pub const NEAR_MISS: Family = Family {
    name: "near-miss",
    kind: FamilyKind::Adversarial,
    about: "NO just past the longest path, with open cells to spare",
    scope: ROOMY,
    make: near_miss,
};

/// ```text
/// 4 4 11
/// ....
/// ....
/// X.XS
/// .D..
/// NO
/// ```
pub const FALSE_HOPE: Family = Family {
    name: "false-hope",
    kind: FamilyKind::Adversarial,
    about: "a near miss that survives flood fill, dead-end removal and the colour count",
    scope: ROOMY,
    make: false_hope,
};

/// ```text
/// 4 4 15
/// .D..
/// ....
/// ..S.
/// ....
/// YES
/// ```
pub const OPEN_BOARD: Family = Family {
    name: "open-board",
    kind: FamilyKind::Adversarial,
    about: "no walls and a long T, YES and NO: the exceptions to every formula for empty boards",
    scope: Scope::BASE.walls(0, 0),
    make: open_board,
};

fn hamiltonian(attempt: &mut Attempt) -> Option<Group> {
    // Scattered walls make the better test, but seldom allow such a path when there are many.
    let maze = if attempt.tries % 32 < 31 {
        attempt.maze()?
    } else {
        let size = attempt.size();
        let walls = attempt.wall_count(size);
        attempt.maze_round_path(size, size.area() - walls - 1, walls)?
    };
    if_answer_is(true, Case::new(maze, (maze.open_count() - 1).into())?)
}

fn nearly_hamiltonian(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    let time = longest(&maze)?;
    let left_out = maze.open_count() - 1 - time;
    if !(1..=4).contains(&left_out) {
        return None;
    }
    single(maze, time)
}

fn near_miss(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    let time = longest(&maze)? + 2;
    // A door that is the start's only way out would make it a NO without any search.
    if time >= maze.open_count() || 2 * time <= maze.open_count() {
        return None;
    }
    single(maze, time)
}

fn false_hope(attempt: &mut Attempt) -> Option<Group> {
    let group = near_miss(attempt)?;
    let maze = group[0].maze;
    let core = maze
        .door()
        .flood(maze.free())
        .without_dead_ends(maze.ends());
    if group[0].steps() > colour_bound(maze.start(), maze.door(), core) {
        return None;
    }
    Some(group)
}

fn open_board(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?.with_open(Cells::ALL);
    let case = attempt.with_long_time(maze)?;
    // Some sizes have no such NO, so it is only preferred.
    let wants_no = attempt.roll.is_multiple_of(3) && attempt.tries < 40;
    if_answer_is(!wants_no, case)
}
