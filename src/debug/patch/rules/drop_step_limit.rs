//! A search that gives up after so many steps, or so much time.

use super::*;

pub const RULE: Rule = Rule {
    name: "drop-step-limit",
    message: "Remove the limit on the search. A right answer can take longer to find.",
    mends: &[
        "gives-up-with-no",
        "gives-up-with-yes",
        "step-budget-not-reset",
    ],
    edits,
    ..NAMED
};

/// No bound of the problem is as large.
const MIN_LIMIT: f64 = 100.0;

fn edits(solution: &Solution) -> Vec<Edit> {
    let is_large = |node: Node| {
        let value = solution
            .definition_of(node)
            .text()
            .trim()
            .trim_end_matches(['L', 'l'])
            .replace('_', "");
        value.parse::<f64>().is_ok_and(|value| value >= MIN_LIMIT)
            || (node.is(Shape::Call)
                && ["clock", "time", "nanoTime", "currentTimeMillis"].contains(&node.name()))
    };
    let limits = solution
        .in_search()
        .filter(|node| node.is_comparison() && node.descendants().any(is_large));
    limits.map(Edit::delete).collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(
            &RULE,
            C,
            &[(
                "    int i;\n",
                "    int i;\n    if (++calls > 100000) return;\n",
            )],
        );
        restores(
            &RULE,
            PYTHON,
            &[("if found or", "if found or calls > 1e5 or")],
        );
    }
}
