//! Integers, arrays and buffers that are too small.

use super::geometry::aliased;
use super::{Fault, Model};
use crate::maze::Maze;
use crate::maze::bits::{self, Cells};
use crate::solve::has_path;

pub const ALL: &[Fault] = &[
    Fault {
        name: "marks-in-32-bits",
        hint: "The marks are bits of a 32-bit integer, so the last four of 36 cells share the first four's.",
        generator: "adversarial --family hamiltonian --rows 6 --cols 6",
        model: Model::Rule(|case, yes| {
            let maze = &case.maze;
            if beyond_32_bits(maze) == 0 {
                Some(yes)
            } else {
                aliased(case, yes, |cell| number(maze, cell) % 32)
            }
        }),
    },
    Fault {
        name: "path-limited-to-32",
        hint: "It has room for a path of 32 cells, but one can have 36.",
        generator: "adversarial --family hamiltonian --rows 6 --cols 6",
        model: Model::Rule(|case, yes| Some(yes && case.time < 32)),
    },
    Fault {
        name: "lengths-in-32-bits",
        hint: "It keeps the possible lengths as bits of a 32-bit integer, so T and T - 32 are one.",
        generator: "adversarial --family big-time",
        model: Model::Rule(|case, yes| Some(yes || has_path(&case.maze, case.steps() ^ 32))),
    },
    Fault {
        name: "time-clamped",
        hint: "It lowers a large T to what the board could hold, and then answers for that.",
        generator: "adversarial --family big-time",
        model: Model::Rule(|case, yes| {
            let excess = case
                .steps()
                .saturating_sub(case.maze.open_count() - 1)
                .next_multiple_of(2);
            Some(yes || has_path(&case.maze, case.steps().saturating_sub(excess)))
        }),
    },
    Fault {
        name: "room-for-1000-cases",
        hint: "It has room for 1,000 cases, but a file can hold 2,000.",
        generator: "random --cases 2000",
        model: Model::File(|test| test.answers.iter().take(1000).copied().map(Some).collect()),
    },
    Fault {
        name: "input-buffer-64-kib",
        hint: "It reads the input into a buffer of 64 KiB, but a file can be larger.",
        generator: "random --cases 2000 --rows 6 --cols 6 --walls 30..45",
        model: Model::File(|test| {
            let mut read = 0;
            let fitting = test
                .cases
                .iter()
                .zip(&test.answers)
                .take_while(|(case, _)| {
                    read += case.to_string().len();
                    read <= 64 * 1024
                });
            fitting.map(|(_, &yes)| Some(yes)).collect()
        }),
    },
    Fault {
        name: "case-stamp-in-a-byte",
        hint: "It marks cells with the case number in a byte, so in every 256th case all look entered.",
        generator: "random --cases 2000 --yes 100",
        model: Model::File(|test| {
            (1..)
                .zip(&test.answers)
                .map(|(n, &yes)| Some(yes && n % 256 != 0))
                .collect()
        }),
    },
];

fn number(maze: &Maze, cell: Cells) -> u32 {
    bits::row(cell) * maze.cols() + bits::col(cell)
}

/// The cells whose number in reading order does not fit.
pub fn beyond_32_bits(maze: &Maze) -> Cells {
    bits::each(maze.board()).skip(32).sum()
}
