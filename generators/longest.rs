//! T at the longest path and just past it, where every counting cut is at its limit.

use super::attempt::{Attempt, Group, answering, single};
use super::{Family, Scope};
use crate::maze::{Case, bits};
use crate::solve::{self, colour_bound};

const ROOMY: Scope = Scope::CONTEST.sides(4, 6).walls(0, 25);

pub const HAMILTONIAN: Family = Family::adversarial(
    "hamiltonian",
    "YES only by entering every open cell",
    ROOMY,
    hamiltonian,
);

pub const NEARLY_HAMILTONIAN: Family = Family::adversarial(
    "nearly-hamiltonian",
    "YES on the longest path, which leaves out one to four cells",
    ROOMY,
    nearly_hamiltonian,
);

pub const NEAR_MISS: Family = Family::adversarial(
    "near-miss",
    "NO just past the longest path, with open cells to spare",
    ROOMY,
    near_miss,
);

pub const FALSE_HOPE: Family = Family::adversarial(
    "false-hope",
    "a near miss that survives flood fill, dead-end removal and the colour count",
    ROOMY,
    false_hope,
);

pub const OPEN_BOARD: Family = Family::adversarial(
    "open-board",
    "no walls and a long T, YES and NO: the exceptions to every formula for empty boards",
    Scope::CONTEST.walls(0, 0),
    open_board,
);

fn hamiltonian(attempt: &mut Attempt) -> Option<Group> {
    // Scattered walls make the better test, but seldom allow such a path when there are many.
    let maze = if attempt.failures % 32 < 31 {
        attempt.maze()?
    } else {
        let shape = attempt.shape();
        let walls = attempt.wall_count(shape);
        attempt.maze_round_path(shape, shape.0 * shape.1 - walls - 1, walls)?
    };
    answering(true, Case::new(maze, (maze.open_count() - 1).into())?)
}

fn nearly_hamiltonian(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    let time = solve::longest(&maze)?;
    (1..=4)
        .contains(&(maze.open_count() - 1 - time))
        .then(|| single(maze, time))?
}

fn near_miss(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    let time = solve::longest(&maze)? + 2;
    // A door that is the start's only way out would make it a NO without any search.
    (time < maze.open_count() && 2 * time > maze.open_count()).then(|| single(maze, time))?
}

fn false_hope(attempt: &mut Attempt) -> Option<Group> {
    near_miss(attempt).filter(|group| {
        let maze = group[0].maze;
        let region = bits::flood(maze.door(), maze.open() ^ maze.start());
        group[0].steps() <= colour_bound(maze.start(), maze.door(), bits::peel(region, maze.ends()))
    })
}

fn open_board(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?.with_open(u64::MAX);
    let case = attempt.demanding(maze)?;
    // Some shapes have no such NO, so it is only preferred.
    let wants_no = attempt.lot.is_multiple_of(3) && attempt.failures < 40;
    answering(!wants_no, case)
}
