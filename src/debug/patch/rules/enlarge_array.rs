//! An array with no room for every case, for a rim, or for the end of a string.

use super::*;

pub const RULE: Rule = Rule {
    name: "enlarge-array",
    message: "Make this array larger.",
    signs: &[
        Sign::Clue(ClueKind::TooManyCases),
        Sign::Clue(ClueKind::Sanitizer),
        Sign::Clue(ClueKind::Crash),
    ],
    mends: &["room-for-1000-cases", "input-buffer-64-kib"],
    needs_own_build: true,
    edits,
    ..NAMED
};

/// An array of so many elements is taken to have one for each case.
const MIN_FOR_EACH_CASE: usize = 100;
/// For a rim on each side, and the end of a string.
const SPARE: usize = 4;

fn edits(solution: &Solution) -> Vec<Edit> {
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
    use super::RULE;
    use crate::patch::rules::testing::{C, restores, writes};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("map[10][10]", "map[6][6]")]);
        writes(
            &RULE,
            C,
            &[("int dx", "#define MAX 1000\nint answers[MAX];\nint dx")],
            "#define MAX 2001",
        );
    }
}
