//! A statement that should not be there.

use super::*;

pub const RULE: Rule = Rule {
    name: "drop-statement",
    message: "Remove this statement.",
    tier: Tier::Deletion,
    mends: &["first-branch-returned", "time-clamped"],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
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

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, restores};

    #[test]
    fn mends_its_fault() {
        restores(
            &RULE,
            C,
            &[(
                "        vis[nx][ny] = 0;\n",
                "        vis[nx][ny] = 0;\n        break;\n",
            )],
        );
    }
}
