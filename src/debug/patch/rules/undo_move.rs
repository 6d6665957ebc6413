//! A counter or a coordinate that is changed for a call of the search, and never changed back.

use super::*;

pub const RULE: Rule = Rule {
    name: "undo-move",
    message: "Change this back before the next direction, so that it starts from the same state.",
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
        let earlier: Vec<Node> = statement.earlier_siblings().collect();
        let undoings: Vec<String> = earlier
            .iter()
            .filter_map(|change| undoing(*change))
            .collect();
        edits.extend(
            undoings
                .iter()
                .map(|undoing| Edit::after(statement, undoing)),
        );
        if undoings.is_empty() {
            continue;
        }
        let all = undoings.join("\n");
        edits.push(Edit::after(statement, &all));
        let skips = earlier.iter().flat_map(|it| it.all(Shape::Continue));
        edits.extend(skips.map(|skip| Edit::before(skip, &all)));
    }
    edits
}

fn undoing(change: Node) -> Option<String> {
    let pairs = [("++", "--"), ("--", "++"), ("+=", "-="), ("-=", "+=")];
    let (one, other) = pairs
        .into_iter()
        .find(|(one, _)| change.is(Shape::Simple) && change.text().contains(one))?;
    Some(change.text().replace(one, other))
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
        let moved = [("int nx =", "x++; y++; int nx =")];
        writes(&RULE, C, &moved, "{ x--; y--; continue; }");
    }
}
