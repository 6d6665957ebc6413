//! A statement that comes too early or too late.

use super::*;

pub const RULE: Rule = Rule {
    name: "move-statement",
    message: "Move this statement.",
    tier: Tier::LongShot,
    mends: &["mark-kept-after-cut", "stale-door", "rows-left-unread"],
    edits,
    ..NAMED
};

/// How many statements away one may be moved, and how long it may be.
const REACH: usize = 4;
const MAX_LINES: usize = 8;

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    let all: Vec<Node> = solution
        .code()
        .filter(|node| node.is_statement() && node.is_in(Shape::Block))
        .collect();
    for (index, &statement) in all
        .iter()
        .enumerate()
        .filter(|(_, it)| it.text().lines().count() <= MAX_LINES)
    {
        let is_other = |other: &&Node| {
            !statement.holds(**other)
                && other.enclosing(Shape::Function) == statement.enclosing(Shape::Function)
        };
        let nearby = all[..index]
            .iter()
            .rev()
            .filter(is_other)
            .take(REACH)
            .chain(all[index..].iter().filter(is_other).skip(1).take(REACH));
        edits.extend(nearby.map(|other| Edit::moved(statement, *other)));
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, restores};

    #[test]
    fn mends_its_fault() {
        restores(
            &RULE,
            C,
            &[
                ("    if (step >= t) return;\n", ""),
                (
                    "    if (x == ex",
                    "    if (step >= t) return;\n    if (x == ex",
                ),
            ],
        );
    }
}
