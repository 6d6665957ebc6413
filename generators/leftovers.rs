//! A small board after a larger one, whose answer changes if the larger one shows through.

use super::attempt::{Attempt, Group};
use super::{Family, Scope};
use crate::maze::{Case, Maze, bits};
use crate::solve::solve;

const SCOPE: Scope = Scope::CONTEST.walls(10, 35);

pub const STALE_FLOOR: Family = Family::adversarial(
    "stale-floor",
    "a small board after a larger one: YES only on the old board's next row or column",
    SCOPE,
    stale_floor,
);

pub const STALE_DOOR: Family = Family::adversarial(
    "stale-door",
    "a small board after a larger one: YES only to the old door, just past the edge",
    SCOPE,
    stale_door,
);

pub const STALE_WALLS: Family = Family::adversarial(
    "stale-walls",
    "a small board after a larger one: NO only if the old walls are still there",
    SCOPE,
    stale_walls,
);

/// A case, a smaller case, and the smaller one's size with a row or a column more.
fn pair(attempt: &mut Attempt) -> Option<(Case, Case, (u32, u32))> {
    let (large, small) = (attempt.shape(), attempt.shape());
    let wider = if attempt.index.is_multiple_of(2) {
        (small.0 + 1, small.1)
    } else {
        (small.0, small.1 + 1)
    };
    if wider.0 > large.0 || wider.1 > large.1 {
        return None;
    }
    let (large, small) = (attempt.maze_of(large)?, attempt.maze_of(small)?);
    Some((attempt.plausible(large)?, attempt.plausible(small)?, wider))
}

fn stale_floor(attempt: &mut Attempt) -> Option<Group> {
    let (large, small, (rows, cols)) = pair(attempt)?;
    let open = small.maze.open() | large.maze.floor() & !small.maze.board();
    let seen = Maze::new(rows, cols, open, small.maze.start(), small.maze.door())?;
    (!solve(&small) && solve(&small.with_maze(seen))).then(|| vec![large, small])
}

fn stale_door(attempt: &mut Attempt) -> Option<Group> {
    let (large, small, (rows, cols)) = pair(attempt)?;
    let door = attempt
        .draw
        .cell(bits::rectangle(rows, cols) & !small.maze.board())?;
    let large = large.with_maze(large.maze.with_ends(large.maze.start(), door)?);
    let seen = Maze::new(rows, cols, small.maze.floor(), small.maze.start(), door)?;
    (!solve(&small) && solve(&small.with_maze(seen))).then(|| vec![large, small])
}

fn stale_walls(attempt: &mut Attempt) -> Option<Group> {
    let (large, small, _) = pair(attempt)?;
    let seen = small.maze.with_open(small.maze.open() & large.maze.open());
    (solve(&small) && !solve(&small.with_maze(seen))).then(|| vec![large, small])
}
