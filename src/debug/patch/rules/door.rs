//! What happens at the door, and to a success.

use super::*;

/// A success that asks for the door or for the time, but not for both.
pub const ARRIVE_ON_TIME: Rule = Rule {
    name: "arrive-on-time",
    message: "Succeed only at the door, and only after exactly T steps.",
    signs: &[
        Sign::Walk(Reason::WrongLength),
        Sign::Walk(Reason::MissesDoor),
    ],
    mends: &["arrives-early", "shortest-path-only"],
    edits: arrive_on_time,
    ..NAMED
};

fn arrive_on_time(solution: &Solution) -> Vec<Edit> {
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

/// A search that walks on through the door.
pub const STOP_AT_DOOR: Rule = Rule {
    name: "stop-at-door",
    message: "End a path when it reaches the door too early. The dog cannot come back to it.",
    signs: &[Sign::Walk(Reason::EntersDoorAgain)],
    mends: &["door-crossed", "stale-door"],
    edits: stop_at_door,
    ..NAMED
};

fn stop_at_door(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for statement in solution.search_body() {
        if let Some(last) = statement
            .part(Part::Then)
            .and_then(Node::last_child)
            .filter(|it| it.is_in(Shape::Block))
            && !solution.door_tests(last).is_empty()
            && statement.condition().is_some_and(|it| {
                solution
                    .door_tests(last)
                    .iter()
                    .any(|test| test.replace(' ', "") == it.compact())
            })
        {
            edits.push(Edit::after(last, &solution.exit(last, false)));
        }
        edits.extend(
            solution
                .door_tests(statement)
                .iter()
                .map(|test| solution.guard(statement, test)),
        );
    }
    edits
}

/// A step that asks for floor, which shuts out the door too.
pub const ENTER_DOOR: Rule = Rule {
    name: "enter-door",
    message: "Let the dog step on the door. It is not floor, so this test shut it out.",
    signs: &[Sign::Walk(Reason::Refused), Sign::Clue(ClueKind::AlwaysNo)],
    edits: enter_door,
    ..NAMED
};

fn enter_door(solution: &Solution) -> Vec<Edit> {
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

/// A result of the search that is dropped, or overwritten by the next.
pub const KEEP_SUCCESS: Rule = Rule {
    name: "keep-success",
    message: "Keep a success once any direction has had one.",
    signs: &[Sign::Walk(Reason::LosesSuccess)],
    edits: keep_success,
    ..NAMED
};

fn keep_success(solution: &Solution) -> Vec<Edit> {
    let (mut edits, syntax) = (Vec::new(), solution.syntax);
    for call in solution.calls(true) {
        let (Some(user), success) = (call.parent(), solution.exit(call, true)) else {
            continue;
        };
        if let Some(result) = user.part(Part::Left).filter(|_| user.operator() == "=") {
            edits.push(Edit::replace(
                call,
                format!("{} {} {}", result.text(), syntax.or(), call.text()),
            ));
        } else if user.is(Shape::Simple) && success.contains(' ') {
            edits.push(Edit::rewrite(user, &syntax.when(call.text(), &success)));
        }
    }
    edits.insert(0, Edit::all(edits.clone()));
    edits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patch::rules::testing::{C, CPP, PYTHON, restores, writes};

    #[test]
    fn arrive_on_time_fixes_its_fault() {
        restores(&ARRIVE_ON_TIME, C, &[("step == t", "step <= t")]);
        writes(
            &ARRIVE_ON_TIME,
            C,
            &[("if (step == t) found", "found")],
            "y == ey && step == t",
        );
    }

    #[test]
    fn stop_at_door_fixes_its_fault() {
        restores(
            &STOP_AT_DOOR,
            C,
            &[("found = 1;\n        return;\n", "found = 1;\n")],
        );
        writes(
            &STOP_AT_DOOR,
            C,
            &[("y == ey)", "y == ey && step == t)")],
            "if (x == ex && y == ey) return;\n    if (step >= t)",
        );
    }

    #[test]
    fn enter_door_fixes_its_fault() {
        restores(&ENTER_DOOR, C, &[("== 'X'", "!= '.'")]);
        restores(&ENTER_DOOR, PYTHON, &[("!= 'X'", "== '.'")]);
    }

    #[test]
    fn keep_success_fixes_its_fault() {
        writes(
            &KEEP_SUCCESS,
            C,
            &[("dfs(nx", "found = dfs(nx")],
            "found = found || dfs(nx",
        );
        writes(
            &KEEP_SUCCESS,
            CPP,
            &[("void dfs", "bool dfs")],
            "if (dfs(nx, ny, step + 1)) return true;",
        );
    }
}
