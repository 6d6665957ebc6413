//! Pruning that is wrong, or missing.

use super::*;

/// A parity test that lacks a term, is grouped wrongly, or takes the remainder of a negative number.
pub const FIX_PARITY: Rule = Rule {
    name: "fix-parity",
    message: "Correct the parity test. It needs both coordinates of both cells and the time, and a remainder can be -1.",
    signs: &[
        Sign::Walk(Reason::NeverSearches),
        Sign::Walk(Reason::Refused),
        Sign::Clue(ClueKind::NoParityCut),
    ],
    mends: &["signed-parity", "parity-ignores-start"],
    edits: fix_parity,
    ..NAMED
};

pub fn is_parity(node: Node) -> bool {
    let first_digit = node.last_child().and_then(|it| it.text().chars().next());
    node.is(Shape::Binary)
        && matches!(
            (node.operator(), first_digit),
            ("%", Some('2')) | ("&", Some('1'))
        )
}

fn fix_parity(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for parity in solution.code().filter(|node| is_parity(*node)) {
        let ([sum, modulus], operator) = (&parity.children()[..], parity.operator()) else {
            continue;
        };
        let test = parity.wrapped().parent().filter(|it| it.is_comparison());
        if let [one, zero] = modulus.children()[..] {
            // `a & 1 == 0` compares first.
            let grouped = |comparison| {
                format!(
                    "({} & {}) {comparison} {}",
                    sum.text(),
                    one.text(),
                    zero.text()
                )
            };
            edits.extend(["==", "!="].map(|comparison| Edit::replace(parity, grouped(comparison))));
        } else if let Some(outer) = parity
            .parent()
            .filter(|it| ["+", "-"].contains(&it.operator()) && it.end() == parity.end())
        {
            // And `a + b % 2` divides first.
            edits.push(Edit::replace(
                outer,
                format!("({}) % 2", &solution.source.text[outer.start()..sum.end()]),
            ));
        }
        if let Some(test) = test.filter(|it| it.text().ends_with('1') && operator == "%") {
            edits.push(Edit::replace(
                test,
                format!(
                    "{} {} 0",
                    parity.text(),
                    if test.operator() == "==" { "!=" } else { "==" }
                ),
            ));
        } else if let Some([left, right]) = test.map(Node::children).as_deref()
            && let [other, _] = right.bare().children()[..]
            && left.bare() == parity
        {
            edits.extend(test.map(|it| {
                Edit::replace(
                    it,
                    format!(
                        "({} + {}) % 2 {} 0",
                        sum.bare().text(),
                        other.text(),
                        it.operator()
                    ),
                )
            }));
        }
        let pairs = [
            solution.door(parity),
            solution.start(parity),
            solution.here(parity),
        ]
        .into_iter()
        .flatten();
        let mut terms: Vec<String> = pairs
            .flat_map(|[row, col]| [format!("{row} + {col}"), row, col])
            .collect();
        terms.extend(
            solution
                .holder(Role::Time, parity)
                .map(String::from)
                .into_iter()
                .chain(solution.time_left(parity).into_iter().flatten()),
        );
        for term in terms.iter().filter(|term| {
            !words(term).all(|word| words(sum.text()).any(|used| used == word))
                || term.contains(['.', '['])
        }) {
            edits.push(Edit::replace(
                *sum,
                format!("({} + {term})", sum.bare().text()),
            ));
        }
    }
    edits
}

/// A search with no parity test.
pub const PRUNE_BY_PARITY: Rule = Rule {
    name: "prune-by-parity",
    message: "Do not search if T has the wrong parity. Each step changes the chessboard colour, so T minus the distance from S to D has to be even.",
    tier: Tier::Pruning,
    signs: &[Sign::Clue(ClueKind::NoParityCut)],
    edits: prune_by_parity,
    ..NAMED
};

fn prune_by_parity(solution: &Solution) -> Vec<Edit> {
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

/// A search that goes on after it has found a path.
pub const STOP_ON_SUCCESS: Rule = Rule {
    name: "stop-on-success",
    message: "Stop searching once a path has been found.",
    tier: Tier::Pruning,
    signs: &[Sign::Clue(ClueKind::NoStopOnSuccess)],
    edits: stop_on_success,
    ..NAMED
};

fn stop_on_success(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for assignment in solution
        .in_search()
        .filter(|node| node.is(Shape::Assignment) || node.is(Shape::Step))
    {
        let (Some(flag), Some(first)) = (
            assignment.children().first().copied(),
            solution.search_body().first().copied(),
        ) else {
            continue;
        };
        let is_set = assignment.part(Part::Value).is_none_or(|value| {
            value.bare().is_comparison()
                || ["1", "true", "True"]
                    .iter()
                    .any(|it| value.text().ends_with(it))
        });
        if is_set
            && flag
                .array_and_indices()
                .1
                .iter()
                .all(|index| index.is_literal())
        {
            let is_number = solution.syntax == Syntax::Java && !assignment.text().ends_with("true");
            edits.push(solution.guard(
                first,
                &format!("{}{}", flag.text(), if is_number { " != 0" } else { "" }),
            ));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patch::rules::testing::{C, PYTHON, restores, writes};

    #[test]
    fn fix_parity_fixes_its_fault() {
        restores(&FIX_PARITY, C, &[(" + t) % 2", ") % 2")]);
        restores(&FIX_PARITY, C, &[("% 2 == 0", "% 2 != 1")]);
        writes(
            &FIX_PARITY,
            PYTHON,
            &[("ex + ey + t", "ex + t")],
            "(sx + sy + ex + t + ey) % 2",
        );
        writes(
            &FIX_PARITY,
            C,
            &[("if (found) return", "if (t & 1 == 0) return")],
            "if ((t & 1) == 0) return",
        );
    }

    #[test]
    fn prune_by_parity_fixes_its_fault() {
        let without = ("if ((abs(sx - ex) + abs(sy - ey) + t) % 2 == 0) dfs", "dfs");
        writes(
            &PRUNE_BY_PARITY,
            C,
            &[without],
            "if ((sx + sy + ex + ey + t) % 2 == 0) dfs(sx, sy, 0);",
        );
        writes(
            &PRUNE_BY_PARITY,
            C,
            &[without, ("ex, ey, ", "")],
            "if (map[row][col] == 'S' || map[row][col] == 'D') parity += row + col;\n        if ((parity + t) % 2 == 0) dfs",
        );
    }

    #[test]
    fn stop_on_success_fixes_its_fault() {
        restores(&STOP_ON_SUCCESS, C, &[("    if (found) return;\n", "")]);
    }
}
