//! A search that does not mark the cells that it enters.

use super::*;

pub const RULE: Rule = Rule {
    name: "mark-cells",
    message: "Mark each cell while the path is on it, so that the dog cannot enter it twice.",
    signs: &[
        Sign::Walk(Reason::EntersCellTwice),
        Sign::Walk(Reason::EntersStartAgain),
        Sign::Clue(ClueKind::EndlessRecursion),
    ],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (marks, calls) = (Marks::of(solution), solution.calls(true));
    let (Some(&first), Some(&last)) = (calls.first(), calls.last()) else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    for place in solution.places() {
        for (mark, undoing) in marks
            .marks
            .iter()
            .flat_map(|mark| marks.undoings.iter().map(move |undoing| (mark, undoing)))
        {
            let (Some(mark), Some(undoing)) = (mark.at(&place), undoing.at(&place)) else {
                continue;
            };
            // A second mark would only cancel the first.
            if marks
                .made
                .iter()
                .any(|(made, at)| *at == place && words(made.text()).next() == words(&mark).next())
            {
                continue;
            }
            for opening in
                statements_round(first).filter(|_| words(&mark).next() == words(&undoing).next())
            {
                edits.push(Edit::before(opening, &mark));
                match statements_round(last).find(|closing| closing.parent() == opening.parent()) {
                    Some(closing) if closing.is_in(Shape::Block) => edits.push(Edit::all([
                        Edit::before(opening, &mark),
                        Edit::after(closing, &undoing),
                    ])),
                    Some(_) => edits.push(Edit::rewrite(
                        opening,
                        &format!("{mark}\n{}\n{undoing}", opening.text()),
                    )),
                    None => {}
                }
            }
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("        vis[nx][ny] = 1;\n", "")]);
        restores(
            &RULE,
            PYTHON,
            &[
                ("    visited[x][y] = True\n", ""),
                ("    visited[x][y] = False\n", ""),
            ],
        );
    }
}
