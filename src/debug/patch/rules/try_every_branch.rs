//! `return dfs(...)`, which never tries a second direction.

use super::*;

pub const RULE: Rule = Rule {
    name: "try-every-branch",
    message: "Return only a success. After a failure, try the next direction.",
    signs: &[Sign::Walk(Reason::NeverTried)],
    mends: &["first-branch-returned"],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for call in solution.calls(true) {
        if let Some(statement) = call.wrapped().parent().filter(|it| it.is(Shape::Return)) {
            edits.push(Edit::rewrite(
                statement,
                &solution
                    .syntax
                    .when(call.text(), &solution.exit(call, true)),
            ));
        }
    }
    each_and_all(edits)
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{CPP, writes};

    #[test]
    fn mends_its_fault() {
        writes(
            &RULE,
            CPP,
            &[("void dfs", "bool dfs"), ("dfs(nx", "return dfs(nx")],
            "if (dfs(nx, ny, step + 1)) return true;",
        );
    }
}
