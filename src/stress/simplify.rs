//! The cases that are one step simpler than a given one.
//!
//! Each has a smaller board, or else fewer open cells, a smaller T, or an end nearer the top left,
//! so shrinking always ends. Walls are added and never removed: the fewer the open cells, the
//! fewer the paths to trace by hand.

use crate::maze::bits::{self, Cells};
use crate::maze::{Case, Maze, limits};
use crate::solve;

/// The case that is simpler than all others.
pub fn simplest() -> Case {
    Case {
        maze: Maze::new(2, 2, 0, 1, 2).expect("both ends are on the board"),
        time: 1,
    }
}

/// The most promising first, all within the contest's limits.
pub fn simpler(case: Case) -> impl Iterator<Item = Case> {
    let Case { maze, time } = case;
    // Taking cells away shortens the paths, so T has to be allowed to follow.
    let shorter = move |maze: Maze, most: u64| {
        (0..=most).filter_map(move |less| Case::new(maze, time.checked_sub(less)?))
    };
    let smaller = lines()
        .filter_map(move |line| without_line(maze, line))
        .flat_map(move |maze| {
            let longest = solve::longest(&maze)
                .map(u64::from)
                .into_iter()
                .flat_map(|longest| [longest, longest + 2]);
            shorter(maze, 4).chain(
                longest
                    .filter(move |&t| t < time)
                    .map(move |time| Case { maze, time }),
            )
        });
    let useless = maze.floor() & !solve::usable(&maze);
    let walls = [maze.floor(), useless]
        .into_iter()
        .filter(|cells| *cells != 0)
        .chain(bits::each(maze.floor()));
    let walled =
        walls.flat_map(move |cells| shorter(maze.with_open(maze.open() & !cells), 2).step_by(2));
    let advanced = moved_ends(maze, move |end| bits::around(end) & maze.floor(), false)
        .flat_map(move |maze| shorter(maze, 1).skip(1));
    let sooner = [1, 2, time / 4 * 2, time / 2]
        .into_iter()
        .chain((1..=2).filter_map(move |less| time.checked_sub(less)));
    let sooner = sooner
        .filter(move |&t| t < time)
        .filter_map(move |time| Case::new(maze, time));
    let tidier = moved_ends(
        maze,
        move |end| (end - 1) & maze.board() & bits::around(bits::around(end) | end),
        true,
    );
    (smaller
        .chain(walled)
        .chain(advanced)
        .chain(sooner)
        .chain(tidier.map(move |maze| Case { maze, time })))
    .filter(Case::is_within_limits)
}

/// The whole file without one row or one column, for cases that fail only by how they overlap.
pub fn all_without_a_line(cases: Vec<Case>) -> impl Iterator<Item = Vec<Case>> {
    let without = |case: &Case, line| {
        without_line(case.maze, line).map_or(*case, |maze| case.with_maze(maze))
    };
    lines().map(move |line| cases.iter().map(|case| without(case, line)).collect())
}

/// Every row and column, as the symmetry that makes it a row, and that row.
fn lines() -> impl Iterator<Item = (u32, u32)> {
    [0, 4].into_iter().flat_map(|symmetry| {
        (0..*limits::SIDE.end())
            .rev()
            .map(move |row| (symmetry, row))
    })
}

/// `None` if the line holds an end, or the board cannot spare it.
fn without_line(maze: Maze, (symmetry, gone): (u32, u32)) -> Option<Maze> {
    let maze =
        Some(maze.turned(symmetry)).filter(|maze| maze.rows() > gone.max(*limits::SIDE.start()))?;
    let moved = |row, col| {
        if row == gone {
            0
        } else {
            bits::cell(row - u32::from(row > gone), col)
        }
    };
    Some(
        maze.mapped(maze.rows() - 1, maze.cols(), moved)?
            .turned(symmetry),
    )
}

/// The maze with one end moved to one of `targets(end)`. It leaves behind what it found there,
/// except that floor stays only if `keeps_floor`.
fn moved_ends(
    maze: Maze,
    targets: impl Fn(Cells) -> Cells,
    keeps_floor: bool,
) -> impl Iterator<Item = Maze> {
    let starts = bits::each(targets(maze.start())).map(move |start| (start, maze.door()));
    let doors = bits::each(targets(maze.door())).map(move |door| (maze.start(), door));
    starts.chain(doors).filter_map(move |(start, door)| {
        let leaves_floor = keeps_floor && (start | door) & maze.floor() != 0;
        Some(maze.with_ends(start, door)?.with_open(if leaves_floor {
            maze.open()
        } else {
            maze.floor()
        }))
    })
}
