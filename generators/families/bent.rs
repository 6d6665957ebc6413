//! NOs that would be YES if one rule were bent.

use super::{Family, FamilyKind};
use crate::Scope;
use crate::attempt::{Attempt, Group};
use crate::bend::Bend;
use tempter_maze::Direction::{Down, Right};
use tempter_maze::solve::solve;
use tempter_maze::{Cells, Maze, Size, Symmetry};

const SCOPE: Scope = Scope::BASE.walls(10, 40);

/// ```text
/// 3 4 4
/// .S..
/// DX..
/// ...X
/// NO
/// ```
pub const CROSS_DOOR: Family = Family {
    name: "cross-door",
    kind: FamilyKind::Adversarial,
    about: "YES only if one may cross the door",
    scope: SCOPE,
    make: |attempt| yes_only_if(attempt, Bend::CrossDoor),
};

/// ```text
/// 3 4 9
/// S...
/// ....
/// .XXD
/// NO
/// ```
pub const REENTER_START: Family = Family {
    name: "reenter-start",
    kind: FamilyKind::Adversarial,
    about: "YES only if one may re-enter the start",
    scope: SCOPE,
    make: |attempt| yes_only_if(attempt, Bend::ReenterStart),
};

/// ```text
/// 3 4 6
/// X..D
/// .X..
/// ...S
/// NO
/// ```
pub const WRAP_EDGE: Family = Family {
    name: "wrap-edge",
    kind: FamilyKind::Adversarial,
    about: "YES only if one may wrap round an edge, to the next row or to the far side",
    scope: SCOPE,
    make: wrap_edge,
};

/// ```text
/// 3 4 4
/// SXD.
/// X...
/// ....
/// NO
/// ```
pub const WALK_OUTSIDE: Family = Family {
    name: "walk-outside",
    kind: FamilyKind::Adversarial,
    about: "YES only if one may step off the board",
    scope: Scope::BASE.walls(20, 45),
    make: walk_outside,
};

fn wrap_edge(attempt: &mut Attempt) -> Option<Group> {
    let bend = if attempt.index.is_multiple_of(2) {
        Bend::WrapRows
    } else {
        Bend::WrapAround
    };
    yes_only_if(attempt, bend)
}

/// A floor along the top and the left is part of a floor all round, and fits in 8×8 if the board
/// gives up its far row and column.
fn walk_outside(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    let case = attempt.with_plausible_time(maze)?;
    let size = Size::new(maze.rows().min(7) + 1, maze.cols().min(7) + 1);
    let inwards = |cells: Cells| cells.step(Down).step(Right);
    let skirted = Maze::new(
        size,
        !inwards(maze.walls()),
        inwards(maze.start()),
        inwards(maze.door()),
    )?;
    if solve(&case) || !solve(&case.with_maze(skirted)) {
        return None;
    }
    Some(vec![case.turned(attempt.draw.pick(&Symmetry::ALL[..4]))])
}

/// T passes the simple checks, so a program that makes them still gets as far as its mistake.
fn yes_only_if(attempt: &mut Attempt, bend: Bend) -> Option<Group> {
    let maze = attempt.maze()?;
    let case = attempt.with_plausible_time(maze)?;
    if solve(&case) || !bend.finds_path(&case) {
        return None;
    }
    Some(vec![case])
}
