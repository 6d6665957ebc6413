//! One operator for another, or a `!` too many or too few.

use super::*;

pub const RULE: Rule = Rule {
    name: "change-operator",
    message: "Change this operator.",
    tier: Tier::Small,
    mends: &[
        "cell-count-off-by-one",
        "distance-cut-off-by-one",
        "distance-cut-reversed",
        "colour-count-off-by-one",
        "direction-missing",
        "path-limited-to-32",
    ],
    edits,
    ..NAMED
};

/// What an operator may have been meant to be, the likeliest first.
fn others(operator: &str) -> &'static [&'static str] {
    match operator {
        "<" => &["<=", ">", "==", "!=", ">="],
        ">" => &[">=", "<", "==", "!=", "<="],
        "<=" => &["<", "==", ">=", ">"],
        ">=" => &[">", "==", "<=", "<"],
        "==" => &["!=", ">=", "<="],
        "!=" => &["==", "<", ">"],
        "in" => &["not in"],
        "not in" => &["in"],
        "*" => &["+"],
        "/" | "//" => &["%"],
        "&" => &["&&"],
        "++" => &["--"],
        "--" => &["++"],
        "+=" => &["-=", "="],
        "-=" => &["+="],
        _ => &[],
    }
}

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for node in solution.code() {
        if let [operand] = node.children()[..]
            && node.is(Shape::Unary)
        {
            edits.push(Edit::replace(node, operand.text()));
        } else if matches!(
            node.shape(),
            Shape::Binary | Shape::Step | Shape::Assignment
        ) {
            // Two parities are the same or they are not.
            let is_of_parities = node
                .children()
                .into_iter()
                .any(|side| fix_parity::is_parity(side.bare()));
            for operator in node.operators() {
                edits.extend(
                    others(operator.text())
                        .iter()
                        .filter(|other| !(is_of_parities && other.starts_with(['<', '>'])))
                        .map(|other| Edit::replace(operator, *other)),
                );
            }
        }
        if node.is_clause() && !node.is(Shape::Binary) && !node.wrapped().is_in(Shape::Unary) {
            let not = if solution.syntax == Syntax::Python {
                "not "
            } else {
                "!"
            };
            edits.push(Edit::replace(node, format!("{not}{}", node.text())));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("step >= t", "step <= t")]);
        restores(&RULE, PYTHON, &[("and not visited", "and visited")]);
    }
}
