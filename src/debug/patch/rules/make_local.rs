//! A global variable that each call of the search sets for itself, and still needs after a deeper one.

use super::*;

pub const RULE: Rule = Rule {
    name: "make-local",
    message: "Make this variable local. All calls shared it, so a deeper call changed it while this one still needed it.",
    needs_own_build: true,
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (Some(search), calls) = (solution.search, solution.calls(true)) else {
        return Vec::new();
    };
    let (mut edits, mut declared) = (Vec::new(), Vec::new());
    for assignment in solution.in_search().filter(|node| node.operator() == "=") {
        let target = assignment.part(Part::Left);
        let variable = target.and_then(|name| solution.variables.named_by(name));
        let (Some(variable), Some(statement)) = (variable, assignment.statement()) else {
            continue;
        };
        let name = variable.name.text();
        // A loop comes back to its counter after each call.
        let (scope, is_counter) = match statement.parent() {
            Some(block) if !statement.is(Shape::For) => (block, false),
            _ => (statement, true),
        };
        let later = scope
            .descendants()
            .filter(|node| node.start() > assignment.end());
        let mut from_call = later.skip_while(|node| !calls.contains(node));
        let is_needed = from_call.next().is_some_and(|call| {
            is_counter || from_call.any(|node| node.text() == name && !call.holds(node))
        });
        if is_needed
            && !search.holds(variable.name)
            && !variable.type_name.is_empty()
            && !declared.contains(&(name, scope))
        {
            declared.push((name, scope));
            let declaration = format!("{} {name}", variable.type_name);
            edits.extend(target.map(|target| Edit::replace(target, declaration)));
        }
    }
    vec![Edit::all(edits)]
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
            &[("ey, found;", "ey, found, i;"), ("    int i;\n", "")],
            "for (int i = 0; i < 4",
        );
        let shared = [
            ("ey, found;", "ey, found, nx, ny;"),
            ("int nx", "nx"),
            ("int ny", "ny"),
        ];
        writes(&RULE, C, &shared, "int nx = x + dx[i];\n        int ny");
    }
}
