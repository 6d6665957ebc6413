//! State that one case leaves for the next.

use super::*;

/// Something that one case leaves for the next.
pub const RESET_BETWEEN_CASES: Rule = Rule {
    name: "reset-between-cases",
    message: "Reset this for each case.",
    signs: &[
        Sign::Clue(ClueKind::LeaksBetweenCases),
        Sign::Walk(Reason::NoWalk),
    ],
    mends: &[
        "found-flag-not-reset",
        "marks-kept-after-yes",
        "stale-walls",
    ],
    edits: reset_between_cases,
    ..NAMED
};

/// Of the loop's statements. The first may read the case, or test for the end.
const PLACES_TRIED: usize = 5;

fn reset_between_cases(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    // Python makes a default value once.
    for call in solution.calls(false).into_iter().filter(|_| {
        solution.search.is_some_and(|it| {
            it.children()
                .iter()
                .any(|list| list.is(Shape::Parameter) && list.text().contains('='))
        })
    }) {
        edits.extend(call.arguments().pop().into_iter().flat_map(|last| {
            ["[]", "set()"].map(|empty| Edit::replace(last, format!("{}, {empty}", last.text())))
        }));
    }
    let Some((repeated, body)) = solution
        .case_loop()
        .and_then(|it| Some((it, it.part(Part::Body)?)))
    else {
        return edits;
    };
    let mut statements = if body.is(Shape::Block) {
        body.children()
    } else {
        vec![body]
    };
    let is_end_test = |it: &Node| {
        it.is(Shape::If)
            && it
                .descendants()
                .any(|exit| matches!(exit.shape(), Shape::Break | Shape::Return))
            && it.range().len() < body.range().len() / 4
    };
    statements.drain(
        ..statements
            .iter()
            .take(PLACES_TRIED)
            .position(is_end_test)
            .map_or(0, |index| index + 1),
    );
    let earlier = repeated.earlier_siblings();
    let clearings: Vec<Node> = earlier
        .filter(|it| it.is(Shape::Simple) && !it.text().contains("std"))
        .collect();
    let outer = solution
        .variables
        .visible(body.start())
        .filter(|it| !repeated.holds(it.name) && (!it.is_constant || it.rank > 0));
    let resets: Vec<String> = outer
        .flat_map(|variable| {
            resets(solution, variable)
                .into_iter()
                .chain(field_resets(solution, variable))
        })
        .collect();
    for statement in statements.into_iter().take(PLACES_TRIED) {
        edits.extend(
            clearings
                .iter()
                .map(|clearing| Edit::moved(*clearing, statement)),
        );
        edits.extend(resets.iter().map(|reset| Edit::before(statement, reset)));
    }
    edits
}

/// For each number or bool of a struct that the search stores in.
fn field_resets(solution: &Solution, variable: &Variable) -> Vec<String> {
    let is_own = |field: &&Variable| {
        let class = field.name.enclosing(Shape::Class);
        class.is_some_and(|class| words(variable.type_name).any(|word| word == class.name()))
            && field.is_scalar()
            && variable.rank == 0
    };
    let is_stored_in = |field: &&Variable| {
        solution.in_search().any(|node| {
            node.plays(Part::Left)
                && node.is_in(Shape::Assignment)
                && node.name() == field.name.text()
        })
    };
    let fields = solution
        .variables
        .0
        .iter()
        .filter(is_own)
        .filter(is_stored_in);
    fields
        .filter_map(|field| {
            Some(format!(
                "{}.{}",
                variable.name.text(),
                resets(solution, field)?
            ))
        })
        .collect()
}

fn resets(solution: &Solution, variable: &Variable) -> Option<String> {
    let (name, syntax) = (variable.name.text(), solution.syntax);
    let has = |signs: &[&str], text: &str| signs.iter().any(|sign| text.contains(sign));
    let zero = if variable.element == Element::Bool {
        "false"
    } else {
        "0"
    };
    let sizes: Vec<&str> = variable.declarator.text().split(['[', ']']).collect();
    Some(
        match (
            variable.value.filter(|value| !value.text().contains('\n')),
            &sizes[..],
        ) {
            (Some(value), _) if variable.is_scalar() && value.is_literal() => {
                syntax.statement(&format!("{name} = {}", value.text()))
            }
            _ if syntax == Syntax::Python => format!("{name}.clear()"),
            _ if variable.is_scalar() => format!("{name} = {zero};"),
            _ if syntax.is_c() && has(&["stack", "queue"], variable.type_name) => {
                format!("while (!{name}.empty()) {name}.pop();")
            }
            _ if variable.type_name.contains('<') => format!("{name}.clear();"),
            (Some(value), _)
                if syntax == Syntax::Java && variable.rank > 0 && !value.is(Shape::List) =>
            {
                format!("{name} = {};", value.text())
            }
            (Some(value), _) if value.text().len() > "{ false }".len() => return None,
            (_, [_, _, ..])
                if has(
                    &["string.h", "cstring", "bits/", "memset"],
                    &solution.source.text,
                ) =>
            {
                format!("memset({name}, 0, sizeof({name}));")
            }
            (_, [_, rows, _, cols, _]) => {
                let [row, col] = ["row", "col"].map(|it| solution.fresh(it));
                format!(
                    "for (int {row} = 0; {row} < {rows}; {row}++)\n\tfor (int {col} = 0; {col} < {cols}; {col}++) {name}[{row}][{col}] = {zero};"
                )
            }
            _ => return None,
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patch::rules::testing::{C, CPP, PYTHON, restores, writes};

    #[test]
    fn reset_between_cases_fixes_its_fault() {
        restores(&RESET_BETWEEN_CASES, C, &[("        found = 0;\n", "")]);
        restores(
            &RESET_BETWEEN_CASES,
            C,
            &[("        memset(vis, 0, sizeof(vis));\n", "")],
        );
        restores(
            &RESET_BETWEEN_CASES,
            PYTHON,
            &[
                ("    found = False\n", ""),
                ("while True", "found = False\nwhile True"),
            ],
        );
        writes(
            &RESET_BETWEEN_CASES,
            CPP,
            &[("int dx", "stack<int> st;\nint dx")],
            "while (!st.empty()) st.pop();",
        );
    }
}
