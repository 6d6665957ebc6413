//! A row that is stored from index 0, in a program that counts its columns from 1.

use super::*;
use tempter_source::reads_input;

pub const RULE: Rule = Rule {
    name: "read-row-from-one",
    message: "Store the row from index 1, since the rest of the program counts its columns from 1.",
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let is_row = |node: &Node| {
        let (array, indices) = node.array_and_indices();
        let grid = solution.variables.named_by(array);
        grid.is_some_and(|grid| grid.element == Element::Letter && grid.rank == indices.len() + 1)
            && !node.is_in(Shape::Index)
            && node
                .statement()
                .is_some_and(|it| it.is(Shape::Simple) && reads_input(it.text()))
    };
    let rows = solution
        .all(Shape::Index)
        .filter(|_| solution.syntax.is_c())
        .filter(is_row);
    rows.map(|row| Edit::replace(row, format!("{} + 1", row.text())))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("map[i] + 1", "map[i]")]);
    }
}
