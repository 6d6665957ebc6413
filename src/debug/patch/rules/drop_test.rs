//! A test, or a part of one, that should not be there.

use super::*;

pub const RULE: Rule = Rule {
    name: "drop-test",
    message: "Remove this test.",
    tier: Tier::Deletion,
    mends: &[
        "path-limited-to-32",
        "distance-squared",
        "distance-cut-reversed",
        "dead-end-means-no",
        "split-means-no",
        "adjacent-means-one-step",
        "open-board-formula",
        "large-board-guessed",
    ],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let tests = solution
        .code()
        .filter(|node| node.is_clause() || node.is_logical());
    let mut edits: Vec<Edit> = tests.map(Edit::delete).collect();
    // The less that goes, the better.
    edits.sort_by_key(|edit| edit.changes().map(|(range, _)| range.len()).sum::<usize>());
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(
            &RULE,
            C,
            &[("if (found) return", "if (found || step == 13) return")],
        );
        restores(
            &RULE,
            PYTHON,
            &[(
                "    visited[x][y] = True",
                "    if t > 31:\n        return\n    visited[x][y] = True",
            )],
        );
    }
}
