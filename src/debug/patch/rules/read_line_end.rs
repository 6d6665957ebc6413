//! Cells that are read a character at a time, with nothing to take the end of a line.

use super::*;

pub const RULE: Rule = Rule {
    name: "read-line-end",
    message: "Read the end of the line here, so that it is not taken for a cell.",
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for call in solution.all(Shape::Call) {
        let is_one_character =
            ["getchar", "get"].contains(&call.name()) && call.arguments().is_empty();
        let Some(row) = call
            .enclosing_loop()
            .filter(|_| is_one_character && !call.is_in(Shape::Simple))
        else {
            continue;
        };
        let skip = format!("{};", call.text());
        edits.extend([Edit::after(row, &skip), Edit::before(row, &skip)]);
        edits.extend(row.enclosing_loop().map(|rows| Edit::before(rows, &skip)));
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, writes};

    #[test]
    fn mends_its_fault() {
        let by_character = [
            ("            scanf(\"%s\", map[i] + 1);\n", ""),
            (
                "if (map[i][j] == 'S')",
                "if ((map[i][j] = getchar()) == 'S')",
            ),
        ];
        writes(
            &RULE,
            C,
            &by_character,
            "            }\n            getchar();\n",
        );
    }
}
