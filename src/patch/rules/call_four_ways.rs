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
    let ([row, col], [_, _, _, _]) = (&solution.own_place()[..], &calls[..]) else {
        return Vec::new();
    };
    let is_spaced = calls.iter().any(|call| call.text().contains(" 1"));
    let [less, more] = if is_spaced {
        [" - 1", " + 1"]
    } else {
        ["-1", "+1"]
    };
    let neighbours = [[less, ""], [more, ""], ["", less], ["", more]]
        .map(|[down, right]| vec![format!("{row}{down}"), format!("{col}{right}")]);

    let mut edits = Vec::new();
    for &call in calls.iter().rev() {
        let others = calls.iter().filter(|other| **other != call);
        let reached: Vec<String> = others
            .filter_map(|other| Some(solution.place_in(*other)?.concat().replace(' ', "")))
            .collect();
        let is_missing = |place: &&Vec<String>| !reached.contains(&place.concat().replace(' ', ""));
        if let [missing] = Vec::from_iter(neighbours.iter().filter(is_missing))[..]
            && let Some(arguments) = solution.place_arguments(call)
        {
            let changes = arguments.into_iter().zip(missing);
            let changes = changes.filter(|(old, new)| old.compact() != new.replace(' ', ""));
            edits.push(Edit::all(changes.map(|(old, new)| Edit::replace(old, new))));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{Right, restores};
    use crate::source::Syntax;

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
