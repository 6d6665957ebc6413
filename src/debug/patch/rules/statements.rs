//! Blind changes of a whole test or statement.

use super::*;

/// A test, or a part of one, that should not be there.
pub const DROP_TEST: Rule = Rule {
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
    edits: drop_test,
    ..NAMED
};

fn drop_test(solution: &Solution) -> Vec<Edit> {
    let tests = solution
        .code()
        .filter(|node| node.is_clause() || node.is_logical());
    let mut edits: Vec<Edit> = tests.map(Edit::delete).collect();
    // The less that goes, the better.
    edits.sort_by_key(|edit| edit.changes().map(|(range, _)| range.len()).sum::<usize>());
    edits
}

/// A statement that should not be there.
pub const DROP_STATEMENT: Rule = Rule {
    name: "drop-statement",
    message: "Remove this statement.",
    tier: Tier::Deletion,
    mends: &["first-branch-returned", "time-clamped"],
    edits: drop_statement,
    ..NAMED
};

fn drop_statement(solution: &Solution) -> Vec<Edit> {
    let is_plain = |node: &Node| node.is_statement() && (node.is(Shape::Simple) || node.is_jump());
    // C would then run off the end of a function, and return whatever is at hand.
    let is_last_return = |node: &Node| {
        solution.syntax.is_c()
            && node.is(Shape::Return)
            && node
                .parent()
                .is_some_and(|block| block.is_in(Shape::Function))
    };
    solution
        .code()
        .filter(|node| is_plain(node) && !is_last_return(node) && node.is_in(Shape::Block))
        .map(Edit::delete)
        .collect()
}

/// A statement that comes too early or too late.
pub const MOVE_STATEMENT: Rule = Rule {
    name: "move-statement",
    message: "Move this statement.",
    tier: Tier::LongShot,
    mends: &["mark-kept-after-cut", "stale-door", "rows-left-unread"],
    edits: move_statement,
    ..NAMED
};

/// How many statements away one may be moved, and how long it may be.
const REACH: usize = 4;
const MAX_LINES: usize = 8;

fn move_statement(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    let all: Vec<Node> = solution
        .code()
        .filter(|node| node.is_statement() && node.is_in(Shape::Block))
        .collect();
    for (index, &statement) in all
        .iter()
        .enumerate()
        .filter(|(_, it)| it.text().lines().count() <= MAX_LINES)
    {
        let is_other = |other: &&Node| {
            !statement.holds(**other)
                && other.enclosing(Shape::Function) == statement.enclosing(Shape::Function)
        };
        let nearby = all[..index]
            .iter()
            .rev()
            .filter(is_other)
            .take(REACH)
            .chain(all[index..].iter().filter(is_other).skip(1).take(REACH));
        edits.extend(nearby.map(|other| Edit::moved(statement, *other)));
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn drop_test_fixes_its_fault() {
        restores(
            &DROP_TEST,
            C,
            &[("if (found) return", "if (found || step == 13) return")],
        );
        restores(
            &DROP_TEST,
            PYTHON,
            &[(
                "    visited[x][y] = True",
                "    if t > 31:\n        return\n    visited[x][y] = True",
            )],
        );
    }

    #[test]
    fn drop_statement_fixes_its_fault() {
        restores(
            &DROP_STATEMENT,
            C,
            &[(
                "        vis[nx][ny] = 0;\n",
                "        vis[nx][ny] = 0;\n        break;\n",
            )],
        );
    }

    #[test]
    fn move_statement_fixes_its_fault() {
        restores(
            &MOVE_STATEMENT,
            C,
            &[
                ("    if (step >= t) return;\n", ""),
                (
                    "    if (x == ex",
                    "    if (step >= t) return;\n    if (x == ex",
                ),
            ],
        );
    }
}
