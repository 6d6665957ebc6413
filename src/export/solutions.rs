//! Chooses the solutions to ship: only those whose verdict on this data is certain.
//!
//! It goes by counted cells and by the fault models, never by a clock or a compiler, so that the
//! same data gives the same package everywhere.

use rayon::prelude::*;

use super::{Package, Problem};
use crate::faults;
use crate::maze::limits::FAIR_COST;
use crate::solve::cost::{Yardstick, plain_cost};

/// Cells that take a compiled yardstick well over twice the limit, the margin that verifiers want.
const TOO_SLOW: u64 = 500_000_000;

/// A fixture's path below `solutions`, and its text.
macro_rules! fixture {
    ($path:literal) => {
        (
            $path,
            include_str!(concat!("../../fixtures/solutions/", $path)),
        )
    };
}

pub fn add_to(package: &mut Package, problem: &Problem) {
    let tests = &problem.tests;
    let is_fair = tests
        .par_iter()
        .all(|test| plain_cost(&test.cases, FAIR_COST).is_some());
    let times_out = |yardstick: Yardstick| {
        tests
            .iter()
            .rev()
            .any(|test| yardstick.always_exceeds(&test.nos(), TOO_SLOW))
    };
    let catches = |name| {
        faults::catalogue().any(|fault| fault.name == name && fault.caught_by(tests).is_some())
    };
    let textbook = fixture!("accepted/textbook_dfs.c");
    // A wrong answer may never time out, and all but the first search as the textbook does.
    let choices = [
        (fixture!("accepted/pruned_dfs.cpp"), true),
        (fixture!("accepted/plain_dfs.cpp"), is_fair),
        (textbook, is_fair),
        (
            fixture!("wrong_answer/shortest_path.cpp"),
            catches("shortest-path-only"),
        ),
        (
            fixture!("wrong_answer/cell_count_off_by_one.c"),
            is_fair && catches("cell-count-off-by-one"),
        ),
        (
            fixture!("wrong_answer/found_flag_not_reset.c"),
            is_fair && catches("found-flag-not-reset"),
        ),
        (
            fixture!("wrong_answer/signed_parity.c"),
            is_fair && catches("signed-parity"),
        ),
        (
            fixture!("time_limit_exceeded/no_parity_dfs.c"),
            times_out(Yardstick::NoParity),
        ),
        (
            ("time_limit_exceeded/textbook_dfs.c", textbook.1),
            !is_fair && times_out(Yardstick::Textbook),
        ),
    ];
    let chosen: Vec<_> = choices
        .into_iter()
        .filter_map(|(solution, applies)| applies.then_some(solution))
        .collect();
    for folder in ["wrong_answer", "time_limit_exceeded"] {
        if !chosen.iter().any(|(path, _)| path.starts_with(folder)) {
            package.warnings.push(format!(
                "no {folder} solution is shipped, because this data would not reject it"
            ));
        }
    }
    chosen
        .into_iter()
        .for_each(|(path, text)| package.add(format!("submissions/{path}"), text));
}
