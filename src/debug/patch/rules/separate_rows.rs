//! Python's `[[False] * m] * n`, whose rows are all one list.

use super::*;

pub const RULE: Rule = Rule {
    name: "separate-rows",
    message: "Make a new list for each row. `[row] * n` repeats one list, so a mark in one row shows in all of them.",
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for product in solution
        .code()
        .filter(|node| node.operator() == "*" && solution.syntax == Syntax::Python)
    {
        if let [outer, times] = product.children()[..]
            && let [row] = outer.children()[..]
            && outer.is(Shape::List)
            && row.text().contains('[')
        {
            edits.push(Edit::replace(
                product,
                format!("[{} for _ in range({})]", row.text(), times.bare().text()),
            ));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(
            &RULE,
            PYTHON,
            &[("[[False] * m for _ in range(n)]", "[[False] * m] * n")],
        );
    }
}
