//! A number that is off by one, the other bool, or the wrong letter.

use super::*;

pub const RULE: Rule = Rule {
    name: "change-constant",
    message: "Change this value.",
    tier: Tier::Small,
    mends: &[
        "cell-count-off-by-one",
        "distance-cut-off-by-one",
        "time-counts-cells",
        "colour-count-off-by-one",
        "direction-missing",
    ],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (mut edits, io) = (Vec::new(), &solution.edition.io);
    let letters: Vec<Node> = solution
        .code()
        .filter(|node| {
            node.is(Shape::Text) && node.text().len() == "'X'".len() && node.text().is_ascii()
        })
        .collect();
    for node in solution.code() {
        let text = node.text();
        if let Ok(value) = text.parse::<i32>().map(i64::from)
            && node.is(Shape::Number)
        {
            edits.extend(
                [value + 1, value - 1, 0].map(|other| Edit::replace(node, other.to_string())),
            );
        } else if node.is(Shape::Bool) {
            let syntax = if solution.syntax.is_c() {
                Syntax::Cpp
            } else {
                solution.syntax
            };
            edits.push(Edit::replace(
                node,
                syntax.bool(!text.eq_ignore_ascii_case("true")),
            ));
        } else if let ([left, right], "+" | "-") = (&node.children()[..], node.operator())
            && right.is(Shape::Number)
        {
            edits.push(Edit::replace(node, left.text()));
        } else if letters.contains(&node) {
            for other in [io.wall, io.floor, io.start, io.door]
                .map(|letter| format!("{0}{letter}{0}", &text[..1]))
            {
                edits.push(Edit::all(
                    letters
                        .iter()
                        .filter(|it| it.text() == text)
                        .map(|it| Edit::replace(*it, &other)),
                ));
                edits.push(Edit::replace(node, other));
            }
        } else if node.parent().is_some_and(|it| {
            it.is_comparison()
                || node.plays(Part::Value) && it.operator() == "="
                || it.is(Shape::Arguments)
                || it.is(Shape::Extent)
                || (it.is(Shape::List) && !it.plays(Part::Left))
        }) && is_number(solution, node)
        {
            edits.extend(["+", "-"].map(|sign| Edit::replace(node, format!("{text} {sign} 1"))));
        }
    }
    edits
}

/// A field is taken for one, and so is a fixed element, such as `state[2]`.
fn is_number(solution: &Solution, node: Node) -> bool {
    let variable = solution.variables.named_by(node);
    let is_fixed = matches!(node.array_and_indices().1[..], [index] if index.is_literal());
    node.is(Shape::Member)
        || is_fixed
        || variable.is_some_and(|it| it.rank == 0 && it.element == Element::Number)
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("sy, 0)", "sy, 1)")]);
        restores(&RULE, C, &[("step + 1", "step")]);
        restores(&RULE, PYTHON, &[("'X'", "'#'")]);
    }
}
