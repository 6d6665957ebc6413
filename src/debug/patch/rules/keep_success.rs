//! A result of the search that is dropped, or overwritten by the next.

use super::*;

pub const RULE: Rule = Rule {
    name: "keep-success",
    message: "Keep a success once any direction has had one.",
    signs: &[Sign::Walk(Reason::LosesSuccess)],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (mut edits, syntax) = (Vec::new(), solution.syntax);
    for call in solution.calls(true) {
        let (Some(user), success) = (call.parent(), solution.exit(call, true)) else {
            continue;
        };
        if let Some(result) = user.part(Part::Left).filter(|_| user.operator() == "=") {
            edits.push(Edit::replace(
                call,
                format!("{} {} {}", result.text(), syntax.or(), call.text()),
            ));
        } else if user.is(Shape::Simple) && success.contains(' ') {
            edits.push(Edit::rewrite(user, &syntax.when(call.text(), &success)));
        }
    }
    edits.insert(0, Edit::all(edits.clone()));
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, CPP, writes};

    #[test]
    fn mends_its_fault() {
        writes(
            &RULE,
            C,
            &[("dfs(nx", "found = dfs(nx")],
            "found = found || dfs(nx",
        );
        writes(
            &RULE,
            CPP,
            &[("void dfs", "bool dfs")],
            "if (dfs(nx, ny, step + 1)) return true;",
        );
    }
}
