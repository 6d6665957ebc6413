//! Where a program reads, and how many cases.

use super::*;

/// A program that opens its input or its output by name.
pub const USE_STANDARD_STREAMS: Rule = Rule {
    name: "use-standard-streams",
    message: "Read standard input and write standard output, and open no file.",
    tier: Tier::Form,
    signs: &[Sign::Clue(ClueKind::Confined)],
    edits: use_standard_streams,
    ..NAMED
};

fn use_standard_streams(solution: &Solution) -> Vec<Edit> {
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
                ("PrintWriter", _) if arguments[0].is(Shape::Text) => {
                    "new java.io.PrintWriter(System.out)"
                }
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
    let body = node
        .part(Part::Body)
        .filter(|_| node.text().starts_with("with open("))?;
    let header = node.source.text[node.start()..body.start()]
        .trim_end()
        .strip_suffix(':')?;
    let (opening, name) = header
        .rsplit_once(" as ")
        .filter(|(opening, _)| !opening.contains(" as "))?;
    let stream =
        if opening.contains(", ") && ["'w", "\"w"].iter().any(|mode| opening.contains(mode)) {
            "stdout"
        } else {
            "stdin"
        };
    let (outer, inner) = (node.indentation().len(), body.indentation().len());
    let mut parts = vec![Edit::splice(
        node.start()..node.start() + header.len() + 1,
        format!("from sys import {stream} as {name}"),
    )];
    for (at, _) in node.source.text[..node.end()]
        .match_indices('\n')
        .filter(|(at, _)| *at > node.start())
    {
        if node.source.text[at + 1..].starts_with(body.indentation()) {
            parts.push(Edit::splice(at + 1 + outer..at + 1 + inner, ""));
        }
    }
    Some(Edit::all(parts))
}

/// A program that answers one case, or that takes its first number for a count of cases.
pub const READ_EVERY_CASE: Rule = Rule {
    name: "read-every-case",
    message: "Go on reading cases until `0 0 0`.",
    tier: Tier::Form,
    signs: &[
        Sign::Clue(ClueKind::OnlyFirstCase),
        Sign::Clue(ClueKind::Framing),
    ],
    edits: read_every_case,
    ..NAMED
};

fn read_every_case(solution: &Solution) -> Vec<Edit> {
    let (Some(first), Some(last)) = (
        solution.reading_of(Role::Rows),
        solution.reading_of(Role::Time),
    ) else {
        return Vec::new();
    };
    // The line may be read first, and then taken apart.
    let is_header = |it: &Node| {
        let mut stored = solution
            .variables
            .0
            .iter()
            .filter(|variable| it.holds(variable.name));
        it.text().contains("split")
            && stored.any(|variable| words(first.text()).any(|word| word == variable.name.text()))
    };
    let header = first.earlier_siblings().next_back().filter(is_header);
    let first = header
        .filter(|it| !it.text().contains("read()"))
        .unwrap_or(first);
    let (syntax, mut edits) = (solution.syntax, Vec::new());
    let stop = Edit::after(
        last,
        &syntax.when(
            &format!(
                "{} == 0",
                solution.holder(Role::Rows, last).unwrap_or_default()
            ),
            &syntax.statement("break"),
        ),
    );
    let forever = if syntax == Syntax::Python {
        "while True:".into()
    } else {
        format!("while ({}) ", syntax.bool(true))
    };
    if let Some(keyword) = first.operators().first().filter(|_| first.is(Shape::If)) {
        edits.push(Edit::replace(*keyword, "while"));
    }
    if let Some(repeated) = Some(first)
        .filter(|it| it.is_loop())
        .or(first.enclosing_loop())
    {
        let exits = repeated
            .descendants()
            .filter(|node| matches!(node.shape(), Shape::Break | Shape::Return));
        edits.extend(
            exits
                .filter(|exit| exit.enclosing_loop() == Some(repeated))
                .map(Edit::delete),
        );
        let before = repeated.earlier_siblings().next_back();
        if let Some(body) = repeated.part(Part::Body) {
            let head = solution.source.text[..body.start()].trim_end().len();
            let endless = Edit::all([
                Edit::splice(repeated.start()..head, forever.trim_end()),
                stop.clone(),
            ]);
            edits.extend(before.map(|count| Edit::all([Edit::delete(count), endless.clone()])));
            edits.push(endless);
        }
    } else if first.parent().is_some_and(|block| block.holds(last)) {
        let mut rest = vec![first];
        rest.extend(first.later_siblings());
        rest.pop_if(|end| end.is(Shape::Return));
        let Some(&end) = rest.last() else {
            return edits;
        };
        let returns = rest
            .iter()
            .flat_map(|it| it.all(Shape::Return))
            .filter(|it| {
                it.enclosing(Shape::Function) == first.enclosing(Shape::Function)
                    && it.enclosing_loop().is_none()
            });
        let mut parts: Vec<Edit> = returns
            .map(|it| Edit::replace(it, syntax.statement("continue")))
            .collect();
        parts.push(stop.indented(first));
        let before = |statement: Node, code: &str| Edit::before(statement, code).indented(first);
        parts.extend(with_flag(solution, before));
        if syntax == Syntax::Python {
            parts.push(Edit::enclose(first, end, &forever, ""));
        } else {
            parts.push(Edit::enclose(first, end, &format!("{forever}{{"), "}"));
        }
        edits.push(Edit::all(parts));
    }
    edits
}

/// For a search that prints its success and ends the program, as it may where a file holds one case.
/// `before` puts a line among the statements that read and answer a case.
fn with_flag(solution: &Solution, before: impl Fn(Node, &str) -> Edit) -> Option<Edit> {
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

/// A program that expects a space between the cells of a row.
pub const READ_CELLS_AS_LETTERS: Rule = Rule {
    name: "read-cells-as-letters",
    message: "Read the cells letter by letter. No space stands between them.",
    tier: Tier::Form,
    signs: &[Sign::Clue(ClueKind::CellsAsWords)],
    edits: read_cells_as_letters,
    ..NAMED
};

fn read_cells_as_letters(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for node in solution
        .code()
        .filter(|node| node.enclosing_loop().is_some() || solution.syntax == Syntax::Python)
    {
        let text = node.text();
        let by_letters = match (node.shape(), node.name()) {
            (Shape::Call, "next") if node.arguments().is_empty() => {
                text.replace("next()", r#"findWithinHorizon("\\S", 0)"#)
            }
            (Shape::Call, "split") if solution.syntax == Syntax::Java => {
                format!("{}\"\")", &text[..=text.rfind('(').unwrap_or(0)])
            }
            (Shape::Call, "split") => format!(
                "list({}.strip())",
                text.rsplit_once(".split").unwrap_or_default().0
            ),
            (Shape::Text, _) if text == "\"%s\"" => "\"%1s\"".into(),
            (Shape::Name | Shape::Member, _) if text.ends_with("cin") => {
                format!("({text}.width(1), {text})")
            }
            _ => continue,
        };
        edits.push(Edit::replace(node, by_letters));
    }
    // The three numbers are read first, and often in the same way.
    edits.reverse();
    edits
}

/// A program that takes `0 0 0` for a case.
pub const STOP_AT_TERMINATOR: Rule = Rule {
    name: "stop-at-terminator",
    message: "Stop at `0 0 0`, which is not a case.",
    tier: Tier::Form,
    signs: &[
        Sign::Clue(ClueKind::AnswersTerminator),
        Sign::Clue(ClueKind::EndlessOutput),
    ],
    edits: stop_at_terminator,
    ..NAMED
};

fn stop_at_terminator(solution: &Solution) -> Vec<Edit> {
    let Some((reading, rows)) = solution
        .reading_of(Role::Time)
        .and_then(|it| Some((it, solution.holder(Role::Rows, it)?)))
    else {
        return Vec::new();
    };
    let stop = solution
        .syntax
        .when(&format!("{rows} == 0"), &solution.syntax.statement("break"));
    let first_in_loop = reading
        .part(Part::Body)
        .and_then(|body| body.children().first().copied());
    vec![first_in_loop.map_or(Edit::after(reading, &stop), |first| {
        Edit::before(first, &stop)
    })]
}

/// A `continue` that skips the end of a `while`, where the next case is read.
pub const READ_NEXT_CASE: Rule = Rule {
    name: "read-next-case",
    message: "Read the next case before `continue`, which skips the end of the loop.",
    signs: &[Sign::Clue(ClueKind::EndlessOutput)],
    edits: read_next_case,
    ..NAMED
};

fn read_next_case(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for jump in solution.all(Shape::Continue) {
        let body = jump
            .enclosing_loop()
            .filter(|it| it.is(Shape::While))
            .and_then(|it| it.part(Part::Body));
        if let Some(last) = body.and_then(Node::last_child).filter(|last| {
            last.is(Shape::Simple)
                && (solution.mentions(*last, Role::Time) || solution.search.is_none())
        }) {
            edits.push(Edit::before(jump, last.text()));
        }
    }
    each_and_all(edits)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patch::rules::testing::{C, CPP, PYTHON, restores, writes};

    #[test]
    fn use_standard_streams_fixes_its_fault() {
        restores(
            &USE_STANDARD_STREAMS,
            C,
            &[(
                "    int i, j;\n",
                "    int i, j;\n    freopen(\"in.txt\", \"r\", stdin);\n",
            )],
        );
        restores(
            &USE_STANDARD_STREAMS,
            PYTHON,
            &[("import sys\n", "import sys\nsys.stdin = open('in.txt')\n")],
        );
        writes(
            &USE_STANDARD_STREAMS,
            CPP,
            &[("int i, j;", "int i, j; ifstream fin(\"a.in\");")],
            "std::istream &fin = std::cin;",
        );
    }

    #[test]
    fn read_every_case_fixes_its_fault() {
        restores(&READ_EVERY_CASE, C, &[("while (scanf", "if (scanf")]);
        restores(
            &READ_EVERY_CASE,
            C,
            &[("NO\\n\");\n", "NO\\n\");\n        break;\n")],
        );
        let (_, endless) = PYTHON.1.split_once("while True:\n").unwrap();
        let once = format!("\n{endless}")
            .replace("    if n == 0:\n        break\n", "")
            .replace("\n    ", "\n");
        restores(
            &READ_EVERY_CASE,
            PYTHON,
            &[(&format!("\nwhile True:\n{endless}"), &once)],
        );
    }

    #[test]
    fn read_cells_as_letters_fixes_its_fault() {
        for (syntax, source, code) in [
            (
                Syntax::Java,
                "class A { void f() { for (;;) c = in.next().charAt(0); } }",
                r#"in.findWithinHorizon("\\S", 0).charAt"#,
            ),
            (
                Syntax::Python,
                "rows = [input().split() for _ in n]\n",
                "[list(input().strip()) for",
            ),
            (Syntax::C, "void f() { for (;;) scanf(\"%s\", s); }", "%1s"),
        ] {
            writes(&READ_CELLS_AS_LETTERS, (syntax, source), &[], code);
        }
    }

    #[test]
    fn stop_at_terminator_fixes_its_fault() {
        restores(
            &STOP_AT_TERMINATOR,
            C,
            &[("        if (n == 0) break;\n", "")],
        );
        restores(
            &STOP_AT_TERMINATOR,
            PYTHON,
            &[("    if n == 0:\n        break\n", "")],
        );
    }

    #[test]
    fn read_next_case_fixes_its_fault() {
        let mistakes = [
            ("found = 0;", "if (t > 36) { continue; }"),
            ("NO\\n\");", "NO\\n\"); cin >> n >> m >> t;"),
        ];
        writes(
            &READ_NEXT_CASE,
            CPP,
            &mistakes,
            "{ cin >> n >> m >> t; continue; }",
        );
    }
}
