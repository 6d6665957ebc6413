//! A program that takes `0 0 0` for a case.

use super::*;

pub const RULE: Rule = Rule {
    name: "stop-at-terminator",
    message: "Stop at `0 0 0`, which is not a case.",
    tier: Tier::Form,
    signs: &[
        Sign::Clue(ClueKind::AnswersTerminator),
        Sign::Clue(ClueKind::EndlessOutput),
    ],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let Some((reading, rows)) = solution
        .reading_of(Role::Time)
        .and_then(|it| Some((it, solution.holder(Role::Rows, it)?)))
    else {
        return Vec::new();
    };
    let stop = solution
        .syntax
        .when(&format!("{rows} == 0"), &solution.syntax.statement("break"));
    let first_in_loop = reading
        .part(Part::Body)
        .and_then(|body| body.children().first().copied());
    vec![first_in_loop.map_or(Edit::after(reading, &stop), |first| {
        Edit::before(first, &stop)
    })]
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("        if (n == 0) break;\n", "")]);
        restores(&RULE, PYTHON, &[("    if n == 0:\n        break\n", "")]);
    }
}
