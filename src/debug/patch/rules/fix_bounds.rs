//! A bounds test that is off by one, has N for M, lacks a side, or joins its sides wrongly.

use super::*;

pub const RULE: Rule = Rule {
    name: "fix-bounds",
    message: "Correct the bounds test, so that it allows just the cells of the board.",
    signs: &[
        Sign::Walk(Reason::LeavesBoard),
        Sign::Walk(Reason::Refused),
        Sign::Clue(ClueKind::Crash),
    ],
    mends: &[
        "bounds-too-tight",
        "rows-and-columns-swapped",
        "stale-floor",
        "wraps-to-far-side",
    ],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    let is_whole_test = |node: &Node| {
        (node.is_logical() || node.is_comparison())
            && !node
                .wrapped()
                .parent()
                .is_some_and(|it| it.is_logical() || it.is(Shape::For))
    };
    let has_size = |node: Node| {
        solution.mentions(node, Role::Rows) != solution.mentions(node, Role::Cols)
            && !solution.mentions(node, Role::Time)
    };
    for test in solution.code().filter(is_whole_test) {
        let comparisons = test
            .descendants()
            .filter(|node| node.is_comparison() && node.operator().starts_with(['<', '>']));
        let is_low = |node: &Node| {
            node.children()
                .iter()
                .any(|side| ["0", "1", "-1"].contains(&side.text()))
        };
        let (high, low): (Vec<Node>, Vec<Node>) = comparisons
            .filter(|it| has_size(*it) || is_low(it))
            .partition(|it| has_size(*it));
        if high.is_empty() {
            continue;
        }
        let toggled = |operator: &Node| {
            Edit::replace(
                *operator,
                if operator.text().len() == 1 {
                    format!("{}=", operator.text())
                } else {
                    operator.text()[..1].into()
                },
            )
        };
        let toggles = |list: &[Node], from_end: usize| {
            list.iter()
                .filter_map(|it| it.operators().iter().rev().nth(from_end).map(toggled))
                .collect::<Vec<_>>()
        };
        let other_size = |node: Node| {
            let other = [(Role::Rows, Role::Cols), (Role::Cols, Role::Rows)]
                .into_iter()
                .find(|(own, _)| solution.plays(node, *own))?
                .1;
            Some(Edit::replace(node, solution.size(other, node)?))
        };
        let lower_side = |it: &Node| {
            let axis = usize::from(solution.mentions(*it, Role::Cols));
            let (index, first) = (it.children().first()?.text(), solution.corner()[axis]);
            let (joint, operator) = if it.operator().starts_with('<') {
                (solution.syntax.and(), ">=")
            } else {
                (solution.syntax.or(), "<")
            };
            let side = format!("{index} {operator} {first} {joint} {}", it.text());
            lacks_twin(*it, &low).then(|| Edit::replace(*it, side))
        };
        let upper_side = |it: &Node| {
            let has_rows = high
                .iter()
                .any(|known| solution.mentions(*known, Role::Rows));
            let axis = usize::from(has_rows);
            let size = solution.size([Role::Rows, Role::Cols][axis], *it)?;
            let (joint, operators) = if it.operator().starts_with('>') {
                (solution.syntax.and(), ["<", "<="])
            } else {
                (solution.syntax.or(), [">=", ">"])
            };
            let operator = operators[usize::from(solution.corner()[axis] > 0)];
            let side = format!(
                "{} {joint} {} {operator} {size}",
                it.text(),
                it.children().first()?.text()
            );
            lacks_twin(*it, &high).then(|| Edit::replace(*it, side))
        };
        let kinds = [
            toggles(&high, 0),
            [toggles(&low, 0), toggles(&high, 1)].concat(),
            high.iter()
                .flat_map(|it| it.descendants())
                .filter_map(other_size)
                .collect(),
            high.iter().filter_map(lower_side).collect(),
            low.iter().filter_map(upper_side).collect(),
        ];
        edits.extend(kinds.concat());
        edits.extend(kinds.clone().map(Edit::all));
        edits.push(Edit::all(kinds[..2].concat()));
        // Every side has to hold, or any side may fail.
        let is_inside = high[0].operator().starts_with('<');
        let joint = if is_inside {
            solution.syntax.and()
        } else {
            solution.syntax.or()
        };
        let joins_sides =
            |it: &Node| it.is(Shape::Binary) && it.is_logical() && it.operator() != joint;
        let joints = test
            .descendants()
            .filter(joins_sides)
            .map(|it| Edit::replace(it.operators()[0], joint));
        edits.extend(each_and_all(joints.collect()));
    }
    edits
}

/// Whether none of the others is about the index that this comparison is about.
fn lacks_twin(comparison: Node, others: &[Node]) -> bool {
    let index = |it: Node| it.children().first().map(|index| index.compact());
    others
        .iter()
        .all(|other| index(*other) != index(comparison))
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("nx > n", "nx >= n"), ("ny > m", "ny >= m")]);
        restores(&RULE, C, &[("nx > n", "nx > m"), ("ny > m", "ny > n")]);
        restores(&RULE, C, &[("nx < 1 || ", ""), ("ny < 1 || ", "")]);
        restores(&RULE, C, &[(" || ny > m", "")]);
        restores(&RULE, C, &[(" || nx > n", "")]);
        restores(&RULE, C, &[("nx > n ||", "nx > n &&")]);
        restores(
            &RULE,
            C,
            &[(
                "nx < 1 || nx > n || ny < 1 ||",
                "nx < 1 && nx > n && ny < 1 &&",
            )],
        );
        restores(&RULE, PYTHON, &[("0 <= nx", "0 < nx")]);
    }
}
