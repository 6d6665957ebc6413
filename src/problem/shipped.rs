//! The files that go into packages.

use crate::maze::{Bounds, Case, Reader};

#[derive(Clone, Copy)]
pub struct ShippedFile {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! shipped {
    ($folder:literal, $name:literal) => {
        ShippedFile {
            name: $name,
            text: include_str!(concat!($folder, "/", $name)),
        }
    };
}

pub const PLAIN_DFS: ShippedFile = shipped!("solutions/accepted", "plain_dfs.cpp");
pub const TEXTBOOK_DFS: ShippedFile = shipped!("solutions/accepted", "textbook_dfs.c");
pub const PRUNED_DFS: ShippedFile = shipped!("solutions/accepted", "pruned_dfs.cpp");
pub const NO_PARITY_DFS: ShippedFile = shipped!("solutions/time_limit_exceeded", "no_parity_dfs.c");

pub struct WrongSolution {
    pub file: ShippedFile,
    /// Its name in the catalogue.
    pub fault: &'static str,
    /// Whether it searches as the textbook DFS does, and so can time out where that does.
    pub searches: bool,
}

pub const WRONG_SOLUTIONS: [WrongSolution; 4] = [
    WrongSolution {
        file: shipped!("solutions/wrong_answer", "shortest_path.cpp"),
        fault: "shortest-path-only",
        searches: false,
    },
    WrongSolution {
        file: shipped!("solutions/wrong_answer", "cell_count_off_by_one.c"),
        fault: "cell-count-off-by-one",
        searches: true,
    },
    WrongSolution {
        file: shipped!("solutions/wrong_answer", "found_flag_not_reset.c"),
        fault: "found-flag-not-reset",
        searches: true,
    },
    WrongSolution {
        file: shipped!("solutions/wrong_answer", "signed_parity.c"),
        fault: "signed-parity",
        searches: true,
    },
];

/// Inputs that the input validator has to reject.
pub const INVALID_INPUTS: [ShippedFile; 5] = [
    shipped!("invalid", "after_terminator.in"),
    shipped!("invalid", "no_start.in"),
    shipped!("invalid", "short_row.in"),
    shipped!("invalid", "two_doors.in"),
    shipped!("invalid", "zero_time.in"),
];

pub const ANSWER_VALIDATOR: &str = include_str!("validators/answer.cpp");

/// Standalone C++.
pub fn input_validator(bounds: &Bounds) -> String {
    let mut source = String::new();
    for (name, value) in [
        ("MIN_SIDE", bounds.rows.low()),
        ("MAX_SIDE", bounds.rows.high()),
        ("MIN_TIME", bounds.time.low()),
        ("MAX_TIME", bounds.time.high()),
        ("MAX_CASES", bounds.max_cases as u64),
    ] {
        source += &format!("#define {name} {value}\n");
    }
    source + "\n" + include_str!("validators/input.cpp")
}

/// The sample of the original statement. The built-in suites begin with it, so it is frozen.
pub(super) fn sample() -> Vec<Case> {
    let reader = Reader::new(include_str!("sample/sample.in").as_bytes(), "sample");
    reader
        .collect::<Result<_, _>>()
        .expect("the sample is well formed")
}
