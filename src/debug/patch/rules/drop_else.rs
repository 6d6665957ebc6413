//! An `else` between two directions.

use super::*;

pub const RULE: Rule = Rule {
    name: "drop-else",
    message: "Use a plain `if`. With `else`, this direction is tried only when the one before is not.",
    signs: &[Sign::Walk(Reason::NeverTried)],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (mut edits, calls) = (Vec::new(), solution.calls(true));
    let goes_deeper = |branch: Node| calls.iter().any(|call| branch.holds(*call));
    for test in solution
        .in_search()
        .filter(|node| node.is(Shape::If) && goes_deeper(*node))
    {
        let before = solution.source.text[..test.start()].trim_end();
        if test.text().starts_with("elif") {
            edits.push(Edit::splice(
                test.start()..test.start() + "elif".len(),
                "if",
            ));
        } else if let Some(rest) = before.strip_suffix("else") {
            edits.push(Edit::splice(rest.len()..test.start(), ""));
        }
    }
    each_and_all(edits)
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{Right, restores};
    use tempter_source::Syntax;

    #[test]
    fn mends_its_fault() {
        let c: Right = (
            Syntax::C,
            "void go(int x, int y, int step) { if (x) go(0, y, 1); if (y) go(x, 0, 1); if (n) go(0, 0, 1); }",
        );
        restores(&RULE, c, &[("; if", "; else if")]);
        let python = "def go(x, y, step):\n    if x: go(0, y, 1)\n    if y: go(x, 0, 1)\n";
        restores(&RULE, (Syntax::Python, python), &[("if y", "elif y")]);
    }
}
