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
                _ => continue,
            };
            edits.push((node, Edit::replace(node, standard)));
        }
    }
    // One within `#ifdef` cannot be deleted, and is mostly switched off.
    let edits = edits.into_iter().map(|(_, edit)| edit);
    vec![Edit::all(edits.filter(|edit| !edit.is_void()))]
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
