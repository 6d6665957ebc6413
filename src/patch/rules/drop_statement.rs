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
    solution
        .code()
        .filter(|node| is_plain(node) && node.is_in(Shape::Block))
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
