//! Two cases side by side that differ in one thing and in their answer, for programs that keep
//! answers under a key that leaves that thing out.

use super::attempt::{Attempt, Group};
use super::{Family, Scope};
use crate::maze::{Case, bits};
use crate::solve::solve;

const SCOPE: Scope = Scope::CONTEST.sides(3, 6).walls(5, 30);

pub const WALL_TWINS: Family = Family::adversarial(
    "wall-twins",
    "a YES and a NO that differ in one wall",
    SCOPE,
    |attempt| {
        twins(attempt, |attempt, case| {
            let flipped = attempt.draw.cell(case.maze.board() & !case.maze.ends())?;
            Some(case.with_maze(case.maze.with_open(case.maze.open() ^ flipped)))
        })
    },
);

pub const TIME_TWINS: Family = Family::adversarial(
    "time-twins",
    "a YES and a NO that differ only in T",
    SCOPE,
    |attempt| {
        twins(attempt, |_, case| {
            Case::new(case.maze, case.time.checked_sub(2)?)
        })
    },
);

pub const END_TWINS: Family = Family::adversarial(
    "end-twins",
    "a YES and a NO that differ only in where S or D is",
    SCOPE,
    |attempt| {
        twins(attempt, |attempt, case| {
            let (maze, moved) = (case.maze, attempt.draw.cell(case.maze.floor())?);
            let (start, door) =
                [(moved, maze.door()), (maze.start(), moved)][attempt.index as usize % 2];
            Some(case.with_maze(maze.with_ends(start, door)?))
        })
    },
);

pub const SHAPE_TWINS: Family = Family::adversarial(
    "shape-twins",
    "a YES and a NO with the same letters in the same order, but N and M swapped",
    SCOPE,
    |attempt| {
        twins(attempt, |_, case| {
            let (rows, cols) = (case.maze.rows(), case.maze.cols());
            let refolded =
                |row, col| bits::cell((row * cols + col) / rows, (row * cols + col) % rows);
            Some(case.with_maze(case.maze.mapped(cols, rows, refolded)?))
        })
    },
);

fn twins(attempt: &mut Attempt, vary: fn(&mut Attempt, Case) -> Option<Case>) -> Option<Group> {
    let maze = attempt.maze()?;
    let case = attempt.demanding(maze)?;
    let twin = vary(attempt, case).filter(|twin| !twin.is_trivial_no())?;
    let mut pair = vec![case, twin];
    attempt.draw.shuffle(&mut pair);
    (solve(&case) != solve(&twin)).then_some(pair)
}
