//! A cell that is used with no bounds test before it.

use super::*;

pub const RULE: Rule = Rule {
    name: "check-bounds",
    message: "Make sure that the cell is on the board before it is used.",
    signs: &[
        Sign::Walk(Reason::LeavesBoard),
        Sign::Clue(ClueKind::Crash),
        Sign::Clue(ClueKind::Sanitizer),
    ],
    mends: &["no-bounds-check", "stale-floor", "stale-door"],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (mut edits, or, [top, left]) = (Vec::new(), solution.syntax.or(), solution.corner());
    let outside = |index: &str, first: i64, size: &str| {
        let past = if first == 0 { ">=" } else { ">" };
        format!("{index} < {first} {or} {index} {past} {size}")
    };
    for place in solution.places() {
        let parts: Vec<String> = place.iter().map(|part| part.replace(' ', "")).collect();
        let names_it = |node: &Node| {
            matches!(node.shape(), Shape::Index | Shape::Call)
                && parts
                    .iter()
                    .all(|part| node.descendants().any(|it| it.compact() == *part))
        };
        let mut statements: Vec<Node> = solution
            .in_search()
            .find(names_it)
            .into_iter()
            .flat_map(statements_round)
            .collect();
        let is_own = place == solution.own_place();
        statements.splice(
            ..0,
            solution.search_body().first().copied().filter(|_| is_own),
        );
        for statement in statements
            .into_iter()
            .filter(|it| it.is_in(Shape::Block) && Some(*it) != solution.search)
        {
            let cell = if is_own {
                solution.here(statement)
            } else {
                place.clone().try_into().ok()
            };
            let (Some([row, col]), Some(rows), Some(cols)) = (
                cell,
                solution.size(Role::Rows, statement),
                solution.size(Role::Cols, statement),
            ) else {
                continue;
            };
            // A pair of indices may have the column first.
            for (row, col) in [(&row, &col), (&col, &row)] {
                let test = format!(
                    "{} {or} {}",
                    outside(row, top, &rows),
                    outside(col, left, &cols)
                );
                edits.push(solution.guard(statement, &test));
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
        restores(
            &RULE,
            C,
            &[(
                "        if (nx < 1 || nx > n || ny < 1 || ny > m) continue;\n",
                "",
            )],
        );
    }
}
