//! Shortcuts that lose paths.

use super::*;

/// A search that gives up after so many steps, or so much time.
pub const DROP_STEP_LIMIT: Rule = Rule {
    name: "drop-step-limit",
    message: "Remove the limit on the search. A right answer can take longer to find.",
    mends: &[
        "gives-up-with-no",
        "gives-up-with-yes",
        "step-budget-not-reset",
    ],
    edits: drop_step_limit,
    ..NAMED
};

/// No bound of the problem is as large.
const MIN_LIMIT: f64 = 100.0;

fn drop_step_limit(solution: &Solution) -> Vec<Edit> {
    let is_large = |node: Node| {
        let value = solution
            .definition_of(node)
            .text()
            .trim()
            .trim_end_matches(['L', 'l'])
            .replace('_', "");
        value.parse::<f64>().is_ok_and(|value| value >= MIN_LIMIT)
            || (node.is(Shape::Call)
                && ["clock", "time", "nanoTime", "currentTimeMillis"].contains(&node.name()))
    };
    let limits = solution
        .in_search()
        .filter(|node| node.is_comparison() && node.descendants().any(is_large));
    limits.map(Edit::delete).collect()
}

/// A memo of cells and times.
pub const DROP_MEMO: Rule = Rule {
    name: "drop-memo",
    message: "Remove the memo. Whether the dog can go on from a cell also depends on the cells that it has used.",
    mends: &[
        "memo-on-cell-and-time",
        "memo-on-heading",
        "memo-without-position",
        "memo-on-weak-hash",
        "memo-on-room-size",
        "memo-key-in-32-bits",
    ],
    edits: drop_memo,
    ..NAMED
};

fn drop_memo(solution: &Solution) -> Vec<Edit> {
    let decorators = solution
        .source
        .all(Shape::Decorator)
        .into_iter()
        .filter(|it| it.text().contains("cache"));
    let mut edits: Vec<Edit> = decorators
        .map(|it| Edit::splice(it.start()..solution.source.line_end(it.start()), ""))
        .collect();
    let calls = solution.calls(true);
    for memo in solution
        .variables
        .0
        .iter()
        .filter(|it| !it.is_scalar() && it.name.enclosing(Shape::Function) != solution.search)
    {
        let uses: Vec<Node> = solution
            .in_search()
            .filter(|node| node.is(Shape::Name) && node.text() == memo.name.text())
            .collect();
        let mut holders = Vec::new();
        for used in &uses {
            holders.extend(
                used.ancestors()
                    .find(|node| node.is_clause() || node.is_statement()),
            );
        }
        let is_timed = |node: &Node| {
            solution.mentions_clock(*node)
                || solution.in_search().any(|it| {
                    it.is(Shape::Assignment)
                        && solution.mentions_clock(it)
                        && words(node.text()).any(|word| word == it.name())
                })
        };
        // It is both stored in and looked up by the time.
        let (tests, stores): (Vec<Node>, Vec<Node>) = holders.iter().partition(|it| it.is_clause());
        if !tests.iter().any(is_timed) || !stores.iter().any(is_timed) {
            continue;
        }
        let mut parts: Vec<Edit> = Vec::new();
        for holder in holders {
            let stored = holder
                .children()
                .first()
                .filter(|it| it.is(Shape::Assignment))
                .and_then(|it| Some(it.start()..it.part(Part::Value)?.start()));
            let part = match stored {
                Some(target)
                    if holder.is(Shape::Return) || calls.iter().any(|call| holder.holds(*call)) =>
                {
                    Edit::splice(target, "")
                }
                _ => Edit::delete(holder),
            };
            // It may lie within a statement that goes already.
            if !Edit::all(parts.iter().cloned().chain([part.clone()])).is_void() {
                parts.push(part);
            }
        }
        edits.push(Edit::all(parts));
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patch::rules::testing::{C, PYTHON, restores, writes};

    #[test]
    fn drop_step_limit_fixes_its_fault() {
        restores(
            &DROP_STEP_LIMIT,
            C,
            &[(
                "    int i;\n",
                "    int i;\n    if (++calls > 100000) return;\n",
            )],
        );
        restores(
            &DROP_STEP_LIMIT,
            PYTHON,
            &[("if found or", "if found or calls > 1e5 or")],
        );
    }

    #[test]
    fn drop_memo_fixes_its_fault() {
        let memo = "    if (dead[x][y][step]) return;\n    dead[x][y][step] = 1;\n    for (i = 0";
        writes(
            &DROP_MEMO,
            C,
            &[
                ("int dx", "int dead[9][9][50];\nint dx"),
                ("    for (i = 0", memo),
            ],
            "return;\n    for (i = 0",
        );
        restores(
            &DROP_MEMO,
            PYTHON,
            &[("def dfs", "@lru_cache(None)\ndef dfs")],
        );
    }
}
