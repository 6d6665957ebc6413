//! A word of the input that Python compares with a number, though it is still a string.

use super::*;

pub const RULE: Rule = Rule {
    name: "convert-to-number",
    message: "Convert this with `int`. It was read as a string, which is never equal to a number.",
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    let splits = |it: &Node| {
        it.part(Part::Value)
            .is_some_and(|value| value.name() == "split")
    };
    for assignment in solution
        .all(Shape::Assignment)
        .filter(|it| solution.syntax == Syntax::Python && splits(it))
    {
        let (Some(statement), Some(names), Some(words)) = (
            assignment.statement(),
            assignment.part(Part::Left),
            assignment.part(Part::Value),
        ) else {
            continue;
        };
        edits.push(Edit::replace(words, format!("map(int, {})", words.text())));
        for name in names.members() {
            edits.push(Edit::after(
                statement,
                &format!("{0} = int({0})", name.text()),
            ));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(
            &RULE,
            PYTHON,
            &[("map(int, input().split())", "input().split()")],
        );
    }
}
