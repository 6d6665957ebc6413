//! Four calls, one for each neighbour, of which one goes astray.

use super::*;

pub const RULE: Rule = Rule {
    name: "call-four-ways",
    message: "Correct this call, so that the search goes up, down, left and right.",
    signs: &[Sign::Walk(Reason::NeverTried), Sign::Walk(Reason::NotAStep)],
    mends: &["direction-missing"],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let calls = solution.calls(true);
    let mut edits = Vec::new();
    for &call in calls.iter().rev().filter(|_| calls.len() == 4) {
        let others: Vec<Node> = calls
            .iter()
            .copied()
            .filter(|other| *other != call)
            .collect();
        if let [missing] = &solution.neighbours_missed_by(&others)[..]
            && let Some(arguments) = solution.place_arguments(call)
        {
            edits.push(respelt_as(&arguments, missing));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{Right, restores};
    use tempter_source::Syntax;

    const CALLS: Right = (
        Syntax::C,
        "void go(int x, int y, int step) { go(x+1,y,step+1); go(x-1,y,step+1); go(x,y+1,step+1); go(x,y-1,step+1); }",
    );

    #[test]
    fn mends_its_fault() {
        restores(&RULE, CALLS, &[("x,y-1", "x,y+1")]);
        restores(&RULE, CALLS, &[("x-1,y,", "x-1,y-1,")]);
        restores(&RULE, CALLS, &[("x,y+1", "y,x+1")]);
    }
}
