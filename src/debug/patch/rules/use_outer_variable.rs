//! A local variable that hides the one that another function uses.

use super::*;

pub const RULE: Rule = Rule {
    name: "use-outer-variable",
    message: "Use the outer variable here. This was a new, local one of the same name, which the rest of the program never saw.",
    signs: &[
        Sign::Clue(ClueKind::AlwaysNo),
        Sign::Walk(Reason::LosesSuccess),
    ],
    needs_own_build: true,
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for variable in &solution.variables.0 {
        let (name, Some(function)) = (
            variable.name.text(),
            variable.name.enclosing(Shape::Function),
        ) else {
            continue;
        };
        let Some(outer) = solution
            .variables
            .find(name, function.start().saturating_sub(1))
            .filter(|outer| outer.name != variable.name)
        else {
            continue;
        };
        let uses_outer = |node: Node| {
            node.text() == name
                && !function.holds(node)
                && solution
                    .variables
                    .named_by(node)
                    .is_some_and(|it| it.name == outer.name)
        };
        if variable.name.enclosing(Shape::Parameter).is_some() || !solution.code().any(uses_outer) {
            continue;
        }
        if solution.syntax == Syntax::Python {
            let word = if outer.scope.start > 0 {
                "nonlocal"
            } else {
                "global"
            };
            let first = function
                .part(Part::Body)
                .and_then(|body| body.children().first().copied());
            edits.extend(first.map(|first| Edit::before(first, &format!("{word} {name}"))));
        } else if let Some(declaration) =
            variable.declarator.parent().filter(|_| variable.is_local())
        {
            edits.push(undeclared(solution, declaration, variable.type_name));
        }
    }
    edits
}

/// Whatever in it hides another variable becomes an assignment to that, or goes.
fn undeclared(solution: &Solution, declaration: Node, type_name: &str) -> Edit {
    let declarators = declaration
        .children()
        .into_iter()
        .filter(|it| it.plays(Part::Name));
    let (hiding, kept): (Vec<Node>, Vec<Node>) = declarators.partition(|it| {
        solution
            .variables
            .find(it.name(), declaration.start())
            .is_some()
    });
    let mut statements: Vec<String> = hiding
        .iter()
        .filter(|it| it.part(Part::Value).is_some())
        .map(|it| format!("{};", it.text()))
        .collect();
    if !kept.is_empty() {
        statements.insert(
            0,
            format!(
                "{type_name} {};",
                kept.iter()
                    .map(|it| it.text())
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
        );
    }
    Edit::replace(declaration, statements.join(" "))
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("found = 0;", "int found = 0;")]);
        restores(&RULE, PYTHON, &[("    global found\n", "")]);
    }
}
