//! Staying on the board.

use super::*;

/// A bounds test that is off by one, has N for M, lacks a side, or joins its sides wrongly.
pub const FIX_BOUNDS: Rule = Rule {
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
    edits: fix_bounds,
    ..NAMED
};

fn fix_bounds(solution: &Solution) -> Vec<Edit> {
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

/// A bounds test that comes after the cell has been looked at.
pub const CHECK_BOUNDS_FIRST: Rule = Rule {
    name: "check-bounds-first",
    message: "Test the bounds first, before the cell is looked at.",
    signs: &[Sign::Walk(Reason::LeavesBoard), Sign::Clue(ClueKind::Crash)],
    mends: &["stale-door", "no-bounds-check"],
    edits: check_bounds_first,
    ..NAMED
};

fn check_bounds_first(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    let tests_bounds =
        |node: &Node| solution.mentions(*node, Role::Rows) && solution.mentions(*node, Role::Cols);
    for test in solution.in_search().filter(|node| {
        node.is(Shape::If)
            && node.is_in(Shape::Block)
            && node.condition().as_ref().is_some_and(tests_bounds)
    }) {
        let earlier = test.earlier_siblings();
        edits.extend(
            earlier
                .filter(|it| it.is_statement())
                .map(|it| Edit::moved(test, it)),
        );
    }
    for either in solution.code().filter(|node| node.is_logical()) {
        if let [left, right] = either.children()[..]
            && !left.all(Shape::Index).is_empty()
            && (tests_bounds(&right) || right.is(Shape::Call))
        {
            edits.push(Edit::swap(left, right));
        }
    }
    edits
}

/// A cell that is used with no bounds test before it.
pub const CHECK_BOUNDS: Rule = Rule {
    name: "check-bounds",
    message: "Make sure that the cell is on the board before it is used.",
    signs: &[
        Sign::Walk(Reason::LeavesBoard),
        Sign::Clue(ClueKind::Crash),
        Sign::Clue(ClueKind::Sanitizer),
    ],
    mends: &["no-bounds-check", "stale-floor", "stale-door"],
    edits: check_bounds,
    ..NAMED
};

fn check_bounds(solution: &Solution) -> Vec<Edit> {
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
    use super::*;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn fix_bounds_fixes_its_fault() {
        restores(
            &FIX_BOUNDS,
            C,
            &[("nx > n", "nx >= n"), ("ny > m", "ny >= m")],
        );
        restores(
            &FIX_BOUNDS,
            C,
            &[("nx > n", "nx > m"), ("ny > m", "ny > n")],
        );
        restores(&FIX_BOUNDS, C, &[("nx < 1 || ", ""), ("ny < 1 || ", "")]);
        restores(&FIX_BOUNDS, C, &[(" || ny > m", "")]);
        restores(&FIX_BOUNDS, C, &[(" || nx > n", "")]);
        restores(&FIX_BOUNDS, C, &[("nx > n ||", "nx > n &&")]);
        restores(
            &FIX_BOUNDS,
            C,
            &[(
                "nx < 1 || nx > n || ny < 1 ||",
                "nx < 1 && nx > n && ny < 1 &&",
            )],
        );
        restores(&FIX_BOUNDS, PYTHON, &[("0 <= nx", "0 < nx")]);
    }

    #[test]
    fn check_bounds_first_fixes_its_fault() {
        let (bounds, wall) = (
            "        if (nx < 1 || nx > n || ny < 1 || ny > m) continue;\n",
            "        if (map[nx][ny] == 'X' || vis[nx][ny]) continue;\n",
        );
        restores(
            &CHECK_BOUNDS_FIRST,
            C,
            &[(&format!("{bounds}{wall}"), &format!("{wall}{bounds}"))],
        );
    }

    #[test]
    fn check_bounds_fixes_its_fault() {
        restores(
            &CHECK_BOUNDS,
            C,
            &[(
                "        if (nx < 1 || nx > n || ny < 1 || ny > m) continue;\n",
                "",
            )],
        );
    }
}
