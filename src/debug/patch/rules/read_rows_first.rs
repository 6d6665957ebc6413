//! The number of columns is read into the variable for rows, and the other way round.

use super::*;

pub const RULE: Rule = Rule {
    name: "read-rows-first",
    message: "The input gives the number of rows first, and then the number of columns.",
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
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

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, writes};

    #[test]
    fn exchanges_the_two_that_are_read_first() {
        writes(&RULE, C, &[], "&m, &n");
        writes(&RULE, PYTHON, &[], "m, n, t =");
    }
}
