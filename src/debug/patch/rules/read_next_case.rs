//! A `continue` that skips the end of a `while`, where the next case is read.

use super::*;

pub const RULE: Rule = Rule {
    name: "read-next-case",
    message: "Read the next case before `continue`, which skips the end of the loop.",
    signs: &[Sign::Clue(ClueKind::EndlessOutput)],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for jump in solution.all(Shape::Continue) {
        let body = jump
            .enclosing_loop()
            .filter(|it| it.is(Shape::While))
            .and_then(|it| it.part(Part::Body));
        if let Some(last) = body.and_then(Node::last_child).filter(|last| {
            last.is(Shape::Simple)
                && (solution.mentions(*last, Role::Time) || solution.search.is_none())
        }) {
            edits.push(Edit::before(jump, last.text()));
        }
    }
    each_and_all(edits)
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{CPP, writes};

    #[test]
    fn mends_its_fault() {
        let mistakes = [
            ("found = 0;", "if (t > 36) { continue; }"),
            ("NO\\n\");", "NO\\n\"); cin >> n >> m >> t;"),
        ];
        writes(&RULE, CPP, &mistakes, "{ cin >> n >> m >> t; continue; }");
    }
}
