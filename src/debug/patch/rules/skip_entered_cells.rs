//! A search that never looks at its marks, or at the walls.

use super::*;

pub const RULE: Rule = Rule {
    name: "skip-entered-cells",
    message: "Do not step onto a cell that is a wall, or is marked.",
    signs: &[
        Sign::Walk(Reason::EntersCellTwice),
        Sign::Walk(Reason::EntersWall),
    ],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let marks = Marks::of(solution);
    let tests: Vec<_> = marks
        .marks
        .iter()
        .filter_map(|mark| mark.as_test(solution.syntax))
        .collect();
    let mut statements: Vec<Node> = marks.made.iter().map(|(mark, _)| *mark).collect();
    statements.extend(
        solution
            .calls(true)
            .into_iter()
            .take(1)
            .flat_map(statements_round),
    );
    let tests = filled(&tests, &solution.places());
    statements
        .iter()
        .flat_map(|statement| tests.iter().map(|test| solution.guard(*statement, test)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, writes};

    #[test]
    fn mends_its_fault() {
        writes(
            &RULE,
            C,
            &[(" || vis[nx][ny]", "")],
            "if (vis[nx][ny] == 1) continue;\n        vis[nx][ny] = 1;",
        );
    }
}
