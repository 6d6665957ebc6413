//! A search that goes on past second T.

use super::*;

pub const RULE: Rule = Rule {
    name: "stop-at-time",
    message: "Stop a path once it has T steps.",
    tier: Tier::Pruning,
    signs: &[Sign::Clue(ClueKind::NoDepthCut)],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for operator in [">=", ">"] {
        for statement in solution.search_body() {
            edits.extend(
                solution
                    .time_test(operator, statement)
                    .map(|test| solution.guard(statement, &test)),
            );
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("    if (step >= t) return;\n", "")]);
    }
}
