//! A search that prints its success and ends the program, as it may where a file holds one case.

use super::*;

pub const RULE: Rule = Rule {
    name: "end-only-the-search",
    message: "On a success, end the search and not the program, which has more cases to answer.",
    signs: &[Sign::Clue(ClueKind::AnswerCount)],
    needs_own_build: true,
    edits: |solution| Vec::from_iter(with_flag(solution, Edit::before)),
    ..NAMED
};

/// `before` puts a line among the statements that read and answer a case.
pub fn with_flag(solution: &Solution, before: impl Fn(Node, &str) -> Edit) -> Option<Edit> {
    let search = solution
        .search
        .filter(|it| solution.syntax.is_c() && it.is(Shape::Function))?;
    let exit = search
        .all(Shape::Call)
        .into_iter()
        .find(|call| call.name() == "exit")?
        .statement()?;
    let (flag, leave) = (solution.fresh("found"), solution.exit(exit, false));
    let call = *solution.calls(false).first()?;
    let says_no = |it: &Node| {
        it.is(Shape::Simple)
            && it.start() > call.start()
            && it
                .text()
                .to_uppercase()
                .contains(&solution.edition.io.no.to_uppercase())
    };
    let (no, searching) =
        statements_round(call).find_map(|it| Some((it.later_siblings().find(says_no)?, it)))?;
    let above = search.start()..search.start();
    Some(Edit::all([
        Edit::splice(
            above,
            format!("int {flag};{}", solution.source.line_break()),
        ),
        solution.guard(*solution.search_body().first()?, &flag),
        Edit::rewrite(exit, &format!("{flag} = 1;\n{leave}")),
        before(searching, &format!("{flag} = 0;")),
        Edit::splice(no.start()..no.start(), format!("if (!{flag}) ")),
    ]))
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, writes};

    #[test]
    fn mends_its_fault() {
        let exiting = [
            ("found = 1;", "{ puts(\"YES\"); exit(0); }"),
            ("    if (found) return;\n", ""),
            ("        found = 0;\n", ""),
            (", found;", ";"),
            ("if (found) printf(\"YES\\n\");\n        else ", ""),
        ];
        writes(&RULE, C, &exiting, "found = 1; return; }");
        writes(&RULE, C, &exiting, "if (!found) printf(\"NO");
    }
}
