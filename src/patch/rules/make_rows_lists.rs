//! Rows in Python that are strings, in a program that writes its marks into them.

use super::*;
use crate::patch::solution::reads_input;

pub const RULE: Rule = Rule {
    name: "make-rows-lists",
    message: "Make each row a list. A string cannot be changed, so no mark can be put in it.",
    signs: &[Sign::Clue(ClueKind::Crash)],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let is_row = |call: &Node| {
        solution.syntax == Syntax::Python
            && reads_input(call.text())
            && !call.is_in(Shape::Member)
            && !call.text().contains("int")
    };
    let rows = solution.all(Shape::Call).filter(is_row);
    rows.map(|row| Edit::replace(row, format!("list({})", row.text())))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{PYTHON, writes};

    #[test]
    fn mends_its_fault() {
        writes(&RULE, PYTHON, &[], "[list(input()) for _ in range(n)]");
    }
}
