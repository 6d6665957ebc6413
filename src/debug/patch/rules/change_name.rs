//! One variable or field for another that is easy to mistake it for.

use super::*;

pub const RULE: Rule = Rule {
    name: "change-name",
    message: "Use another name here.",
    tier: Tier::Small,
    mends: &["rows-and-columns-swapped", "index-uses-row-count"],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    let is_field = |node: &Node| node.is(Shape::Member) && !node.is_in(Shape::Call);
    for node in solution.code().filter(|node| {
        !node.plays(Part::Name) && !node.is_in(Shape::Parameter) && !node.is_in(Shape::Global)
    }) {
        let mut others = solution.twins(node);
        if is_field(&node) {
            let object = |member: Node| member.children().first().map(|it| it.compact());
            others.extend(
                solution
                    .code()
                    .filter(|it| {
                        is_field(it)
                            && object(*it) == object(node)
                            && it.enclosing(Shape::Function) == node.enclosing(Shape::Function)
                    })
                    .map(Node::text),
            );
        }
        // Comparing a variable with itself only switches a test off.
        let opposite = node
            .parent()
            .filter(|it| it.is_comparison())
            .map(Node::children)
            .unwrap_or_default();
        edits.extend(
            others
                .into_iter()
                .filter(|other| opposite.iter().all(|side| side.text() != *other))
                .map(|other| Edit::replace(node, other)),
        );
    }
    for call in solution.all(Shape::Call) {
        let other_end = [("back", "front"), ("front", "back")].into_iter().find(|(own, _)| call.name() == *own);
        edits.extend(other_end.map(|(own, other)| Edit::replace(call, call.text().replace(&format!("{own}("), &format!("{other}(")))));
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("y + dy[i]", "y + dx[i]")]);
        restores(&RULE, PYTHON, &[("for j in range(m)", "for j in range(n)")]);
    }
}
