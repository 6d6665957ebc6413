//! A `break` or a `return` that gives up more than the one step that has failed.

use super::*;

pub const RULE: Rule = Rule {
    name: "go-on-after-failure",
    message: "When this step fails, go on to the next one. Do not give up the others with it.",
    signs: &[Sign::Walk(Reason::NeverTried)],
    mends: &[
        "blocked-move-ends-loop",
        "early-door-ends-search",
        "cut-ends-search",
    ],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (mut edits, syntax) = (Vec::new(), solution.syntax);
    let next = syntax.statement("continue");
    for exit in solution.in_search().filter(|node| {
        matches!(node.shape(), Shape::Break | Shape::Return) && node.enclosing_loop().is_some()
    }) {
        edits.push(match exit.children()[..] {
            [value] if !value.is_literal() => Edit::rewrite(
                exit,
                &format!(
                    "{}\n{next}",
                    syntax.when(value.text(), &solution.exit(exit, true))
                ),
            ),
            _ => Edit::replace(exit, &next),
        });
    }
    each_and_all(edits)
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("ny]) continue", "ny]) break")]);
        restores(&RULE, C, &[("continue", "return")]);
    }
}
