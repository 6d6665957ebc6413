//! A branch that was meant to go no further.

use super::*;

pub const RULE: Rule = Rule {
    name: "leave-early",
    message: "Go no further after this branch.",
    tier: Tier::LongShot,
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for branch in solution.code().filter(|node| node.plays(Part::Then)) {
        let Some(last) = Some(branch)
            .filter(|it| it.is_statement())
            .or(branch.last_child())
            .filter(|it| it.is(Shape::Simple) || it.is(Shape::If))
        else {
            continue;
        };
        let mut exits = vec![solution.exit(last, true), solution.exit(last, false)];
        if last.enclosing_loop().is_some() {
            exits.splice(
                ..0,
                ["continue", "break"].map(|word| solution.syntax.statement(word)),
            );
        }
        edits.extend(exits.iter().map(|exit| Edit::after(last, exit)));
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
            &[("found = 0;", "if (t > 36) puts(\"NO\");")],
            "{ puts(\"NO\"); continue; }",
        );
    }
}
