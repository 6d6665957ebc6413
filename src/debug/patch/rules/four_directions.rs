//! A table of moves that has three of the four.

use super::*;

pub const RULE: Rule = Rule {
    name: "four-directions",
    message: "Correct the table of moves, so that it has up, down, left and right.",
    signs: &[Sign::Walk(Reason::NeverTried), Sign::Walk(Reason::NotAStep)],
    mends: &["direction-missing"],
    needs_own_build: true,
    edits,
    ..NAMED
};

const MOVES: [[i64; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

type Entry<'a> = (Node<'a>, i64);

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut tables: Vec<Vec<Entry>> = Vec::new();
    for list in solution
        .source
        .all(Shape::List)
        .into_iter()
        .filter(|list| !list.is_in(Shape::List))
    {
        let entries = list.children().into_iter().flat_map(Node::members);
        tables.extend(
            entries
                .map(|entry| Some((entry, entry.compact().parse().ok()?)))
                .collect::<Option<Vec<_>>>(),
        );
    }
    let mut layouts: Vec<Vec<[Entry; 2]>> = Vec::new();
    for (index, table) in tables.iter().enumerate() {
        let mut columns = table.clone();
        if table.len() == MOVES.len() {
            columns.extend(tables.get(index + 1).into_iter().flatten());
        } else if table.len() == 2 * MOVES.len() {
            layouts.push(table.chunks(2).map(|step| [step[0], step[1]]).collect());
        }
        if columns.len() == 2 * MOVES.len() {
            layouts.push(
                (0..MOVES.len())
                    .map(|step| [columns[step], columns[step + MOVES.len()]])
                    .collect(),
            );
        }
    }
    let values = |step: &[Entry; 2]| step.map(|(_, value)| value);
    let missing = |layout: &[[Entry; 2]]| {
        Vec::from_iter(
            MOVES
                .into_iter()
                .filter(|wanted| layout.iter().all(|step| values(step) != *wanted)),
        )
    };
    let mut edits = Vec::new();
    for layout in layouts
        .iter()
        .filter(|_| layouts.iter().all(|layout| !missing(layout).is_empty()))
    {
        let [wanted] = missing(layout)[..] else {
            continue;
        };
        let is_spare = |step: &&[Entry; 2]| {
            !MOVES.contains(&values(step))
                || layout
                    .iter()
                    .filter(|other| values(other) == values(step))
                    .count()
                    > 1
        };
        for step in layout.iter().rev().filter(is_spare) {
            let changes = step
                .iter()
                .zip(wanted)
                .filter(|((_, value), wanted)| value != wanted);
            edits.push(Edit::all(changes.map(|((entry, _), wanted)| {
                Edit::replace(*entry, wanted.to_string())
            })));
        }
    }
    edits.sort_by_key(|edit| edit.changes().count());
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("{1, -1, 0, 0}", "{1, 1, 0, 0}")]);
        restores(&RULE, PYTHON, &[("(0, -1)", "(1, -1)")]);
    }
}
