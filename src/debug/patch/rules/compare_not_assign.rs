//! `if (a = b)`.

use super::*;

pub const RULE: Rule = Rule {
    name: "compare-not-assign",
    message: "Compare with `==`. A single `=` stores the value.",
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let tested = solution
        .all(Shape::Assignment)
        .filter(|node| node.operator() == "=" && node.is_clause());
    tested
        .map(|assignment| Edit::replace(assignment.operators()[0], "=="))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("(step == t)", "(step = t)")]);
    }
}
