//! Integers, arrays and buffers that are too small.

use super::geometry::aliased;
use super::{Fault, Model, Reply};
use tempter_core::Test;
use tempter_core::maze::{Case, Cells, Maze};
use tempter_core::solve::has_path;

pub const ALL: &[Fault] = &[
    Fault {
        name: "marks-in-32-bits",
        hint: "The marks are bits of a 32-bit integer, so the last four of 36 cells share the first four's.",
        generator: "adversarial --family hamiltonian --rows 6 --cols 6",
        model: Model::Rule(marks_in_32_bits),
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
        model: Model::Rule(time_clamped),
    },
    Fault {
        name: "room-for-1000-cases",
        hint: "It has room for 1,000 cases, but a file can hold 2,000.",
        generator: "random --cases 2000",
        model: Model::File(|test| right_on_first(test, 1000)),
    },
    Fault {
        name: "input-buffer-64-kib",
        hint: "It reads the input into a buffer of 64 KiB, but a file can be larger.",
        generator: "random --cases 2000 --rows 6 --cols 6 --walls 30..45",
        model: Model::File(input_buffer_64_kib),
    },
    Fault {
        name: "case-stamp-in-a-byte",
        hint: "It marks cells with the case number in a byte, so in every 256th case all look entered.",
        generator: "random --cases 2000 --yes 100",
        model: Model::File(case_stamp_in_a_byte),
    },
];

/// The cells whose number in reading order does not fit.
pub fn beyond_32_bits(maze: &Maze) -> Cells {
    maze.board().into_iter().skip(32).collect()
}

fn marks_in_32_bits(case: &Case, yes: bool) -> Reply {
    if beyond_32_bits(&case.maze).is_empty() {
        return Some(yes);
    }
    aliased(case, yes, |cell| {
        (cell.row() * case.maze.cols() + cell.col()) % 32
    })
}

fn time_clamped(case: &Case, yes: bool) -> Reply {
    let excess = case.steps().saturating_sub(case.maze.open_count() - 1);
    let clamped = case.steps().saturating_sub(excess.next_multiple_of(2));
    Some(yes || has_path(&case.maze, clamped))
}

/// The right answers to so many cases, and no more.
pub fn right_on_first(test: &Test, count: usize) -> Vec<Reply> {
    test.answers.iter().take(count).copied().map(Some).collect()
}

fn input_buffer_64_kib(test: &Test) -> Vec<Reply> {
    let mut bytes = 0;
    let mut fitting = 0;
    for case in &test.cases {
        bytes += case.to_string().len();
        if bytes > 64 * 1024 {
            break;
        }
        fitting += 1;
    }
    right_on_first(test, fitting)
}

fn case_stamp_in_a_byte(test: &Test) -> Vec<Reply> {
    let numbered = (1..).zip(&test.answers);
    numbered
        .map(|(number, &yes)| Some(yes && number % 256 != 0))
        .collect()
}
