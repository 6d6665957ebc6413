//! A search that goes on after it has found a path.

use super::*;

pub const RULE: Rule = Rule {
    name: "stop-on-success",
    message: "Stop searching once a path has been found.",
    tier: Tier::Pruning,
    signs: &[Sign::Clue(ClueKind::NoStopOnSuccess)],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for assignment in solution
        .in_search()
        .filter(|node| node.is(Shape::Assignment) || node.is(Shape::Step))
    {
        let (Some(flag), Some(first)) = (
            assignment.children().first().copied(),
            solution.search_body().first().copied(),
        ) else {
            continue;
        };
        let is_set = assignment.part(Part::Value).is_none_or(|value| {
            value.bare().is_comparison()
                || ["1", "true", "True"]
                    .iter()
                    .any(|it| value.text().ends_with(it))
        });
        if is_set
            && flag
                .array_and_indices()
                .1
                .iter()
                .all(|index| index.is_literal())
        {
            let is_number = solution.syntax == Syntax::Java && !assignment.text().ends_with("true");
            edits.push(solution.guard(
                first,
                &format!("{}{}", flag.text(), if is_number { " != 0" } else { "" }),
            ));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("    if (found) return;\n", "")]);
    }
}
