//! Java's `==` on strings.

use super::*;

pub const RULE: Rule = Rule {
    name: "compare-strings",
    message: "Compare strings with `equals`. `==` only asks whether they are the same object.",
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for test in solution.code().filter(|_| solution.syntax == Syntax::Java) {
        let not = match test.operator() {
            "==" => "",
            "!=" => "!",
            _ => continue,
        };
        if let [left, right] = test.children()[..]
            && [left, right]
                .iter()
                .any(|side| side.text().starts_with('"'))
        {
            edits.push(Edit::replace(
                test,
                format!("{not}{}.equals({})", left.text(), right.text()),
            ));
        }
    }
    each_and_all(edits)
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::restores;
    use tempter_source::Syntax;

    #[test]
    fn mends_its_fault() {
        let right =
            r#"class A { boolean f(String s) { return s.equals("D") || !s.equals("X"); } }"#;
        let mistakes = [
            (r#"s.equals("D")"#, r#"s == "D""#),
            (r#"!s.equals("X")"#, r#"s != "X""#),
        ];
        restores(&RULE, (Syntax::Java, right), &mistakes);
    }
}
