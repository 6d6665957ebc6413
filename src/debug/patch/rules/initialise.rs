//! A local variable that is used before it is sure to have a value.

use super::*;

pub const RULE: Rule = Rule {
    name: "initialise",
    message: "Give this variable a first value. A local variable starts with whatever was in memory.",
    signs: &[Sign::Clue(ClueKind::DependsOnOptimisation)],
    needs_own_build: true,
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for variable in solution.variables.0.iter().filter(|it| {
        it.is_local() && it.is_scalar() && it.value.is_none() && solution.syntax.is_c()
    }) {
        let name = variable.name.text();
        let mut uses = solution.code().filter(|node| {
            node.id > variable.name.id
                && node.text() == name
                && variable.scope.contains(&node.start())
        });
        let Some(first) = uses.next().and_then(Node::parent) else {
            continue;
        };
        let is_set = first.operator() == "=" && first.text().starts_with(name);
        let is_read_into = first.text().starts_with('&') || first.operator() == ">>";
        let is_flag = is_set
            && first
                .part(Part::Value)
                .is_some_and(|value| ["1", "true"].contains(&value.text()))
            && first.enclosing(Shape::If).is_some();
        if is_flag || !(is_set || is_read_into) {
            let zero = if variable.element == Element::Bool {
                "false"
            } else {
                "0"
            };
            edits.push(Edit::replace(variable.name, format!("{name} = {zero}")));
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
            &[("found = 0;", "int walls; walls++;")],
            "int walls = 0;",
        );
    }
}
