//! Rows in Python that are strings, in a program that writes its marks into them.

use super::*;
use tempter_source::reads_input;

pub const RULE: Rule = Rule {
    name: "make-rows-lists",
    message: "Make each row a list of its letters, so that each cell can be looked at and marked.",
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
    // A row has no spaces to split at.
    let as_list = |row: Node| format!("list({})", row.text().trim_end_matches(".split()"));
    rows.map(|row| Edit::replace(row, as_list(row))).collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{PYTHON, writes};

    #[test]
    fn mends_its_fault() {
        writes(&RULE, PYTHON, &[], "[list(input()) for _ in range(n)]");
        writes(
            &RULE,
            PYTHON,
            &[("[input()", "[input().split()")],
            "[list(input()) for",
        );
    }
}
