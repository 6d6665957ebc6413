//! A counter or a coordinate that is changed for a call of the search, and never changed back.

use super::*;

pub const RULE: Rule = Rule {
    name: "undo-move",
    message: "Change this back when the search returns, so that the next direction starts from the same state.",
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for statement in solution
        .calls(true)
        .into_iter()
        .flat_map(statements_round)
        .filter(|it| it.is_in(Shape::Block))
    {
        let siblings = statement.parent().map(Node::children).unwrap_or_default();
        for change in siblings
            .iter()
            .take_while(|it| **it != statement)
            .filter(|it| it.is(Shape::Simple))
        {
            let pairs = [("++", "--"), ("--", "++"), ("+=", "-="), ("-=", "+=")];
            let undoings = pairs
                .iter()
                .filter(|(one, _)| change.text().contains(one))
                .map(|(one, other)| change.text().replace(one, other));
            edits.extend(undoings.map(|undoing| Edit::after(statement, &undoing)));
        }
    }
    edits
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
            &[(
                "dfs(nx, ny, step + 1)",
                "step++;\n        dfs(nx, ny, step)",
            )],
            "step);\n        step--;",
        );
    }
}
