//! A step that asks for floor, which shuts out the door too.

use super::*;

pub const RULE: Rule = Rule {
    name: "enter-door",
    message: "Let the dog step on the door. It is not floor, so this test shut it out.",
    signs: &[Sign::Walk(Reason::Refused), Sign::Clue(ClueKind::AlwaysNo)],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (mut edits, mut either, io) = (Vec::new(), Vec::new(), &solution.edition.io);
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
            // Its marks may be another letter than the wall's.
            let joint = if opposite == "!=" {
                solution.syntax.or()
            } else {
                solution.syntax.and()
            };
            let is_door = test.text().replace(
                floor.text(),
                &floor.text().replace(io.floor, &io.door.to_string()),
            );
            either.push(Edit::replace(
                test,
                format!("({} {joint} {is_door})", test.text()),
            ));
        }
    }
    [each_and_all(edits), each_and_all(either)].concat()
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
