//! A line of Python that is one level too deep, or not deep enough.

use super::*;

pub const RULE: Rule = Rule {
    name: "fix-indentation",
    message: "Change the indentation of this line, so that it belongs to the right block.",
    tier: Tier::Small,
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    let is_own_line =
        |node: &Node| node.is_statement() && node.begins_line() && !node.text().contains('\n');
    for statement in solution
        .code()
        .filter(|node| solution.syntax == Syntax::Python && is_own_line(node))
    {
        let Some(previous) = statement.earlier_siblings().next_back() else {
            continue;
        };
        let outer = statements_round(statement)
            .nth(1)
            .filter(|outer| outer.end() == statement.end());
        let inner = previous
            .part(Part::Body)
            .or(previous.part(Part::Then))
            .filter(|body| body.end() == previous.end());
        for like in outer.into_iter().chain(inner) {
            let start = solution.source.line_start(statement.start());
            edits.push(Edit::splice(start..statement.start(), like.indentation()));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::restores;
    use tempter_source::Syntax;

    #[test]
    fn mends_its_fault() {
        let right = (
            Syntax::Python,
            "def f():\n    for d in a:\n        g()\n        h()\n    k()\n",
        );
        restores(&RULE, right, &[("    k()", "        k()")]);
        restores(&RULE, right, &[("        h()", "    h()")]);
    }
}
