//! A search that walks on through the door.

use super::*;

pub const RULE: Rule = Rule {
    name: "stop-at-door",
    message: "End a path when it reaches the door too early. The dog cannot come back to it.",
    signs: &[Sign::Walk(Reason::EntersDoorAgain)],
    mends: &["door-crossed", "stale-door"],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for statement in solution.search_body() {
        if let Some(last) = statement
            .part(Part::Then)
            .and_then(Node::last_child)
            .filter(|it| it.is_in(Shape::Block))
            && !solution.door_tests(last).is_empty()
            && statement.condition().is_some_and(|it| {
                solution
                    .door_tests(last)
                    .iter()
                    .any(|test| test.replace(' ', "") == it.compact())
            })
        {
            edits.push(Edit::after(last, &solution.exit(last, false)));
        }
        edits.extend(
            solution
                .door_tests(statement)
                .iter()
                .map(|test| solution.guard(statement, test)),
        );
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, restores, writes};

    #[test]
    fn mends_its_fault() {
        restores(
            &RULE,
            C,
            &[("found = 1;\n        return;\n", "found = 1;\n")],
        );
        writes(
            &RULE,
            C,
            &[("y == ey)", "y == ey && step == t)")],
            "if (x == ex && y == ey) return;\n    if (step >= t)",
        );
    }
}
