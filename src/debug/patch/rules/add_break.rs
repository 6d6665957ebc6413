//! A `case` that falls through to the next.

use super::*;

pub const RULE: Rule = Rule {
    name: "add-break",
    message: "End this `case` with `break`. Without it, the next one runs too.",
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for switch in solution.all(Shape::Switch) {
        let mut cases = switch.all(Shape::Case);
        cases.pop();
        let lasts = cases.into_iter().filter_map(Node::last_child);
        let breaks: Vec<Edit> = lasts
            .filter(|last| last.is(Shape::Simple))
            .map(|last| Edit::replace(last, format!("{} break;", last.text())))
            .collect();
        edits.extend(each_and_all(breaks));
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
        let method = "void f(int d) { switch (d) { case 0: x++; break; case 1: x--; break; default: y++; } }";
        restores(&RULE, (Syntax::C, method), &[("x++; break;", "x++;")]);
        let class = format!("class A {{ {method} }}").leak();
        restores(&RULE, (Syntax::Java, class), &[(" break;", "")]);
    }
}
