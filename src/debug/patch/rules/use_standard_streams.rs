//! A program that opens its input or its output by name.

use super::*;

pub const RULE: Rule = Rule {
    name: "use-standard-streams",
    message: "Read standard input and write standard output, and open no file.",
    tier: Tier::Form,
    signs: &[Sign::Clue(ClueKind::Confined)],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for node in solution
        .code()
        .filter(|node| solution.has_run(node.line()) || !node.is_statement())
    {
        let (name, arguments) = (
            node.part(Part::Type).map_or(node.name(), Node::text),
            node.arguments(),
        );
        let is_written = arguments
            .get(1)
            .is_some_and(|mode| mode.text().contains(['w', 'a']));
        let names_file = arguments
            .first()
            .is_some_and(|first| !first.is(Shape::Number));
        let redirects = [
            "freopen",
            "System.setIn",
            "System.setOut",
            "sys.stdin=",
            "sys.stdout=",
        ];
        if node.is(Shape::Simple)
            && redirects
                .iter()
                .any(|start| node.compact().starts_with(start))
        {
            edits.push((node, Edit::delete(node)));
        } else if node.is(Shape::Declaration)
            && let Some(stream) = node.part(Part::Name).filter(|_| name.ends_with("fstream"))
        {
            let (kind, standard) = if name.ends_with("ofstream") {
                ("ostream", "cout")
            } else {
                ("istream", "cin")
            };
            let alias = format!("std::{kind} &{} = std::{standard};", stream.name());
            edits.push((
                node,
                Edit::replace(
                    node,
                    if stream.name() == standard {
                        ""
                    } else {
                        &alias
                    },
                ),
            ));
        } else if let Some(edit) = without_with(node) {
            edits.push((node.children()[0], edit));
        } else if matches!(node.shape(), Shape::Call | Shape::New)
            && names_file
            && !edits.iter().any(|(outer, _)| outer.holds(node))
        {
            let standard = match (name, is_written) {
                ("fopen", false) => "stdin",
                ("fopen", true) => "stdout",
                ("open", false) => "open(0)",
                ("open", true) => "open(1, \"w\")",
                ("File" | "FileInputStream", _) => "System.in",
                ("FileReader", _) => "new java.io.InputStreamReader(System.in)",
                ("FileWriter", _) => "new java.io.OutputStreamWriter(System.out)",
                ("FileOutputStream", _) => "System.out",
                ("PrintWriter", _) if arguments[0].is(Shape::Text) => "new java.io.PrintWriter(System.out)",
                ("PrintStream", _) if arguments[0].is(Shape::Text) => "System.out",
                _ => continue,
            };
            edits.push((node, Edit::replace(node, standard)));
        }
    }
    let edits = edits.into_iter().map(|(_, edit)| edit);
    vec![Edit::all(edits.filter(|edit| !edit.is_void()))]
}

/// Python's `with` would close the stream after one case. Its block moves out, and uses a stream that stays open.
fn without_with(node: Node) -> Option<Edit> {
    let body = node.part(Part::Body).filter(|_| node.text().starts_with("with open("))?;
    let header = node.source.text[node.start()..body.start()].trim_end().strip_suffix(':')?;
    let (opening, name) = header.rsplit_once(" as ").filter(|(opening, _)| !opening.contains(" as "))?;
    let stream = if opening.contains(", ") && ["'w", "\"w"].iter().any(|mode| opening.contains(mode)) { "stdout" } else { "stdin" };
    let (outer, inner) = (node.indentation().len(), body.indentation().len());
    let mut parts = vec![Edit::splice(node.start()..node.start() + header.len() + 1, format!("from sys import {stream} as {name}"))];
    for (at, _) in node.source.text[..node.end()].match_indices('\n').filter(|(at, _)| *at > node.start()) {
        if node.source.text[at + 1..].starts_with(body.indentation()) {
            parts.push(Edit::splice(at + 1 + outer..at + 1 + inner, ""));
        }
    }
    Some(Edit::all(parts))
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, CPP, PYTHON, restores, writes};

    #[test]
    fn mends_its_fault() {
        restores(
            &RULE,
            C,
            &[(
                "    int i, j;\n",
                "    int i, j;\n    freopen(\"in.txt\", \"r\", stdin);\n",
            )],
        );
        restores(
            &RULE,
            PYTHON,
            &[("import sys\n", "import sys\nsys.stdin = open('in.txt')\n")],
        );
        writes(
            &RULE,
            CPP,
            &[("int i, j;", "int i, j; ifstream fin(\"a.in\");")],
            "std::istream &fin = std::cin;",
        );
    }
}
