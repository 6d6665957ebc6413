//! `scanf("%c")`, which reads a line end as a cell.

use super::*;

pub const RULE: Rule = Rule {
    name: "skip-line-ends",
    message: "Put a space before `%c`, so that it skips the end of the line.",
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let formats = solution
        .all(Shape::Text)
        .filter(|node| node.text().starts_with("\"%c"));
    formats
        .map(|format| Edit::replace(format, format.text().replacen("%c", " %c", 1)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, writes};

    #[test]
    fn mends_its_fault() {
        writes(&RULE, C, &[("\"%s\"", "\"%c\"")], "\" %c\"");
    }
}
