//! A line that was copied for another direction, and still names the old cell.

use super::*;

pub const RULE: Rule = Rule {
    name: "change-cell",
    message: "Use another cell here.",
    tier: Tier::Small,
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (mut edits, places) = (Vec::new(), solution.places());
    for element in solution.in_search() {
        let indices = element.array_and_indices().1;
        if indices.iter().any(|index| index.is_literal()) {
            continue;
        }
        for place in places.iter().filter(|place| place.len() == indices.len()) {
            edits.push(respelt_as(&indices, place));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("map[nx][ny]", "map[x][y]")]);
        restores(
            &RULE,
            PYTHON,
            &[("not visited[nx][ny]", "not visited[x][y]")],
        );
    }
}
