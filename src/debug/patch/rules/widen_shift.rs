//! `1 << cell`, on a board of more than 32 cells.

use super::*;

pub const RULE: Rule = Rule {
    name: "widen-shift",
    message: "Shift a number of 64 bits. A plain `1` has 32, and a maze can have more cells than that.",
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let wide = if solution.syntax.is_c() { "1LL" } else { "1L" };
    let shifts = solution
        .all(Shape::Binary)
        .filter(|it| it.operator() == "<<" && solution.syntax != Syntax::Python);
    let ones = shifts
        .filter_map(|shift| shift.part(Part::Left))
        .filter(|left| left.text() == "1");
    vec![Edit::all(ones.map(|one| Edit::replace(one, wide)))]
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, writes};

    #[test]
    fn mends_its_fault() {
        writes(
            &RULE,
            C,
            &[("found = 1", "found = 1 << x")],
            "found = 1LL << x",
        );
    }
}
