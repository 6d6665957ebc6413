//! Boards on which much of the floor is out of a path's reach.

use super::attempt::{Attempt, Group, single};
use super::{Family, Scope};
use crate::maze::bits;
use crate::solve;

pub const SEALED_DOOR: Family = Family::adversarial(
    "sealed-door",
    "a plausible T, but walls part the door from the start",
    Scope::CONTEST.sides(3, 6).walls(0, 25),
    sealed_door,
);

pub const NECK: Family = Family::adversarial(
    "neck",
    "a room behind a one-cell neck; T is the longest path without the room, or needs the room",
    Scope::CONTEST.sides(4, 6).walls(0, 10),
    neck,
);

fn sealed_door(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    // Either end may be the one in the small room.
    let mut room = if attempt.lot.is_multiple_of(3) {
        maze.start()
    } else {
        maze.door()
    };
    for _ in 0..attempt.draw.below(5) {
        room |= attempt.draw.cell(bits::around(room) & maze.floor())?;
    }
    let maze = maze.with_open(maze.open() & (room | !bits::around(room)));
    maze.distance()
        .is_none()
        .then(|| Some(vec![attempt.demanding(maze)?]))?
}

fn neck(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    let corner = bits::rectangle(2 + attempt.draw.below(2), 2 + attempt.draw.below(5));
    let room = corner & maze.board();
    let fence = bits::around(room) & !room & maze.board();
    if (room | fence) & maze.ends() != 0 {
        return None;
    }
    let gap = attempt.draw.cell(fence)?;
    let maze = maze.with_open(maze.open() & !fence | room | gap);
    let time = solve::longest(&maze)? + attempt.lot % 2 * 2;
    let connected = bits::flood(maze.start(), maze.open()) & room != 0;
    connected.then(|| single(maze.turned(attempt.draw.below(4)), time))?
}
