//! A mark that is never undone.

use super::*;

pub const RULE: Rule = Rule {
    name: "undo-mark",
    message: "Undo the mark when the search comes back, so that another path can use the cell.",
    signs: &[Sign::Walk(Reason::Refused)],
    mends: &["mark-never-undone"],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (marks, calls) = (Marks::of(solution), solution.calls(true));
    let mut edits = Vec::new();
    for undoing in &marks.undoings {
        // After the last call that each mark is made for.
        let mut each = Vec::new();
        for (mark, place) in &marks.made {
            let last = mark
                .siblings()
                .rfind(|it| calls.iter().any(|call| it.holds(*call)));
            each.extend(
                last.zip(undoing.at(place))
                    .map(|(last, code)| Edit::after(last, &code)),
            );
        }
        edits.push(Edit::all(each.clone()));
        edits.extend(each);
    }
    // A loop goes back anywhere, and a macro or another function may hide the calls.
    for statement in solution
        .in_search()
        .filter(|node| calls.is_empty() && node.is_statement() && node.is_in(Shape::Block))
    {
        edits.extend(
            filled(&marks.undoings, &solution.places())
                .iter()
                .map(|code| Edit::before(statement, code)),
        );
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("        vis[nx][ny] = 0;\n", "")]);
        restores(&RULE, PYTHON, &[("    visited[x][y] = False\n", "")]);
    }
}
