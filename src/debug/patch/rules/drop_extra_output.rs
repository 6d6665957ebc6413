//! Prompts, debugging lines, and words before an answer. They go all at once, since they are one mistake.

use super::*;
use tempter_judge::answer_in;

pub const RULE: Rule = Rule {
    name: "drop-extra-output",
    message: "Print nothing but the answers.",
    tier: Tier::Form,
    signs: &[
        Sign::Clue(ClueKind::ExtraOutput),
        Sign::Clue(ClueKind::Layout),
    ],
    edits,
    ..NAMED
};

const PRINTERS: [&str; 6] = ["printf", "puts", "putchar", "print", "println", "write"];

fn edits(solution: &Solution) -> Vec<Edit> {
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

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores, writes};

    #[test]
    fn mends_its_fault() {
        restores(
            &RULE,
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
        restores(&RULE, C, &[("        vis[sx]", board)]);
        let helper = [
            (
                "int main()",
                "void show() { printf(\"%d\\n\", t); }\nint main()",
            ),
            ("        vis[sx]", "        show();\n        vis[sx]"),
        ];
        writes(&RULE, C, &helper, "}\n        vis[sx]");
        restores(
            &RULE,
            PYTHON,
            &[
                ("input().split", "input('N M T: ').split"),
                ("print(", "print('Case', 1, "),
            ],
        );
    }
}
