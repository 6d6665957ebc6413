//! `dfs(x, y, step++)`.

use super::*;

pub const RULE: Rule = Rule {
    name: "pass-next-value",
    message: "Pass the next value, and leave the variable as it is for the other directions. `++` and `--` change it.",
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for step in solution
        .all(Shape::Step)
        .filter(|node| node.is_in(Shape::Arguments))
    {
        if let ([variable], Some(sign)) = (&step.children()[..], step.operator().get(..1)) {
            edits.push(Edit::replace(step, format!("{} {sign} 1", variable.text())));
        }
    }
    each_and_all(edits)
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("step + 1", "step++")]);
    }
}
