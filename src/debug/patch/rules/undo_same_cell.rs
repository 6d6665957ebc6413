//! An undoing that is for another cell than its mark.

use super::*;

pub const RULE: Rule = Rule {
    name: "undo-same-cell",
    message: "Undo the mark on the cell that was marked. This undid it on another.",
    signs: &[Sign::Walk(Reason::Refused)],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (marks, mut edits) = (Marks::of(solution), Vec::new());
    for statement in solution.in_search().filter(|node| node.is(Shape::Simple)) {
        for undoing in &marks.undoings {
            let is_this = |place| {
                undoing
                    .at(place)
                    .is_some_and(|code| code == statement.text())
            };
            if solution.places().iter().any(is_this) {
                let codes = marks.made.iter().filter_map(|(_, place)| undoing.at(place));
                edits.extend(codes.map(|code| Edit::replace(statement, code)));
            }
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
        restores(&RULE, C, &[("vis[nx][ny] = 0", "vis[x][y] = 0")]);
    }
}
