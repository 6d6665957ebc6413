//! A function with a type that can run off its end. That is undefined, and `-O2` makes use of it.

use super::*;

pub const RULE: Rule = Rule {
    name: "return-a-value",
    message: "Return a value at the end. A function with a type has to, and an optimised program goes astray without it.",
    signs: &[Sign::Clue(ClueKind::DependsOnOptimisation)],
    needs_own_build: true,
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for function in solution
        .source
        .all(Shape::Function)
        .into_iter()
        .filter(|it| it.name() != "main" && solution.syntax.is_c())
    {
        let has_value = function
            .part(Part::Type)
            .is_some_and(|it| ["int", "bool"].contains(&it.text()));
        if let Some(last) = function.part(Part::Body).and_then(Node::last_child)
            && has_value
            && !always_returns(last)
        {
            edits.push(Edit::after(last, &solution.exit(last, false)));
        }
    }
    edits
}

fn always_returns(statement: Node) -> bool {
    match statement.shape() {
        Shape::Return => true,
        Shape::If => [Part::Then, Part::Else]
            .iter()
            .all(|&branch| statement.part(branch).is_some_and(always_returns)),
        Shape::Block | Shape::Else => statement.last_child().is_some_and(always_returns),
        _ => false,
    }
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
            &[("void dfs", "bool dfs")],
            "    }\n    return false;\n}",
        );
    }
}
