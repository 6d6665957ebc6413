//! Successors to the families that stop at 6×6, or that name that size's numbers.

use super::long_search::{LONG_NO, LONG_YES};
use super::{Family, FamilyKind};
use crate::Scope;
use crate::attempt::{Attempt, Group};
use crate::facts::solve;
use tempter_core::maze::Direction::{Down, Right};
use tempter_core::maze::{Case, Cells, Maze, Size, Span, Symmetry};

/// A search on an open board of more cells is unfair to the plain DFS.
pub const LARGEST_ROOM: u32 = 36;

/// ```text
/// 3 4 4
/// SXD.
/// X...
/// ....
/// NO
/// ```
pub const SKIRT_EDGE: Family = Family {
    name: "skirt-edge",
    kind: FamilyKind::Adversarial,
    about: "like walk-outside, at any size: YES only if one may step off the board",
    scope: Scope::BASE.walls(20, 45),
    make: skirt_edge,
};

/// ```text
/// 7 7 33    7 7 33
/// .....DX   ......X
/// .....XX   .....SX
/// ......X   .....XX
/// ......X   ......X
/// ......X   ......X
/// .SX...X   DX....X
/// XXXXXXX   XXXXXXX
/// YES       YES
/// ```
pub const LONG_YES_ROOM: Family = Family {
    name: "long-yes-room",
    kind: FamilyKind::Adversarial,
    about: "like long-yes, at any size: in a room of up to 36 cells, with walls round it",
    scope: LONG_YES.scope,
    make: |attempt| in_a_room(attempt, &LONG_YES),
};

/// ```text
/// 7 7 33
/// ....XDX
/// ......X
/// ......X
/// .S....X
/// ....X.X
/// ......X
/// XXXXXXX
/// NO
/// ```
pub const LONG_NO_ROOM: Family = Family {
    name: "long-no-room",
    kind: FamilyKind::Adversarial,
    about: "like long-no, at any size: in a room of up to 36 cells, with walls round it",
    scope: LONG_NO.scope,
    make: |attempt| in_a_room(attempt, &LONG_NO),
};

/// ```text
/// 2 2 49
/// SD
/// ..
/// NO
/// ```
pub const EXTREMES: Family = Family {
    name: "extremes",
    kind: FamilyKind::Adversarial,
    about: "like extreme-time, at any bounds: the least and the most of N, M and T, in every mix",
    scope: Scope::BASE.walls(0, 60),
    make: extremes,
};

/// A floor along the top and the left is part of a floor all round, and fits in 8×8 if the board
/// gives up its far row and column.
fn skirt_edge(attempt: &mut Attempt) -> Option<Group> {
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

/// Walls round a room change no reference solution's cost.
fn in_a_room(attempt: &mut Attempt, family: &Family) -> Option<Group> {
    let size = attempt.size();
    let mut room = size;
    while room.area() > LARGEST_ROOM {
        if room.rows > room.cols {
            room.rows -= 1;
        } else {
            room.cols -= 1;
        }
    }
    let mut group = attempt.on_boards_of(room, family.make)?;
    for case in &mut group {
        let down = attempt
            .draw
            .below(size.rows.checked_sub(case.maze.rows())? + 1);
        let right = attempt
            .draw
            .below(size.cols.checked_sub(case.maze.cols())? + 1);
        case.maze = case.maze.embedded(size, down, right)?;
    }
    Some(group)
}

/// The first eight groups are the eight mixes, the largest first.
fn extremes(attempt: &mut Attempt) -> Option<Group> {
    let Scope {
        rows, cols, time, ..
    } = attempt.scope;
    let index = attempt.index;
    let end = |span: Span, bit: u64| {
        if index & bit == 0 {
            span.high()
        } else {
            span.low()
        }
    };
    let maze = attempt.maze_of(Size::new(end(rows, 1) as u32, end(cols, 2) as u32))?;
    let case = Case::new(maze, end(time, 4))?;
    if !case.has_right_parity() {
        return None;
    }
    Some(vec![case])
}
