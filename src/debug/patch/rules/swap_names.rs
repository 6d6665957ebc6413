//! Two values in each other's place.

use super::*;

pub const RULE: Rule = Rule {
    name: "swap-names",
    message: "Exchange these two.",
    tier: Tier::Small,
    mends: &["rows-and-columns-swapped", "index-uses-row-count"],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    let kind = |node| {
        solution
            .variables
            .named_by(node)
            .filter(|it| !it.is_scalar())
            .map(|it| it.type_name)
    };
    for node in solution.code() {
        let neighbours = match (node.shape(), &node.children()[..]) {
            (Shape::Arguments | Shape::List, members) => members.to_vec(),
            (Shape::Index, _) => node.array_and_indices().1,
            (Shape::Binary, [left, right]) if node.operator() == ">>" => {
                left.part(Part::Value).into_iter().chain([*right]).collect()
            }
            _ => Vec::new(),
        };
        edits.extend(
            neighbours
                .windows(2)
                .filter(|pair| !pair[0].is_literal() && kind(pair[0]) == kind(pair[1]))
                .map(|pair| Edit::swap(pair[0], pair[1])),
        );
        if node.plays(Part::Condition)
            || matches!(node.shape(), Shape::Simple | Shape::Return)
            || (node.plays(Part::Then) && node.children().len() == 2)
        {
            let names = node.all(Shape::Name);
            for (one, other) in names.iter().flat_map(|one| {
                solution
                    .twins(*one)
                    .into_iter()
                    .map(|other| (one.text(), other))
            }) {
                let renamed = |from: &str, to: &str| {
                    names
                        .iter()
                        .filter(|it| it.text() == from)
                        .map(|it| Edit::replace(*it, to))
                        .collect::<Vec<_>>()
                };
                if names.iter().any(|it| it.text() == other) {
                    edits.push(Edit::all(
                        [renamed(one, other), renamed(other, one)].concat(),
                    ));
                }
            }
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
        restores(&RULE, C, &[("&n, &m", "&m, &n")]);
        restores(&RULE, C, &[("ex = i; ey = j", "ex = j; ey = i")]);
        restores(&RULE, PYTHON, &[("maze[nx][ny]", "maze[ny][nx]")]);
    }
}
