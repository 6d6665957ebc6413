//! A search with no parity test.

use super::*;

pub const RULE: Rule = Rule {
    name: "prune-by-parity",
    message: "Do not search if T has the wrong parity. Each step changes the chessboard colour, so T minus the distance from S to D has to be even.",
    tier: Tier::Pruning,
    signs: &[Sign::Clue(ClueKind::NoParityCut)],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (mut edits, syntax) = (Vec::new(), solution.syntax);
    let looping = solution
        .search
        .filter(|search| search.is(Shape::While))
        .and_then(Node::condition);
    for search in solution.calls(false).into_iter().chain(looping) {
        let Some(time) = solution.holder(Role::Time, search) else {
            continue;
        };
        let only_if = |even: &str| match search.parent() {
            Some(user) if user.is(Shape::Simple) => only_when(solution, user, even),
            Some(user) if matches!(user.shape(), Shape::Unary | Shape::Binary) => Edit::replace(
                search,
                format!("({even} {} {})", syntax.and(), search.text()),
            ),
            _ => Edit::replace(search, format!("{even} {} {}", syntax.and(), search.text())),
        };
        match (solution.start(search), solution.door(search)) {
            (Some([a, b]), Some([c, d])) => edits.push(only_if(&format!(
                "({a} + {b} + {c} + {d} + {time}) % 2 == 0"
            ))),
            // It never notes where the door is.
            _ => {
                let sum = solution.fresh("parity");
                let cases = solution.case_loop();
                let outer: Vec<Node> = statements_round(search)
                    .take_while(|it| Some(*it) != cases)
                    .collect();
                // Before any loop that looks for the start.
                for &statement in outer.iter().rev() {
                    for scan in scans(solution, statement, &sum) {
                        let edit = Edit::all([
                            Edit::before(statement, &scan),
                            only_if(&format!("({sum} + {time}) % 2 == 0")),
                        ]);
                        edits.push(edit.as_one(statement));
                    }
                }
            }
        }
    }
    for statement in solution.search_body().into_iter().take(1) {
        if let (Some(here), Some(door), Some(left)) = (
            solution.here(statement),
            solution.door(statement),
            solution.time_left(statement),
        ) {
            edits.push(solution.guard(
                statement,
                &format!(
                    "({}) % 2 != 0",
                    [&here[..], &door, &left].concat().join(" + ")
                ),
            ));
        }
    }
    edits
}

/// If the statement is all that an `if` does, the test joins that one's.
fn only_when(solution: &Solution, statement: Node, test: &str) -> Edit {
    let syntax = solution.syntax;
    let outer = statement
        .parent()
        .filter(|it| it.is(Shape::If) && it.part(Part::Else).is_none());
    match outer
        .and_then(Node::condition)
        .filter(|it| it.operator() != syntax.or())
    {
        Some(known) => Edit::replace(known, format!("{} {} {test}", known.text(), syntax.and())),
        None => Edit::rewrite(statement, &syntax.when(test, statement.text())),
    }
}

/// Code that puts the sum of both ends' coordinates in a new variable.
fn scans(solution: &Solution, at: Node, sum: &str) -> Vec<String> {
    let (Some(rows), Some(cols)) = (
        solution.holder(Role::Rows, at),
        solution.holder(Role::Cols, at),
    ) else {
        return Vec::new();
    };
    let ([row, col], io) = (
        ["row", "col"].map(|it| solution.fresh(it)),
        &solution.edition.io,
    );
    let over = |index: &str, first: i64, size: &str| {
        let below = if first == 0 { "<" } else { "<=" };
        format!("for (int {index} = {first}; {index} {below} {size}; {index}++)")
    };
    let [top, left] = solution.corner();
    let mut scans = Vec::new();
    for grid in solution
        .variables
        .visible(at.start())
        .filter(|it| it.rank == 2 && !matches!(it.element, Element::Bool))
    {
        for cell in [
            format!("{}[{row}][{col}]", grid.name.text()),
            format!("{}[{col}][{row}]", grid.name.text()),
        ] {
            let is_end = format!(
                "{cell} == '{}' {} {cell} == '{}'",
                io.start,
                solution.syntax.or(),
                io.door
            );
            scans.push(if solution.syntax == Syntax::Python {
                format!("{sum} = sum({row} + {col} for {row} in range({rows}) for {col} in range({cols}) if {is_end})")
            } else {
                format!("int {sum} = 0;\n{}\n\t{}\n\t\tif ({is_end}) {sum} += {row} + {col};", over(&row, top, rows), over(&col, left, cols))
            });
        }
    }
    scans
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, writes};

    #[test]
    fn mends_its_fault() {
        let without = ("if ((abs(sx - ex) + abs(sy - ey) + t) % 2 == 0) dfs", "dfs");
        writes(
            &RULE,
            C,
            &[without],
            "if ((sx + sy + ex + ey + t) % 2 == 0) dfs(sx, sy, 0);",
        );
        writes(
            &RULE,
            C,
            &[without, ("ex, ey, ", "")],
            "if (map[row][col] == 'S' || map[row][col] == 'D') parity += row + col;\n        if ((parity + t) % 2 == 0) dfs",
        );
    }
}
