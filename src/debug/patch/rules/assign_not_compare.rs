//! `a == b;` as a statement.

use super::*;

pub const RULE: Rule = Rule {
    name: "assign-not-compare",
    message: "Store with `=`. `==` only compares, so this statement did nothing.",
    signs: &[Sign::Walk(Reason::Refused)],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let unused = solution
        .code()
        .filter(|node| node.operator() == "==" && node.is_in(Shape::Simple) && !node.is_in_macro());
    unused
        .map(|comparison| Edit::replace(comparison.operators()[0], "="))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, PYTHON, &[("[y] = False", "[y] == False")]);
    }
}
