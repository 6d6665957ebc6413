//! `&&` for `||`, or the other way round. It comes after deletions, since it often only weakens a test.

use super::*;

pub const RULE: Rule = Rule {
    name: "change-connective",
    message: "Change the `and` between these tests to an `or`, or the other way round.",
    tier: Tier::LongShot,
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for node in solution
        .code()
        .filter(|node| node.is_logical() && node.is(Shape::Binary))
    {
        let other = if ["&&", "and"].contains(&node.operator()) {
            solution.syntax.or()
        } else {
            solution.syntax.and()
        };
        edits.push(Edit::replace(node.operators()[0], other));
        // One that is wrong is mostly wrong throughout its test.
        if !node.parent().is_some_and(Node::is_logical) {
            edits.push(Edit::all(
                node.descendants()
                    .filter(|it| it.text() == node.operator())
                    .map(|it| Edit::replace(it, other)),
            ));
        }
    }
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
            &[(
                "nx < 1 || nx > n || ny < 1 || ny > m",
                "nx < 1 && nx > n && ny < 1 && ny > m",
            )],
        );
        restores(&RULE, PYTHON, &[("found or", "found and")]);
    }
}
