//! A bounds test that comes after the cell has been looked at.

use super::*;

pub const RULE: Rule = Rule {
    name: "check-bounds-first",
    message: "Test the bounds first, before the cell is looked at.",
    signs: &[Sign::Walk(Reason::LeavesBoard), Sign::Clue(ClueKind::Crash)],
    mends: &["stale-door", "no-bounds-check"],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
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

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, restores};

    #[test]
    fn mends_its_fault() {
        let (bounds, wall) = (
            "        if (nx < 1 || nx > n || ny < 1 || ny > m) continue;\n",
            "        if (map[nx][ny] == 'X' || vis[nx][ny]) continue;\n",
        );
        restores(
            &RULE,
            C,
            &[(&format!("{bounds}{wall}"), &format!("{wall}{bounds}"))],
        );
    }
}
