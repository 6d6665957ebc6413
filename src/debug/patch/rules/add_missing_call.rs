//! Three calls, one for each neighbour but one.

use super::*;

pub const RULE: Rule = Rule {
    name: "add-missing-call",
    message: "Add a call for the direction that is missing.",
    signs: &[Sign::Walk(Reason::NeverTried)],
    mends: &["direction-missing"],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let calls = solution.calls(true);
    let ([_, _, last], [missing]) = (&calls[..], &solution.neighbours_missed_by(&calls)[..]) else {
        return Vec::new();
    };
    let copy_of = |node: Node| Template::of(node, &solution.place_in(*last)?)?.at(missing);
    if let Some(either) = last
        .parent()
        .filter(|it| it.is(Shape::Binary) && it.holds(calls[1]))
    {
        let longer =
            copy_of(*last).map(|call| format!("{} {} {call}", last.text(), either.operator()));
        return Vec::from_iter(longer.map(|calls| Edit::replace(*last, calls)));
    }
    let own = statements_round(*last)
        .take_while(|it| !it.holds(calls[1]))
        .last();
    Vec::from_iter(own.and_then(|own| Some(Edit::after(own, &own.dedented(&copy_of(own)?)))))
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
    const EITHER: Right = (
        Syntax::C,
        "int go(int x, int y, int step) { return go(x+1,y,step+1) || go(x-1,y,step+1) || go(x,y+1,step+1) || go(x,y-1,step+1); }",
    );

    #[test]
    fn mends_its_fault() {
        restores(&RULE, CALLS, &[(" go(x,y-1,step+1);", "")]);
        restores(&RULE, EITHER, &[(" || go(x,y-1,step+1)", "")]);
    }
}
