//! Cases settled by the chessboard's colours, on which a search without that idea is slowest.

use super::{Family, FamilyKind};
use crate::Scope;
use crate::attempt::{Attempt, Group, single};
use tempter_maze::solve::{colour_bound, usable};

/// ```text
/// 6 6 32
/// ....X.
/// ..S...
/// D.....
/// ......
/// ......
/// ......
/// NO
/// ```
pub const WRONG_PARITY: Family = Family {
    name: "wrong-parity",
    kind: FamilyKind::Adversarial,
    about: "open boards and a long T of the wrong parity: times out a search without parity pruning",
    scope: Scope::BASE.sides(6, 6).walls(0, 3),
    make: wrong_parity,
};

/// ```text
/// 3 4 10
/// D...
/// ....
/// X.S.
/// NO
/// ```
pub const COLOUR_SHORTAGE: Family = Family {
    name: "colour-shortage",
    kind: FamilyKind::Adversarial,
    about: "right parity and enough cells, but too few of one colour",
    scope: Scope::BASE.sides(3, 6).walls(5, 25),
    make: colour_shortage,
};

fn wrong_parity(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    // Under the number of open cells, so that counting them does not help.
    let time = (maze.open_count() - 1).checked_sub(attempt.draw.below(6))?;
    if time % 2 == maze.manhattan() % 2 || time <= maze.distance()? {
        return None;
    }
    single(maze, time)
}

fn colour_shortage(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    let time = colour_bound(maze.start(), maze.door(), maze.free()) + 2;
    if time > usable(&maze).count() {
        return None;
    }
    single(maze, time)
}
