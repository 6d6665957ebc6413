//! Two cases side by side that differ in one thing and in their answer, for programs that keep
//! answers under a key that leaves that thing out.

use super::{Family, FamilyKind};
use crate::Scope;
use crate::attempt::{Attempt, Group};
use tempter_maze::solve::solve;
use tempter_maze::{Case, Cells};

const SCOPE: Scope = Scope::BASE.sides(3, 6).walls(5, 30);

/// ```text
/// 3 4 6     3 4 6
/// .SX.      .S..
/// X...      X...
/// XDXX      XDXX
/// NO        YES
/// ```
pub const WALL_TWINS: Family = Family {
    name: "wall-twins",
    kind: FamilyKind::Adversarial,
    about: "a YES and a NO that differ in one wall",
    scope: SCOPE,
    make: |attempt| twins(attempt, with_one_wall_changed),
};

/// ```text
/// 3 4 1     3 4 3
/// ..X.      ..X.
/// ..XD      ..XD
/// X..S      X..S
/// YES       NO
/// ```
pub const TIME_TWINS: Family = Family {
    name: "time-twins",
    kind: FamilyKind::Adversarial,
    about: "a YES and a NO that differ only in T",
    scope: SCOPE,
    make: |attempt| twins(attempt, two_seconds_sooner),
};

/// ```text
/// 3 4 6     3 4 6
/// ...S      ....
/// D..X      D..X
/// ..X.      ..XS
/// YES       NO
/// ```
pub const END_TWINS: Family = Family {
    name: "end-twins",
    kind: FamilyKind::Adversarial,
    about: "a YES and a NO that differ only in where S or D is",
    scope: SCOPE,
    make: |attempt| twins(attempt, with_one_end_moved),
};

/// ```text
/// 3 4 6     4 3 6
/// X.DX      X.D
/// ...X      X..
/// S...      .XS
///           ...
/// YES       NO
/// ```
pub const SHAPE_TWINS: Family = Family {
    name: "shape-twins",
    kind: FamilyKind::Adversarial,
    about: "a YES and a NO with the same letters in the same order, but N and M swapped",
    scope: SCOPE,
    make: |attempt| twins(attempt, refolded),
};

fn twins(attempt: &mut Attempt, vary: fn(&mut Attempt, Case) -> Option<Case>) -> Option<Group> {
    let maze = attempt.maze()?;
    let case = attempt.with_long_time(maze)?;
    let twin = vary(attempt, case)?;
    if twin.is_trivial_no() {
        return None;
    }
    let mut pair = vec![case, twin];
    attempt.draw.shuffle(&mut pair);
    if solve(&case) == solve(&twin) {
        return None;
    }
    Some(pair)
}

fn with_one_wall_changed(attempt: &mut Attempt, case: Case) -> Option<Case> {
    let maze = case.maze;
    let changed = attempt.draw.cell(maze.board().without(maze.ends()))?;
    Some(case.with_maze(maze.with_open(maze.open() ^ changed)))
}

fn two_seconds_sooner(_: &mut Attempt, case: Case) -> Option<Case> {
    Case::new(case.maze, case.time.checked_sub(2)?)
}

fn with_one_end_moved(attempt: &mut Attempt, case: Case) -> Option<Case> {
    let maze = case.maze;
    let place = attempt.draw.cell(maze.floor())?;
    let moved = if attempt.index.is_multiple_of(2) {
        maze.with_ends(place, maze.door())?
    } else {
        maze.with_ends(maze.start(), place)?
    };
    Some(case.with_maze(moved))
}

fn refolded(_: &mut Attempt, case: Case) -> Option<Case> {
    let old = case.maze.size();
    let new = old.transposed();
    let maze = case.maze.mapped(new, |cell| {
        let place = cell.row() * old.cols + cell.col();
        Cells::at(place / new.cols, place % new.cols)
    })?;
    Some(case.with_maze(maze))
}
