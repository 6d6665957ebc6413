//! A step that asks for floor, which shuts out the door too.

use super::*;

pub const RULE: Rule = Rule {
    name: "enter-door",
    message: "Test for a wall here. The door is not floor, but the dog has to step on it.",
    signs: &[Sign::Walk(Reason::Refused), Sign::Clue(ClueKind::AlwaysNo)],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (mut edits, io) = (Vec::new(), &solution.edition.io);
    for test in solution.code().filter(|node| node.is_comparison()) {
        let opposite = match test.operator() {
            "==" => "!=",
            "!=" => "==",
            _ => continue,
        };
        let is_floor = |side: &Node| side.is(Shape::Text) && solution.has_letter(*side, io.floor);
        if let Some(floor) = test.children().into_iter().find(is_floor) {
            edits.push(Edit::all([
                Edit::replace(test.operators()[0], opposite),
                Edit::replace(floor, floor.text().replace(io.floor, &io.wall.to_string())),
            ]));
        }
    }
    each_and_all(edits)
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("== 'X'", "!= '.'")]);
        restores(&RULE, PYTHON, &[("!= 'X'", "== '.'")]);
    }
}
