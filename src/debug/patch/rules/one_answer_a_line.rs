//! Answers with spaces between them, or with nothing, or with blank lines.

use super::*;

pub const RULE: Rule = Rule {
    name: "one-answer-a-line",
    message: "End each answer with one line end.",
    tier: Tier::Form,
    signs: &[Sign::Clue(ClueKind::Layout)],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (io, mut answers, mut edits) = (&solution.edition.io, Vec::new(), Vec::new());
    for text in solution
        .all(Shape::Text)
        .filter(|node| node.text().starts_with(['"', '\'']))
    {
        let (quote, within) = (&text.text()[..1], text.text().trim_matches(['"', '\'']));
        let word = within.trim_end_matches("\\n").trim_end();
        let with_one_end = Edit::replace(text, format!("{quote}{word}\\n{quote}"));
        if word == io.yes || word == io.no {
            answers.push(with_one_end);
        } else if word.is_empty() || word == "%s" {
            edits.push(with_one_end);
        }
    }
    let is_java_print = |node: &Node| {
        solution.syntax == Syntax::Java && node.is(Shape::Call) && node.name() == "print"
    };
    let prints = solution
        .code()
        .filter(is_java_print)
        .filter_map(|call| call.part(Part::Name));
    // Output comes after input, whose formats look alike.
    edits.reverse();
    [
        Edit::all(prints.map(|name| Edit::replace(name, "println"))),
        Edit::all(answers.clone()),
    ]
    .into_iter()
    .chain(edits)
    .chain(answers)
    .collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, restores};
    use tempter_source::Syntax;

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("YES\\n", "YES "), ("NO\\n", "NO ")]);
        restores(&RULE, C, &[("YES\\n", "YES\\n\\n"), ("NO\\n", "NO\\n\\n")]);
        let python = "def f(answers):\n    print('\\n'.join(answers))\n";
        restores(&RULE, (Syntax::Python, python), &[("\\n", " ")]);
        let java = "class A { void f() { System.out.println(answer); } }";
        restores(&RULE, (Syntax::Java, java), &[("println", "print")]);
    }
}
