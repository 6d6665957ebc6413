//! How the board is read and stored.

use super::*;
use tempter_source::reads_input;

/// `scanf("%c")`, which reads a line end as a cell.
pub const SKIP_LINE_ENDS: Rule = Rule {
    name: "skip-line-ends",
    message: "Put a space before `%c`, so that it skips the end of the line.",
    edits: skip_line_ends,
    ..NAMED
};

fn skip_line_ends(solution: &Solution) -> Vec<Edit> {
    let formats = solution
        .all(Shape::Text)
        .filter(|node| node.text().starts_with("\"%c"));
    formats
        .map(|format| Edit::replace(format, format.text().replacen("%c", " %c", 1)))
        .collect()
}

/// A row that is read as a line, just after the three numbers were read as words.
pub const READ_ROW_AS_WORD: Rule = Rule {
    name: "read-row-as-word",
    message: "Read the row as a word, so that the end of a line does no harm.",
    edits: read_row_as_word,
    ..NAMED
};

fn read_row_as_word(solution: &Solution) -> Vec<Edit> {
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

/// A row in Python that keeps its line end, and so has one more cell.
pub const STRIP_LINE_END: Rule = Rule {
    name: "strip-line-end",
    message: "Strip the row. Its line end was taken for one more cell.",
    edits: strip_line_end,
    ..NAMED
};

fn strip_line_end(solution: &Solution) -> Vec<Edit> {
    let is_bare_line = |call: &Node| {
        call.is(Shape::Call)
            && call.arguments().is_empty()
            && !call.is_in(Shape::Member)
            && reads_input(call.name())
    };
    let lines = solution
        .code()
        .filter(|node| solution.syntax == Syntax::Python && is_bare_line(node));
    lines
        .map(|line| Edit::replace(line, format!("{}.strip()", line.text())))
        .collect()
}

/// Rows in Python that are strings, in a program that writes its marks into them.
pub const MAKE_ROWS_LISTS: Rule = Rule {
    name: "make-rows-lists",
    message: "Make each row a list of its letters, so that each cell can be looked at and marked.",
    signs: &[Sign::Clue(ClueKind::Crash)],
    edits: make_rows_lists,
    ..NAMED
};

fn make_rows_lists(solution: &Solution) -> Vec<Edit> {
    let is_row = |call: &Node| {
        solution.syntax == Syntax::Python
            && reads_input(call.text())
            && !call.is_in(Shape::Member)
            && !call.text().contains("int")
    };
    let rows = solution.all(Shape::Call).filter(is_row);
    // A row has no spaces to split at.
    let as_list = |row: Node| format!("list({})", row.text().trim_end_matches(".split()"));
    rows.map(|row| Edit::replace(row, as_list(row))).collect()
}

/// Python's `[[False] * m] * n`, whose rows are all one list.
pub const SEPARATE_ROWS: Rule = Rule {
    name: "separate-rows",
    message: "Make a new list for each row. `[row] * n` repeats one list, so a mark in one row shows in all of them.",
    edits: separate_rows,
    ..NAMED
};

fn separate_rows(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for product in solution
        .code()
        .filter(|node| node.operator() == "*" && solution.syntax == Syntax::Python)
    {
        if let [outer, times] = product.children()[..]
            && let [row] = outer.children()[..]
            && outer.is(Shape::List)
            && row.text().contains('[')
        {
            edits.push(Edit::replace(
                product,
                format!("[{} for _ in range({})]", row.text(), times.bare().text()),
            ));
        }
    }
    edits
}

/// The number of columns is read into the variable for rows, and the other way round.
pub const READ_ROWS_FIRST: Rule = Rule {
    name: "read-rows-first",
    message: "The input gives the number of rows first, and then the number of columns.",
    edits: read_rows_first,
    ..NAMED
};

fn read_rows_first(solution: &Solution) -> Vec<Edit> {
    let Some(reading) = solution.reading_of(Role::Rows) else {
        return Vec::new();
    };
    let first = |role| {
        reading
            .descendants()
            .find(|node| solution.plays(*node, role))
    };
    match (first(Role::Rows), first(Role::Cols)) {
        (Some(rows), Some(cols)) if rows.line() == cols.line() && rows.start() < cols.start() => {
            vec![Edit::swap(rows, cols)]
        }
        _ => Vec::new(),
    }
}

/// An array with no room for every case, for a rim, or for the end of a string.
pub const ENLARGE_ARRAY: Rule = Rule {
    name: "enlarge-array",
    message: "Make this array larger.",
    signs: &[
        Sign::Clue(ClueKind::TooManyCases),
        Sign::Clue(ClueKind::Sanitizer),
        Sign::Clue(ClueKind::Crash),
    ],
    mends: &["room-for-1000-cases", "input-buffer-64-kib"],
    needs_own_build: true,
    edits: enlarge_array,
    ..NAMED
};

/// An array of so many elements is taken to have one for each case.
const MIN_FOR_EACH_CASE: usize = 100;
/// For a rim on each side, and the end of a string.
const SPARE: usize = 4;

fn enlarge_array(solution: &Solution) -> Vec<Edit> {
    let bounds = &solution.edition.bounds;
    let side = bounds.rows.high().max(bounds.cols.high()) as usize;
    let (mut edits, mut boards) = (Vec::new(), Vec::new());
    for variable in solution
        .variables
        .0
        .iter()
        .filter(|it| it.name.enclosing(Shape::Parameter).is_none())
    {
        let sizes: Vec<Node> = variable
            .declarator
            .descendants()
            .filter(|it| it.plays(Part::Size) || it.is_in(Shape::Extent) && !it.is(Shape::Token))
            .collect();
        let mut parts = Vec::new();
        for size in &sizes {
            let written = solution.definition_of(*size);
            let larger = match written.text().trim().parse::<usize>() {
                Ok(old)
                    if sizes.len() == 1
                        && (MIN_FOR_EACH_CASE..=bounds.max_cases).contains(&old) =>
                {
                    (bounds.max_cases + 1).to_string()
                }
                Ok(old) if (side - 1..side + 2).contains(&old) => (side + SPARE).to_string(),
                Err(_)
                    if solution.plays(*size, Role::Cols) && variable.element == Element::Letter =>
                {
                    format!("{} + 1", size.text())
                }
                _ => continue,
            };
            parts.push(Edit::replace(written, larger));
        }
        boards.extend(parts.iter().filter(|_| sizes.len() > 1).cloned());
        edits.push(Edit::all(parts));
    }
    edits.push(Edit::all(boards));
    edits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patch::rules::testing::{C, PYTHON, restores, writes};

    #[test]
    fn skip_line_ends_fixes_its_fault() {
        writes(&SKIP_LINE_ENDS, C, &[("\"%s\"", "\"%c\"")], "\" %c\"");
    }

    #[test]
    fn read_row_as_word_fixes_its_fault() {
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
            restores(&READ_ROW_AS_WORD, (syntax, right), &[(word, line)]);
        }
    }

    #[test]
    fn strip_line_end_fixes_its_fault() {
        let right = "def read(n):\n    return [stdin.readline().strip() for _ in range(n)]\n";
        restores(
            &STRIP_LINE_END,
            (Syntax::Python, right),
            &[(".strip()", "")],
        );
    }

    #[test]
    fn make_rows_lists_fixes_its_fault() {
        writes(
            &MAKE_ROWS_LISTS,
            PYTHON,
            &[],
            "[list(input()) for _ in range(n)]",
        );
        writes(
            &MAKE_ROWS_LISTS,
            PYTHON,
            &[("[input()", "[input().split()")],
            "[list(input()) for",
        );
    }

    #[test]
    fn separate_rows_fixes_its_fault() {
        restores(
            &SEPARATE_ROWS,
            PYTHON,
            &[("[[False] * m for _ in range(n)]", "[[False] * m] * n")],
        );
    }

    #[test]
    fn exchanges_the_two_that_are_read_first() {
        writes(&READ_ROWS_FIRST, C, &[], "&m, &n");
        writes(&READ_ROWS_FIRST, PYTHON, &[], "m, n, t =");
    }

    #[test]
    fn enlarge_array_fixes_its_fault() {
        restores(&ENLARGE_ARRAY, C, &[("map[10][10]", "map[6][6]")]);
        writes(
            &ENLARGE_ARRAY,
            C,
            &[("int dx", "#define MAX 1000\nint answers[MAX];\nint dx")],
            "#define MAX 2001",
        );
    }
}
