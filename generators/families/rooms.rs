//! Boards on which much of the floor is out of a path's reach.

use super::{Family, FamilyKind};
use crate::Scope;
use crate::attempt::{Attempt, Group, single};
use tempter_maze::solve::longest;
use tempter_maze::{Cells, Symmetry};

/// ```text
/// 4 4 9
/// ..X.
/// ...X
/// ..X.
/// SX.D
/// NO
/// ```
pub const SEALED_DOOR: Family = Family {
    name: "sealed-door",
    kind: FamilyKind::Adversarial,
    about: "a plausible T, but walls part the door from the start",
    scope: Scope::BASE.sides(3, 6).walls(0, 25),
    make: sealed_door,
};

/// ```text
/// 5 5 8
/// D...S
/// .XX..
/// ...X.
/// ...X.
/// ...X.
/// NO
/// ```
pub const NECK: Family = Family {
    name: "neck",
    kind: FamilyKind::Adversarial,
    about: "a room behind a one-cell neck; T is the longest path without the room, or needs the room",
    scope: Scope::BASE.sides(4, 6).walls(0, 10),
    make: neck,
};

fn sealed_door(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    // Either end may be the one in the small room.
    let mut room = if attempt.roll.is_multiple_of(3) {
        maze.start()
    } else {
        maze.door()
    };
    for _ in 0..attempt.draw.below(5) {
        room |= attempt.draw.cell(room.around() & maze.floor())?;
    }
    let maze = maze.with_walls_on(room.around().without(room));
    if maze.distance().is_some() {
        return None;
    }
    Some(vec![attempt.with_long_time(maze)?])
}

fn neck(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    let rows = 2 + attempt.draw.below(2);
    let cols = 2 + attempt.draw.below(5);
    let room = Cells::rectangle(rows, cols) & maze.board();
    let fence = room.around().without(room) & maze.board();
    if (room | fence).meets(maze.ends()) {
        return None;
    }

    let gap = attempt.draw.cell(fence)?;
    let maze = maze.with_open(maze.open().without(fence) | room | gap);
    if !maze.start().flood(maze.open()).meets(room) {
        return None;
    }
    let beyond = if attempt.roll.is_multiple_of(2) { 0 } else { 2 };
    let time = longest(&maze)? + beyond;
    single(maze.turned(attempt.draw.pick(&Symmetry::ALL[..4])), time)
}
