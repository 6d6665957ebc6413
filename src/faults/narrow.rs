//! Integers, arrays and buffers that are too small.

use super::geometry::aliased;
use super::{Fault, Model, Needs, Reply, ShownBy, Witness};
use tempter_generators::families;
use tempter_maze::solve::has_path;
use tempter_maze::{Bounds, Case, Cells, Maze, Test};

pub const ALL: &[Fault] = &[
    Fault {
        name: "marks-in-32-bits",
        hint: "The marks are bits of a 32-bit integer, so the last four of 36 cells share the first four's.",
        shown_by: ShownBy::family(&families::HAMILTONIAN).with("--rows 6 --cols 6"),
        needs: Needs::OVER_32_CELLS,
        model: Model::Rule(marks_in_32_bits),
    },
    Fault {
        name: "path-limited-to-32",
        hint: "It has room for a path of 32 cells, but one can have 36.",
        shown_by: ShownBy::family(&families::HAMILTONIAN).with("--rows 6 --cols 6"),
        needs: Needs::OVER_32_CELLS.and(|bounds| bounds.time.high() >= 32),
        model: Model::Rule(|case, yes| Some(yes && case.time < 32)),
    },
    Fault {
        name: "lengths-in-32-bits",
        hint: "It keeps the possible lengths as bits of a 32-bit integer, so T and T - 32 are one.",
        shown_by: ShownBy::family(&families::BIG_TIME),
        needs: Needs::bounds(|bounds| bounds.time.high() >= 33 || bounds.largest().area() > 33),
        model: Model::Rule(|case, yes| Some(yes || has_path(&case.maze, case.steps() ^ 32))),
    },
    Fault {
        name: "time-clamped",
        hint: "It lowers a large T to what the board could hold, and then answers for that.",
        shown_by: ShownBy::family(&families::BIG_TIME),
        needs: Needs::NOTHING,
        model: Model::Rule(time_clamped),
    },
    Fault {
        name: "room-for-1000-cases",
        hint: "It has room for 1,000 cases, but a file can hold 2,000.",
        shown_by: ShownBy::family(&families::RANDOM).with("--cases 2000"),
        needs: Needs::bounds(|bounds| bounds.max_cases > 1000).in_a(Witness::LongFile),
        model: Model::File(|test| right_on_first(test, 1000)),
    },
    Fault {
        name: "input-buffer-64-kib",
        hint: "It reads the input into a buffer of 64 KiB, but a file can be larger.",
        shown_by: ShownBy::family(&families::RANDOM)
            .with("--cases 2000 --rows 6 --cols 6 --walls 30..45"),
        needs: Needs::bounds(|bounds| most_bytes(bounds) > 64 * 1024).in_a(Witness::LongFile),
        model: Model::File(input_buffer_64_kib),
    },
    Fault {
        name: "case-stamp-in-a-byte",
        hint: "It marks cells with the case number in a byte, so in every 256th case all look entered.",
        shown_by: ShownBy::family(&families::RANDOM).with("--cases 2000 --yes 100"),
        needs: Needs::bounds(|bounds| bounds.max_cases >= 256).in_a(Witness::LongFile),
        model: Model::File(case_stamp_in_a_byte),
    },
];

fn most_bytes(bounds: &Bounds) -> usize {
    let size = bounds.largest();
    let first_line = format!("N M {}\n", bounds.time.high()).len();
    bounds.max_cases * (first_line + (size.rows * (size.cols + 1)) as usize)
}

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
