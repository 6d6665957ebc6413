//! Chooses the solutions to ship: only those whose verdict on this data is certain.
//!
//! It goes by counted cells and by the fault models, never by a clock or a compiler, so that the
//! same data gives the same package everywhere.

use rayon::prelude::*;

use super::{Contents, Package};
use crate::dataset::Test;
use crate::faults;
use crate::problem::shipped::{
    NO_PARITY_DFS, PLAIN_DFS, PRUNED_DFS, TEXTBOOK_DFS, WRONG_SOLUTIONS,
};
use crate::solve::cost::{self, Yardstick};

/// Cells that take a compiled yardstick well over twice the limit, the margin that verifiers want.
const TOO_SLOW: u64 = 500_000_000;

pub fn add_to(package: &mut Package, contents: &Contents) {
    let tests = contents.tests;
    let is_fair = tests.par_iter().all(|test| cost::is_fair(&test.cases));

    let mut accepted = vec![PRUNED_DFS];
    if is_fair {
        accepted.extend([PLAIN_DFS, TEXTBOOK_DFS]);
    }

    let mut wrong = Vec::new();
    for solution in WRONG_SOLUTIONS {
        // A verifier wants a wrong answer never to time out.
        let is_in_time = is_fair || !solution.searches;
        if is_in_time
            && faults::named(solution.fault).is_some_and(|fault| fault.caught_by(tests).is_some())
        {
            wrong.push(solution.file);
        }
    }

    let mut too_slow = Vec::new();
    if times_out(Yardstick::NoParity, tests) {
        too_slow.push(NO_PARITY_DFS);
    }
    if !is_fair && times_out(Yardstick::Textbook, tests) {
        too_slow.push(TEXTBOOK_DFS);
    }

    for (folder, files) in [
        ("accepted", accepted),
        ("wrong_answer", wrong),
        ("time_limit_exceeded", too_slow),
    ] {
        if files.is_empty() {
            contents.notes.warn(format!(
                "no {folder} solution is shipped, because this data would not reject it"
            ));
        }
        for file in files {
            package.add(format!("submissions/{folder}/{}", file.name), file.text);
        }
    }
}

/// The files that test speed come last as a rule, so they are tried first.
fn times_out(yardstick: Yardstick, tests: &[Test]) -> bool {
    tests
        .iter()
        .rev()
        .any(|test| yardstick.always_exceeds(&test.nos(), TOO_SLOW))
}
