//! A row that is read as a line, just after the three numbers were read as words.

use super::*;

pub const RULE: Rule = Rule {
    name: "read-row-as-word",
    message: "Read the row as a word, so that the end of a line does no harm.",
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for call in solution.all(Shape::Call) {
        let arguments: Vec<&str> = call.arguments().into_iter().map(Node::text).collect();
        let as_word = match (call.name(), &arguments[..]) {
            ("nextLine", []) => call.text().replace("nextLine", "next"),
            ("getline", [stream, row]) if stream.ends_with("cin") => format!("{stream} >> {row}"),
            ("gets", [row]) | ("fgets", [row, _, "stdin"]) => format!("scanf(\"%s\", {row})"),
            _ => continue,
        };
        edits.push(Edit::replace(call, as_word));
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::restores;
    use tempter_source::Syntax;

    #[test]
    fn mends_its_fault() {
        for (syntax, right, word, line) in [
            (
                Syntax::Java,
                "class A { void f() { s = in.next(); } }",
                "next",
                "nextLine",
            ),
            (
                Syntax::Cpp,
                "void f() { cin >> s; }",
                "cin >> s",
                "getline(cin, s)",
            ),
            (
                Syntax::C,
                "void f() { scanf(\"%s\", s); }",
                "scanf(\"%s\", s)",
                "fgets(s, 9, stdin)",
            ),
        ] {
            restores(&RULE, (syntax, right), &[(word, line)]);
        }
    }
}
