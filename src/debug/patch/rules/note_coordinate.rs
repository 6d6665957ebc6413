//! A variable for a coordinate of the start or the door, in which nothing is ever stored.

use super::*;

pub const RULE: Rule = Rule {
    name: "note-coordinate",
    message: "Store this coordinate here.",
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (mut edits, io) = (Vec::new(), &solution.edition.io);
    let is_set = |name: &str| {
        let mut uses = solution.all(Shape::Name).filter(|node| node.text() == name);
        uses.any(|node| {
            node.plays(Part::Left) && node.is_in(Shape::Assignment) || node.is_in(Shape::Step)
        })
    };
    let is_unset = |it: &&Variable| {
        it.is_scalar()
            && it.element == Element::Number
            && !it.is_constant
            && it.name.enclosing(Shape::Parameter).is_none()
            && !is_set(it.name.text())
    };
    for (indices, last) in [io.start, io.door]
        .into_iter()
        .flat_map(|letter| solution.finding_of(letter))
    {
        for variable in solution.variables.visible(last.start()).filter(is_unset) {
            let stores = indices
                .iter()
                .map(|index| format!("{} = {index};", variable.name.text()));
            edits.extend(stores.map(|store| Edit::after(last, &store)));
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
        restores(&RULE, C, &[(" ey = j;", "")]);
    }
}
