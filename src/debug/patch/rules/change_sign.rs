//! `+` for `-`. It comes after the other small edits, since it often only keeps a test from ever holding.

use super::*;

pub const RULE: Rule = Rule {
    name: "change-sign",
    message: "Change this sign.",
    tier: Tier::Small,
    mends: &["direction-missing"],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for sum in solution.all(Shape::Binary) {
        let other = match sum.operator() {
            "+" => "-",
            "-" => "+",
            _ => continue,
        };
        edits.push(Edit::replace(sum.operators()[0], other));
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("step + 1", "step - 1")]);
    }
}
