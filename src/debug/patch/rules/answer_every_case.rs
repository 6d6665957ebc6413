//! A `continue` that rules a case out, and prints nothing for it.

use super::*;

pub const RULE: Rule = Rule {
    name: "answer-every-case",
    message: "Print the answer for this case before going on to the next.",
    signs: &[Sign::Clue(ClueKind::AnswerCount)],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let no = &solution.edition.io.no;
    let print = match solution.syntax {
        Syntax::Python => format!("print(\"{no}\")"),
        Syntax::Java => format!("System.out.println(\"{no}\");"),
        _ if solution.source.text.contains("cout") => format!("std::cout << \"{no}\\n\";"),
        _ => format!("puts(\"{no}\");"),
    };
    let cases = solution.case_loop();
    let skips = solution
        .all(Shape::Continue)
        .filter(|skip| skip.enclosing_loop() == cases);
    each_and_all(skips.map(|skip| Edit::before(skip, &print)).collect())
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, writes};

    #[test]
    fn mends_its_fault() {
        let skipping = ("vis[sx][sy] = 1;", "if (t >= n * m) continue;");
        writes(
            &RULE,
            C,
            &[skipping],
            "if (t >= n * m) { puts(\"NO\"); continue; }",
        );
    }
}
