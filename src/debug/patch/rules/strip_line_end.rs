//! A row in Python that keeps its line end, and so has one more cell.

use super::*;
use tempter_source::reads_input;

pub const RULE: Rule = Rule {
    name: "strip-line-end",
    message: "Strip the row. Its line end was taken for one more cell.",
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let is_bare_line = |call: &Node| {
        call.is(Shape::Call)
            && call.arguments().is_empty()
            && !call.is_in(Shape::Member)
            && reads_input(call.name())
    };
    let lines = solution
        .code()
        .filter(|node| solution.syntax == Syntax::Python && is_bare_line(node));
    lines
        .map(|line| Edit::replace(line, format!("{}.strip()", line.text())))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::restores;
    use tempter_source::Syntax;

    #[test]
    fn mends_its_fault() {
        let right = "def read(n):\n    return [stdin.readline().strip() for _ in range(n)]\n";
        restores(&RULE, (Syntax::Python, right), &[(".strip()", "")]);
    }
}
