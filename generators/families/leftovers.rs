//! A small board after a larger one, whose answer changes if the larger one shows through.

use super::{Family, FamilyKind};
use crate::Scope;
use crate::attempt::{Attempt, Group};
use tempter_maze::solve::solve;
use tempter_maze::{Case, Maze, Size};

const SCOPE: Scope = Scope::BASE.walls(10, 35);

/// ```text
/// 3 4 2     2 4 5
/// X..D      ..D.
/// ..S.      S.X.
/// ...X
/// YES       NO
/// ```
pub const STALE_FLOOR: Family = Family {
    name: "stale-floor",
    kind: FamilyKind::Adversarial,
    about: "a small board after a larger one: YES only on the old board's next row or column",
    scope: SCOPE,
    make: stale_floor,
};

/// ```text
/// 3 3 5     2 3 3
/// XXX       .SD
/// ...       .X.
/// D.S
/// NO        NO
/// ```
pub const STALE_DOOR: Family = Family {
    name: "stale-door",
    kind: FamilyKind::Adversarial,
    about: "a small board after a larger one: YES only to the old door, just past the edge",
    scope: SCOPE,
    make: stale_door,
};

/// ```text
/// 3 4 6     2 3 3
/// X..D      DSX
/// X.S.      ...
/// ...X
/// YES       YES
/// ```
pub const STALE_WALLS: Family = Family {
    name: "stale-walls",
    kind: FamilyKind::Adversarial,
    about: "a small board after a larger one: NO only if the old walls are still there",
    scope: SCOPE,
    make: stale_walls,
};

struct Pair {
    large: Case,
    small: Case,
    /// The small board with a row or a column more.
    overrun: Size,
}

impl Pair {
    fn draw(attempt: &mut Attempt) -> Option<Self> {
        let large = attempt.size();
        let small = attempt.size();
        let overrun = if attempt.index.is_multiple_of(2) {
            Size::new(small.rows + 1, small.cols)
        } else {
            Size::new(small.rows, small.cols + 1)
        };
        if overrun.rows > large.rows || overrun.cols > large.cols {
            return None;
        }
        let large = attempt.maze_of(large)?;
        let small = attempt.maze_of(small)?;
        Some(Self {
            large: attempt.with_plausible_time(large)?,
            small: attempt.with_plausible_time(small)?,
            overrun,
        })
    }

    /// The two cases, if the small one has this answer, and the other to a program that sees `seen`.
    fn if_misleading(self, answer: bool, seen: Maze) -> Option<Group> {
        if solve(&self.small) != answer || solve(&self.small.with_maze(seen)) == answer {
            return None;
        }
        Some(vec![self.large, self.small])
    }
}

fn stale_floor(attempt: &mut Attempt) -> Option<Group> {
    let pair = Pair::draw(attempt)?;
    let small = pair.small.maze;
    let old_floor = pair.large.maze.floor().without(small.board());
    let seen = Maze::new(
        pair.overrun,
        small.open() | old_floor,
        small.start(),
        small.door(),
    )?;
    pair.if_misleading(false, seen)
}

fn stale_door(attempt: &mut Attempt) -> Option<Group> {
    let mut pair = Pair::draw(attempt)?;
    let (large, small) = (pair.large.maze, pair.small.maze);
    let old_door = attempt
        .draw
        .cell(pair.overrun.cells().without(small.board()))?;
    pair.large.maze = large.with_ends(large.start(), old_door)?;
    let seen = Maze::new(pair.overrun, small.floor(), small.start(), old_door)?;
    pair.if_misleading(false, seen)
}

fn stale_walls(attempt: &mut Attempt) -> Option<Group> {
    let pair = Pair::draw(attempt)?;
    let seen = pair.small.maze.with_walls_on(pair.large.maze.walls());
    pair.if_misleading(true, seen)
}
