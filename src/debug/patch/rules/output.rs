//! What a program prints, and how it ends.

use super::*;
use tempter_judge::answer_in;

/// A code other than 0, or a wait for a key, after the last answer.
pub const EXIT_CLEANLY: Rule = Rule {
    name: "exit-cleanly",
    message: "End with exit code 0 after the last answer, and do not wait for a key.",
    tier: Tier::Form,
    signs: &[Sign::Clue(ClueKind::ExitCode)],
    edits: exit_cleanly,
    ..NAMED
};

fn exit_cleanly(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for statement in solution
        .code()
        .filter(|node| node.is_statement())
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
    {
        let Some(&first) = statement.children().first() else {
            continue;
        };
        let is_in_main = statement
            .enclosing(Shape::Function)
            .is_some_and(|function| function.name() == "main");
        if statement.is(Shape::Return) && is_in_main && solution.syntax.is_c() {
            edits.push(Edit::replace(first, "0"));
        } else if statement.is(Shape::Simple) && first.is(Shape::Call) {
            match first.name() {
                "exit" => edits.extend(
                    first
                        .arguments()
                        .first()
                        .map(|code| Edit::replace(*code, "0")),
                ),
                "input" | "system" | "next" | "nextLine" | "nextInt" => {
                    edits.push(Edit::delete(statement))
                }
                _ => {}
            }
        }
    }
    edits
}

/// Answers that are misspelt, printed as a bool, or not on lines of their own.
pub const SPELL_ANSWERS: Rule = Rule {
    name: "spell-answers",
    message: "Print each answer just as the statement spells it, on a line of its own.",
    tier: Tier::Form,
    signs: &[
        Sign::Clue(ClueKind::Spelling),
        Sign::Clue(ClueKind::Layout),
        Sign::Clue(ClueKind::ExtraOutput),
    ],
    edits: spell_answers,
    ..NAMED
};

fn spell_answers(solution: &Solution) -> Vec<Edit> {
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

/// Prompts, debugging lines, and words before an answer. They go all at once, since they are one mistake.
pub const DROP_EXTRA_OUTPUT: Rule = Rule {
    name: "drop-extra-output",
    message: "Print nothing but the answers.",
    tier: Tier::Form,
    signs: &[
        Sign::Clue(ClueKind::ExtraOutput),
        Sign::Clue(ClueKind::Layout),
    ],
    edits: drop_extra_output,
    ..NAMED
};

const PRINTERS: [&str; 6] = ["printf", "puts", "putchar", "print", "println", "write"];

fn drop_extra_output(solution: &Solution) -> Vec<Edit> {
    let (mut with_words, mut without_words, mut prefixes) = (Vec::new(), Vec::new(), Vec::new());
    for statement in solution
        .all(Shape::Simple)
        .filter(|node| solution.has_run(node.line()))
    {
        let Some(printed) = printed(statement) else {
            continue;
        };
        let texts = statement
            .all(Shape::Text)
            .into_iter()
            .map(|text| text.text().replace("\\n", " ").replace("%s", ""));
        let is_answer = |text: &String| {
            answer_in(text.trim_matches(['"', '\'']), &solution.edition.io).is_some()
                && text.len() > "'0'".len()
        };
        let (answers, others): (Vec<String>, Vec<String>) = texts
            .filter(|text| !text.trim_matches(['"', '\'', ' ']).is_empty())
            .partition(is_answer);
        match (answers.is_empty(), others.is_empty()) {
            (true, false) => with_words.push(statement),
            (true, true) => without_words.push(statement),
            (false, false) => prefixes.extend(last_only(&printed)),
            (false, true) => {}
        }
    }
    for call in solution
        .all(Shape::Call)
        .filter(|node| node.name() == "input")
    {
        prefixes.extend(
            call.arguments()
                .first()
                .map(|prompt| Edit::replace(*prompt, "")),
        );
    }
    // The last of the others may print the answer from a variable.
    let all_but_last = &without_words[..without_words.len().saturating_sub(1)];
    let mut edits = Vec::new();
    for more in [&[], all_but_last, &without_words] {
        let deletions = deletions(solution, [&with_words, more].concat());
        edits.push(Edit::all(prefixes.iter().cloned().chain(deletions)));
    }
    edits
}

/// With each goes any loop or `if` that does nothing else. A function that does nothing else is no longer called.
fn deletions<'a>(solution: &Solution<'a>, prints: Vec<Node<'a>>) -> Vec<Edit> {
    let only_prints = |node: Node| {
        let mut within = node
            .descendants()
            .filter(|it| it.is(Shape::Simple) || it.is_jump());
        within.all(|it| prints.contains(&it))
    };
    let mut edits = Vec::new();
    for &print in &prints {
        if let Some(function) = print
            .enclosing(Shape::Function)
            .filter(|it| only_prints(*it))
        {
            let calls = solution
                .all(Shape::Call)
                .filter(|call| call.name() == function.name());
            edits.extend(calls.filter_map(Node::statement).map(Edit::delete));
        } else {
            let whole = statements_round(print)
                .take_while(|it| only_prints(*it))
                .last();
            edits.push(Edit::delete(whole.unwrap_or(print)));
        }
    }
    edits
}

/// What a statement prints, piece by piece.
fn printed(statement: Node) -> Option<Vec<Node>> {
    let mut node = *statement.children().first()?;
    let mut pieces = Vec::new();
    if node.is(Shape::Call) && PRINTERS.contains(&node.name()) {
        pieces = node.arguments();
        let [only] = pieces[..] else {
            return Some(pieces);
        };
        (node, pieces) = (only, Vec::new());
    } else if !statement
        .text()
        .trim_start_matches("std::")
        .starts_with("cout")
    {
        return None;
    }
    while let ([left, right], "<<" | "+") = (&node.children()[..], node.operator()) {
        pieces.insert(0, *right);
        node = *left;
    }
    pieces.splice(
        ..0,
        Some(node).filter(|first| !first.text().ends_with("cout")),
    );
    Some(pieces)
}

/// `Case 1: ` goes, and the answer stays.
fn last_only(pieces: &[Node]) -> Option<Edit> {
    let (first, last) = (
        pieces.first()?,
        pieces.iter().rfind(|piece| {
            !piece.text().ends_with("endl") && !piece.text().trim_matches(['"', '\'']).eq("\\n")
        })?,
    );
    let format = if first.text().contains("%s") {
        "\"%s\\n\", "
    } else {
        ""
    };
    (first != last).then(|| Edit::splice(first.start()..last.start(), format))
}

/// Answers with spaces between them, or with nothing, or with blank lines.
pub const ONE_ANSWER_A_LINE: Rule = Rule {
    name: "one-answer-a-line",
    message: "End each answer with one line end.",
    tier: Tier::Form,
    signs: &[Sign::Clue(ClueKind::Layout)],
    edits: one_answer_a_line,
    ..NAMED
};

fn one_answer_a_line(solution: &Solution) -> Vec<Edit> {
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

/// A Java writer whose buffer is never written out.
pub const FLUSH_OUTPUT: Rule = Rule {
    name: "flush-output",
    message: "Flush the writer before the program ends. What is still in its buffer is never printed.",
    signs: &[Sign::Clue(ClueKind::PrintsNothing)],
    edits: flush_output,
    ..NAMED
};

fn flush_output(solution: &Solution) -> Vec<Edit> {
    let Some(cases) = solution.case_loop() else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    let is_writer = |variable: &&Variable| {
        ["Writer", "PrintStream"]
            .iter()
            .any(|end| variable.type_name.ends_with(end))
    };
    for writer in solution.variables.0.iter().filter(is_writer) {
        let flush = format!("{}.flush();", writer.name.text());
        edits.push(Edit::after(cases, &flush));
        edits.extend(
            cases
                .all(Shape::Return)
                .into_iter()
                .map(|exit| Edit::before(exit, &flush)),
        );
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patch::rules::testing::{C, PYTHON, restores, writes};

    #[test]
    fn exit_cleanly_fixes_its_fault() {
        restores(&EXIT_CLEANLY, C, &[("return 0", "return 1")]);
        restores(
            &EXIT_CLEANLY,
            PYTHON,
            &[("'NO')\n", "'NO')\ninput('Press Enter')\n")],
        );
    }

    #[test]
    fn spell_answers_fixes_its_fault() {
        restores(&SPELL_ANSWERS, C, &[("YES", "Yes"), ("NO\\n", "no.\\n")]);
        restores(&SPELL_ANSWERS, C, &[("YES\\n", "YES "), ("NO\\n", "NO ")]);
        writes(
            &SPELL_ANSWERS,
            PYTHON,
            &[("'YES' if found else 'NO'", "found")],
            "print(\"YES\" if found else \"NO\")",
        );
    }

    #[test]
    fn drop_extra_output_fixes_its_fault() {
        restores(
            &DROP_EXTRA_OUTPUT,
            C,
            &[
                (
                    "        found = 0;\n",
                    "        found = 0;\n        puts(\"Maze:\");\n",
                ),
                ("    int i;\n", "    int i;\n    printf(\"%d\\n\", x);\n"),
            ],
        );
        let board = "        for (i = 1; i <= n; i++) { puts(map[i] + 1); }\n        vis[sx]";
        restores(&DROP_EXTRA_OUTPUT, C, &[("        vis[sx]", board)]);
        let helper = [
            (
                "int main()",
                "void show() { printf(\"%d\\n\", t); }\nint main()",
            ),
            ("        vis[sx]", "        show();\n        vis[sx]"),
        ];
        writes(&DROP_EXTRA_OUTPUT, C, &helper, "}\n        vis[sx]");
        restores(
            &DROP_EXTRA_OUTPUT,
            PYTHON,
            &[
                ("input().split", "input('N M T: ').split"),
                ("print(", "print('Case', 1, "),
            ],
        );
    }

    #[test]
    fn one_answer_a_line_fixes_its_fault() {
        restores(
            &ONE_ANSWER_A_LINE,
            C,
            &[("YES\\n", "YES "), ("NO\\n", "NO ")],
        );
        restores(
            &ONE_ANSWER_A_LINE,
            C,
            &[("YES\\n", "YES\\n\\n"), ("NO\\n", "NO\\n\\n")],
        );
        let python = "def f(answers):\n    print('\\n'.join(answers))\n";
        restores(
            &ONE_ANSWER_A_LINE,
            (Syntax::Python, python),
            &[("\\n", " ")],
        );
        let java = "class A { void f() { System.out.println(answer); } }";
        restores(
            &ONE_ANSWER_A_LINE,
            (Syntax::Java, java),
            &[("println", "print")],
        );
    }

    #[test]
    fn flush_output_fixes_its_fault() {
        let right = "class A { PrintWriter out; void go() {} void f() { while (more()) { out.println(1); } out.flush(); } }";
        restores(
            &FLUSH_OUTPUT,
            (Syntax::Java, right),
            &[(" out.flush();", "")],
        );
    }
}
