//! `if (x);`, whose body is the empty statement.

use super::*;

pub const RULE: Rule = Rule {
    name: "remove-stray-semicolon",
    message: "Remove this `;`. It ends the statement, so what follows always runs, and runs once.",
    needs_own_build: true,
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let is_empty_body =
        |node: &Node| node.text() == ";" && (node.plays(Part::Then) || node.plays(Part::Body));
    solution
        .code()
        .filter(is_empty_body)
        .map(|body| Edit::replace(body, ""))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("(step == t)", "(step == t);")]);
    }
}
