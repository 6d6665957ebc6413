//! A success that asks for the door or for the time, but not for both.

use super::*;

pub const RULE: Rule = Rule {
    name: "arrive-on-time",
    message: "Succeed only at the door, and only after exactly T steps.",
    signs: &[
        Sign::Walk(Reason::WrongLength),
        Sign::Walk(Reason::MissesDoor),
    ],
    mends: &["arrives-early", "shortest-path-only"],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (mut edits, and) = (Vec::new(), solution.syntax.and());
    for node in solution.in_search() {
        if node.is_comparison()
            && node.operator().starts_with(['<', '>'])
            && solution.mentions_clock(node)
        {
            edits.insert(0, Edit::replace(node.operators()[0], "=="));
        }
        if let Some(condition) = node.condition().filter(|it| {
            node.is(Shape::If) && succeeds(node) && it.operator() != solution.syntax.or()
        }) {
            let on_time = solution
                .time_test("==", node)
                .filter(|_| !solution.mentions_clock(node));
            let missing = on_time.map_or(solution.door_tests(node), |test| vec![test]);
            for test in &missing {
                // It may have one of the two coordinates already.
                for clause in test.split(and).map(str::trim).chain([test.as_str()]) {
                    edits.push(Edit::replace(
                        condition,
                        format!("{} {and} {clause}", condition.text()),
                    ));
                }
            }
        }
    }
    edits
}

/// Another clause on a test that prunes would only switch it off.
fn succeeds(test: Node) -> bool {
    let is_success = |node: Node| {
        node.is(Shape::Throw)
            || ["1", "true", "True"].contains(&node.text())
            || node.is(Shape::Step)
    };
    test.part(Part::Then)
        .is_some_and(|branch| branch.descendants().any(is_success))
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, restores, writes};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("step == t", "step <= t")]);
        writes(
            &RULE,
            C,
            &[("if (step == t) found", "found")],
            "y == ey && step == t",
        );
    }
}
