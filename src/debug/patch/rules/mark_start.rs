//! A start that is never marked.

use super::*;

pub const RULE: Rule = Rule {
    name: "mark-start",
    message: "Mark the start before the search, so that the dog cannot walk over it again.",
    signs: &[Sign::Walk(Reason::EntersStartAgain)],
    mends: &["start-not-marked"],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (marks, mut edits) = (Marks::of(solution).marks, Vec::new());
    let searches = solution
        .calls(false)
        .into_iter()
        .chain(solution.search.filter(|search| search.is_loop()));
    for search in searches {
        let places = Vec::from_iter(
            solution
                .place_in(search)
                .into_iter()
                .chain(solution.start(search).map(Vec::from)),
        );
        // Python may hand each call a set of its own.
        for empty in search
            .arguments()
            .into_iter()
            .filter(|it| it.text() == "set()")
        {
            let cell = |place: &Vec<String>| match &place[..] {
                [whole] => whole.clone(),
                parts => format!("({})", parts.join(", ")),
            };
            edits.extend(
                places
                    .iter()
                    .map(|place| Edit::replace(empty, format!("{{{}}}", cell(place)))),
            );
        }
        for statement in statements_round(search).filter(|it| it.is_in(Shape::Block)) {
            edits.extend(
                filled(&marks, &places)
                    .iter()
                    .map(|mark| Edit::before(statement, mark)),
            );
        }
    }
    // Or where it finds the start.
    for (indices, last) in solution.finding_of(solution.edition.io.start) {
        // A search that is handed its start the wrong way round has its row and column exchanged.
        let reversed = indices.iter().rev().cloned().collect();
        edits.extend(
            filled(&marks, &[indices, reversed])
                .iter()
                .map(|mark| Edit::after(last, mark)),
        );
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores, writes};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("        vis[sx][sy] = 1;\n", "")]);
        let with_set = [("sy, 0)", "sy, 0, set())")];
        writes(&RULE, PYTHON, &with_set, "sy, 0, {(sx, sy)})");
    }
}
