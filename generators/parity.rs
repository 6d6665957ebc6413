//! Cases settled by the chessboard's colours, on which a search without that idea is slowest.

use super::attempt::{Attempt, Group, single};
use super::{Family, Scope};
use crate::solve::{self, colour_bound};

pub const WRONG_PARITY: Family = Family::adversarial(
    "wrong-parity",
    "open boards and a long T of the wrong parity: times out a search without the parity cut",
    Scope::CONTEST.sides(6, 6).walls(0, 3),
    wrong_parity,
);

pub const COLOUR_SHORTAGE: Family = Family::adversarial(
    "colour-shortage",
    "right parity and enough cells, but too few of one colour",
    Scope::CONTEST.sides(3, 6).walls(5, 25),
    colour_shortage,
);

fn wrong_parity(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    // Under the number of open cells, so that counting them does not help.
    let time = (maze.open_count() - 1).checked_sub(attempt.draw.below(6))?;
    (time % 2 != maze.manhattan() % 2 && time > maze.distance()?).then(|| single(maze, time))?
}

fn colour_shortage(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze().filter(|maze| maze.distance().is_some())?;
    let time = colour_bound(maze.start(), maze.door(), maze.open() ^ maze.start()) + 2;
    (time <= solve::usable(&maze).count_ones()).then(|| single(maze, time))?
}
