//! A function that ends with a call, and drops what that returns.

use super::*;

pub const RULE: Rule = Rule {
    name: "return-the-result",
    message: "Return the result of this call. It was dropped.",
    signs: &[
        Sign::Walk(Reason::LosesSuccess),
        Sign::Clue(ClueKind::AlwaysNo),
    ],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for call in solution.calls(false) {
        if let Some(statement) = call.parent().filter(|it| it.is(Shape::Simple))
            && call
                .enclosing(Shape::Function)
                .is_some_and(|it| it.name() != "main")
        {
            edits.push(Edit::replace(
                statement,
                format!("return {}", statement.text()),
            ));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{Right, restores};
    use tempter_source::Syntax;

    const WRAPPED: Right = (
        Syntax::Python,
        "def go(x, y, step):\n    return go(x, y, step)\n\ndef solve():\n    return go(0, 0, 0)\n",
    );

    #[test]
    fn mends_its_fault() {
        restores(&RULE, WRAPPED, &[("return go(0", "go(0")]);
    }
}
