//! A program that expects a space between the cells of a row.

use super::*;

pub const RULE: Rule = Rule {
    name: "read-cells-as-letters",
    message: "Read the cells letter by letter. No space stands between them.",
    tier: Tier::Form,
    signs: &[Sign::Clue(ClueKind::CellsAsWords)],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for node in solution.code().filter(|node| node.enclosing_loop().is_some() || solution.syntax == Syntax::Python) {
        let text = node.text();
        let by_letters = match (node.shape(), node.name()) {
            (Shape::Call, "next") if node.arguments().is_empty() => text.replace("next()", r#"findWithinHorizon("\\S", 0)"#),
            (Shape::Call, "split") if solution.syntax == Syntax::Java => format!("{}\"\")", &text[..=text.rfind('(').unwrap_or(0)]),
            (Shape::Call, "split") => format!("list({}.strip())", text.rsplit_once(".split").unwrap_or_default().0),
            (Shape::Text, _) if text == "\"%s\"" => "\"%1s\"".into(),
            (Shape::Name | Shape::Member, _) if text.ends_with("cin") => format!("({text}.width(1), {text})"),
            _ => continue,
        };
        edits.push(Edit::replace(node, by_letters));
    }
    // The three numbers are read first, and often in the same way.
    edits.reverse();
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::writes;
    use tempter_source::Syntax;

    #[test]
    fn mends_its_fault() {
        for (syntax, source, code) in [
            (Syntax::Java, "class A { void f() { for (;;) c = in.next().charAt(0); } }", r#"in.findWithinHorizon("\\S", 0).charAt"#),
            (Syntax::Python, "rows = [input().split() for _ in n]\n", "[list(input().strip()) for"),
            (Syntax::C, "void f() { for (;;) scanf(\"%s\", s); }", "%1s"),
        ] {
            writes(&RULE, (syntax, source), &[], code);
        }
    }
}
