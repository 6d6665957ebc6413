//! The files that go into packages.

use crate::maze::{Bounds, Case, Reader};
use crate::solve::cost::ReferenceSolution;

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

pub const FLOOD_FILL_DFS: ShippedFile = shipped!("solutions/accepted", "flood_fill_dfs.cpp");

/// The program that a reference solution of the ladder stands for.
pub fn program_of(solution: ReferenceSolution) -> ShippedFile {
    match solution {
        ReferenceSolution::NoParity => NO_PARITY_DFS,
        ReferenceSolution::Textbook => TEXTBOOK_DFS,
        ReferenceSolution::Pruned => FLOOD_FILL_DFS,
        ReferenceSolution::Plain
        | ReferenceSolution::NoDepthStop
        | ReferenceSolution::SearchesOn => PLAIN_DFS,
    }
}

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

/// Judges output just as tempter does, by Kattis's protocol and by testlib's.
pub const OUTPUT_VALIDATOR: &str = include_str!("validators/output.cpp");
pub const TESTLIB_CHECKER: &str = include_str!("validators/checker.cpp");

/// Standalone C++. `subtasks` are the bounds that `--group 1`, `--group 2` and so on choose.
pub fn input_validator(bounds: &Bounds, subtasks: &[Bounds], for_testlib: bool) -> String {
    let mut rows = Vec::new();
    for Bounds {
        rows: n,
        cols: m,
        time: t,
        max_cases,
    } in [bounds].into_iter().chain(subtasks)
    {
        let [n, m, t] = [n, m, t].map(|span| format!("{{{}, {}}}", span.low(), span.high()));
        rows.push(format!("{{{n}, {m}, {t}, {max_cases}}}"));
    }
    let (valid, invalid) = if for_testlib { (0, 3) } else { (42, 43) };
    let defines = format!(
        "#define BOUNDS {}\n#define VALID {valid}\n#define INVALID {invalid}\n",
        rows.join(", ")
    );
    defines + "\n" + include_str!("validators/input.cpp")
}

/// The sample of the original statement. The built-in suites begin with it, so it is frozen.
pub(super) fn sample() -> Vec<Case> {
    let reader = Reader::new(include_str!("sample/sample.in").as_bytes(), "sample");
    reader
        .collect::<Result<_, _>>()
        .expect("the sample is well formed")
}
