//! A parameter in C++ that the search stores its result in, though it is only a copy.

use super::*;

pub const RULE: Rule = Rule {
    name: "pass-by-reference",
    message: "Pass this by reference. The function changed only its own copy, which the caller never saw.",
    signs: &[Sign::Walk(Reason::LosesSuccess)],
    needs_own_build: true,
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let Some(search) = solution.search.filter(|_| solution.syntax == Syntax::Cpp) else {
        return Vec::new();
    };
    let is_stored_in = |name: &Node| {
        solution.in_search().any(|node| {
            node.is(Shape::Assignment)
                && node
                    .part(Part::Left)
                    .is_some_and(|left| left.text() == name.text())
        })
    };
    let parameters = solution.variables.parameters(search).into_iter();
    let copies = parameters
        .filter(|name| name.is_in(Shape::Parameter))
        .filter(is_stored_in);
    copies
        .map(|name| Edit::replace(name, format!("&{}", name.text())))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::restores;
    use tempter_source::Syntax;

    #[test]
    fn mends_its_fault() {
        let right = "void go(int x, int y, int step, bool &ok) { if (step == t) ok = true; }";
        restores(&RULE, (Syntax::Cpp, right), &[("&ok", "ok")]);
    }
}
