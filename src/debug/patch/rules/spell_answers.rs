//! Answers that are misspelt, printed as a bool, or not on lines of their own.

use super::*;
use tempter_judge::answer_in;

pub const RULE: Rule = Rule {
    name: "spell-answers",
    message: "Print each answer just as the statement spells it, on a line of its own.",
    tier: Tier::Form,
    signs: &[
        Sign::Clue(ClueKind::Spelling),
        Sign::Clue(ClueKind::Layout),
        Sign::Clue(ClueKind::ExtraOutput),
    ],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let io = &solution.edition.io;
    let mut literals = Vec::new();
    for literal in solution.source.all(Shape::Text) {
        let text = literal.text().replace("\\n", "");
        let text = text.trim_matches(['"', '\'']);
        // A lone letter or digit is more likely a cell.
        literals.extend(
            answer_in(text, io)
                .filter(|_| text.len() > 1)
                .map(|answer| (literal, io.word(answer))),
        );
    }
    let respelt = |end: fn(Node) -> bool| {
        Edit::all(literals.iter().map(|&(literal, word)| {
            let quote = if literal.text().ends_with('\'') {
                '\''
            } else {
                '"'
            };
            Edit::replace(
                literal,
                format!(
                    "{quote}{word}{}{quote}",
                    if end(literal) { "\\n" } else { "" }
                ),
            )
        }))
    };
    let mut edits = vec![
        respelt(|literal| literal.text().contains("\\n")),
        respelt(|_| true),
        respelt(|_| false),
    ];
    for call in solution.all(Shape::Call).filter(|_| literals.is_empty()) {
        if let ("print" | "println", &[value]) = (call.name(), &call.arguments()[..])
            && !value.is_literal()
        {
            let (test, yes, no) = (value.text(), &io.yes, &io.no);
            let is_python = solution.syntax == Syntax::Python;
            edits.push(Edit::replace(
                value,
                if is_python {
                    format!("\"{yes}\" if {test} else \"{no}\"")
                } else {
                    format!("{test} ? \"{yes}\" : \"{no}\"")
                },
            ));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores, writes};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("YES", "Yes"), ("NO\\n", "no.\\n")]);
        restores(&RULE, C, &[("YES\\n", "YES "), ("NO\\n", "NO ")]);
        writes(
            &RULE,
            PYTHON,
            &[("'YES' if found else 'NO'", "found")],
            "print(\"YES\" if found else \"NO\")",
        );
    }
}
