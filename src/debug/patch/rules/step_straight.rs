//! A search that also goes to the four diagonal neighbours.

use super::*;

pub const RULE: Rule = Rule {
    name: "step-straight",
    message: "Go only up, down, left or right. The dog cannot move diagonally.",
    signs: &[Sign::Walk(Reason::NotAStep)],
    mends: &["diagonal-steps"],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (mut edits, own) = (Vec::new(), solution.own_place());
    for call in solution.calls(true) {
        let next = solution.place_in(call).unwrap_or_default();
        let (Some(moves), [row, col], [next_row, next_col]) =
            (call.enclosing_loop(), &own[..], &next[..])
        else {
            continue;
        };
        // `x + dx != x` is `dx != 0`.
        let differs = |next: &str, own: &str| match next
            .strip_prefix(own)
            .and_then(|rest| rest.trim_start().strip_prefix('+'))
        {
            Some(step) => format!("{} != 0", step.trim_start()),
            None => format!("{next} != {own}"),
        };
        let is_diagonal = format!(
            "{} {} {}",
            differs(next_row, row),
            solution.syntax.and(),
            differs(next_col, col)
        );
        let outermost = statements_round(call).take_while(|it| *it != moves).last();
        let uses_cell = |it: &Node| {
            it.is_statement()
                && it.is_in(Shape::Block)
                && words(it.text()).any(|word| words(next_col).any(|own| own == word))
        };
        let firsts = outermost
            .into_iter()
            .flat_map(Node::siblings)
            .filter(uses_cell);
        edits.extend(firsts.map(|statement| solution.guard(statement, &is_diagonal)));
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, writes};

    #[test]
    fn mends_its_fault() {
        writes(
            &RULE,
            C,
            &[],
            "if (nx != x && ny != y) continue;\n        if (nx < 1",
        );
        writes(
            &RULE,
            C,
            &[("dfs(nx, ny", "dfs(x + dx[i], y + dy[i]")],
            "if (dx[i] != 0 && dy[i] != 0) continue;",
        );
    }
}
