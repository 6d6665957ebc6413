//! Trying each of the four directions.

use super::*;

/// A table of moves that has three of the four.
pub const FOUR_DIRECTIONS: Rule = Rule {
    name: "four-directions",
    message: "Correct the table of moves, so that it has up, down, left and right.",
    signs: &[Sign::Walk(Reason::NeverTried), Sign::Walk(Reason::NotAStep)],
    mends: &["direction-missing"],
    needs_own_build: true,
    edits: four_directions,
    ..NAMED
};

const MOVES: [[i64; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

type Entry<'a> = (Node<'a>, i64);

fn four_directions(solution: &Solution) -> Vec<Edit> {
    let mut tables: Vec<Vec<Entry>> = Vec::new();
    for list in solution
        .source
        .all(Shape::List)
        .into_iter()
        .filter(|list| !list.is_in(Shape::List))
    {
        let entries = list.children().into_iter().flat_map(Node::members);
        tables.extend(
            entries
                .map(|entry| Some((entry, entry.compact().parse().ok()?)))
                .collect::<Option<Vec<_>>>(),
        );
    }
    let mut layouts: Vec<Vec<[Entry; 2]>> = Vec::new();
    for (index, table) in tables.iter().enumerate() {
        let mut columns = table.clone();
        if table.len() == MOVES.len() {
            columns.extend(tables.get(index + 1).into_iter().flatten());
        } else if table.len() == 2 * MOVES.len() {
            layouts.push(table.chunks(2).map(|step| [step[0], step[1]]).collect());
        }
        if columns.len() == 2 * MOVES.len() {
            layouts.push(
                (0..MOVES.len())
                    .map(|step| [columns[step], columns[step + MOVES.len()]])
                    .collect(),
            );
        }
    }
    let values = |step: &[Entry; 2]| step.map(|(_, value)| value);
    let missing = |layout: &[[Entry; 2]]| {
        Vec::from_iter(
            MOVES
                .into_iter()
                .filter(|wanted| layout.iter().all(|step| values(step) != *wanted)),
        )
    };
    let mut edits = Vec::new();
    for layout in layouts
        .iter()
        .filter(|_| layouts.iter().all(|layout| !missing(layout).is_empty()))
    {
        let [wanted] = missing(layout)[..] else {
            continue;
        };
        let is_spare = |step: &&[Entry; 2]| {
            !MOVES.contains(&values(step))
                || layout
                    .iter()
                    .filter(|other| values(other) == values(step))
                    .count()
                    > 1
        };
        for step in layout.iter().rev().filter(is_spare) {
            let changes = step
                .iter()
                .zip(wanted)
                .filter(|((_, value), wanted)| value != wanted);
            edits.push(Edit::all(changes.map(|((entry, _), wanted)| {
                Edit::replace(*entry, wanted.to_string())
            })));
        }
    }
    edits.sort_by_key(|edit| edit.changes().count());
    edits
}

/// Four calls, one for each neighbour, of which one goes astray.
pub const CALL_FOUR_WAYS: Rule = Rule {
    name: "call-four-ways",
    message: "Correct this call, so that the search goes up, down, left and right.",
    signs: &[Sign::Walk(Reason::NeverTried), Sign::Walk(Reason::NotAStep)],
    mends: &["direction-missing"],
    edits: call_four_ways,
    ..NAMED
};

fn call_four_ways(solution: &Solution) -> Vec<Edit> {
    let calls = solution.calls(true);
    let mut edits = Vec::new();
    for &call in calls.iter().rev().filter(|_| calls.len() == 4) {
        let others: Vec<Node> = calls
            .iter()
            .copied()
            .filter(|other| *other != call)
            .collect();
        if let [missing] = &solution.neighbours_missed_by(&others)[..]
            && let Some(arguments) = solution.place_arguments(call)
        {
            edits.push(respelt_as(&arguments, missing));
        }
    }
    edits
}

/// Three calls, one for each neighbour but one.
pub const ADD_MISSING_CALL: Rule = Rule {
    name: "add-missing-call",
    message: "Add a call for the direction that is missing.",
    signs: &[Sign::Walk(Reason::NeverTried)],
    mends: &["direction-missing"],
    edits: add_missing_call,
    ..NAMED
};

fn add_missing_call(solution: &Solution) -> Vec<Edit> {
    let calls = solution.calls(true);
    let ([_, _, last], [missing]) = (&calls[..], &solution.neighbours_missed_by(&calls)[..]) else {
        return Vec::new();
    };
    let copy_of = |node: Node| Template::of(node, &solution.place_in(*last)?)?.at(missing);
    if let Some(either) = last
        .parent()
        .filter(|it| it.is(Shape::Binary) && it.holds(calls[1]))
    {
        let longer =
            copy_of(*last).map(|call| format!("{} {} {call}", last.text(), either.operator()));
        return Vec::from_iter(longer.map(|calls| Edit::replace(*last, calls)));
    }
    let own = statements_round(*last)
        .take_while(|it| !it.holds(calls[1]))
        .last();
    Vec::from_iter(own.and_then(|own| Some(Edit::after(own, &own.dedented(&copy_of(own)?)))))
}

/// `return dfs(...)`, which never tries a second direction.
pub const TRY_EVERY_BRANCH: Rule = Rule {
    name: "try-every-branch",
    message: "Return only a success. After a failure, try the next direction.",
    signs: &[Sign::Walk(Reason::NeverTried)],
    mends: &["first-branch-returned"],
    edits: try_every_branch,
    ..NAMED
};

fn try_every_branch(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for call in solution.calls(true) {
        if let Some(statement) = call.wrapped().parent().filter(|it| it.is(Shape::Return)) {
            edits.push(Edit::rewrite(
                statement,
                &solution
                    .syntax
                    .when(call.text(), &solution.exit(call, true)),
            ));
        }
    }
    each_and_all(edits)
}

/// An `else` between two directions.
pub const DROP_ELSE: Rule = Rule {
    name: "drop-else",
    message: "Use a plain `if`. With `else`, this direction is tried only when the one before is not.",
    signs: &[Sign::Walk(Reason::NeverTried)],
    edits: drop_else,
    ..NAMED
};

fn drop_else(solution: &Solution) -> Vec<Edit> {
    let (mut edits, calls) = (Vec::new(), solution.calls(true));
    let goes_deeper = |branch: Node| calls.iter().any(|call| branch.holds(*call));
    for test in solution
        .in_search()
        .filter(|node| node.is(Shape::If) && goes_deeper(*node))
    {
        let before = solution.source.text[..test.start()].trim_end();
        if test.text().starts_with("elif") {
            edits.push(Edit::splice(
                test.start()..test.start() + "elif".len(),
                "if",
            ));
        } else if let Some(rest) = before.strip_suffix("else") {
            edits.push(Edit::splice(rest.len()..test.start(), ""));
        }
    }
    each_and_all(edits)
}

/// A `break` or a `return` that gives up more than the one step that has failed.
pub const GO_ON_AFTER_FAILURE: Rule = Rule {
    name: "go-on-after-failure",
    message: "When this step fails, go on to the next one. Do not give up the others with it.",
    signs: &[Sign::Walk(Reason::NeverTried)],
    mends: &[
        "blocked-move-ends-loop",
        "early-door-ends-search",
        "cut-ends-search",
    ],
    edits: go_on_after_failure,
    ..NAMED
};

fn go_on_after_failure(solution: &Solution) -> Vec<Edit> {
    let (mut edits, syntax) = (Vec::new(), solution.syntax);
    let next = syntax.statement("continue");
    for exit in solution.in_search().filter(|node| {
        matches!(node.shape(), Shape::Break | Shape::Return) && node.enclosing_loop().is_some()
    }) {
        edits.push(match exit.children()[..] {
            [value] if !value.is_literal() => Edit::rewrite(
                exit,
                &format!(
                    "{}\n{next}",
                    syntax.when(value.text(), &solution.exit(exit, true))
                ),
            ),
            _ => Edit::replace(exit, &next),
        });
    }
    each_and_all(edits)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patch::rules::testing::{C, CPP, PYTHON, Right, restores, writes};

    #[test]
    fn four_directions_fixes_its_fault() {
        restores(&FOUR_DIRECTIONS, C, &[("{1, -1, 0, 0}", "{1, 1, 0, 0}")]);
        restores(&FOUR_DIRECTIONS, PYTHON, &[("(0, -1)", "(1, -1)")]);
    }

    const CALLS: Right = (
        Syntax::C,
        "void go(int x, int y, int step) { go(x+1,y,step+1); go(x-1,y,step+1); go(x,y+1,step+1); go(x,y-1,step+1); }",
    );

    #[test]
    fn call_four_ways_fixes_its_fault() {
        restores(&CALL_FOUR_WAYS, CALLS, &[("x,y-1", "x,y+1")]);
        restores(&CALL_FOUR_WAYS, CALLS, &[("x-1,y,", "x-1,y-1,")]);
        restores(&CALL_FOUR_WAYS, CALLS, &[("x,y+1", "y,x+1")]);
    }

    const EITHER: Right = (
        Syntax::C,
        "int go(int x, int y, int step) { return go(x+1,y,step+1) || go(x-1,y,step+1) || go(x,y+1,step+1) || go(x,y-1,step+1); }",
    );

    #[test]
    fn add_missing_call_fixes_its_fault() {
        restores(&ADD_MISSING_CALL, CALLS, &[(" go(x,y-1,step+1);", "")]);
        restores(&ADD_MISSING_CALL, EITHER, &[(" || go(x,y-1,step+1)", "")]);
    }

    #[test]
    fn try_every_branch_fixes_its_fault() {
        writes(
            &TRY_EVERY_BRANCH,
            CPP,
            &[("void dfs", "bool dfs"), ("dfs(nx", "return dfs(nx")],
            "if (dfs(nx, ny, step + 1)) return true;",
        );
    }

    #[test]
    fn drop_else_fixes_its_fault() {
        let c: Right = (
            Syntax::C,
            "void go(int x, int y, int step) { if (x) go(0, y, 1); if (y) go(x, 0, 1); if (n) go(0, 0, 1); }",
        );
        restores(&DROP_ELSE, c, &[("; if", "; else if")]);
        let python = "def go(x, y, step):\n    if x: go(0, y, 1)\n    if y: go(x, 0, 1)\n";
        restores(&DROP_ELSE, (Syntax::Python, python), &[("if y", "elif y")]);
    }

    #[test]
    fn go_on_after_failure_fixes_its_fault() {
        restores(&GO_ON_AFTER_FAILURE, C, &[("ny]) continue", "ny]) break")]);
        restores(&GO_ON_AFTER_FAILURE, C, &[("continue", "return")]);
    }
}
