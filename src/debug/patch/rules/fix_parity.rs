//! A parity test that lacks a term, is grouped wrongly, or takes the remainder of a negative number.

use super::*;

pub const RULE: Rule = Rule {
    name: "fix-parity",
    message: "Correct the parity test. It needs both coordinates of both cells and the time, and a remainder can be -1.",
    signs: &[
        Sign::Walk(Reason::NeverSearches),
        Sign::Walk(Reason::Refused),
        Sign::Clue(ClueKind::NoParityCut),
    ],
    mends: &["signed-parity", "parity-ignores-start"],
    edits,
    ..NAMED
};

pub fn is_parity(node: Node) -> bool {
    let first_digit = node.last_child().and_then(|it| it.text().chars().next());
    node.is(Shape::Binary)
        && matches!(
            (node.operator(), first_digit),
            ("%", Some('2')) | ("&", Some('1'))
        )
}

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for parity in solution.code().filter(|node| is_parity(*node)) {
        let ([sum, modulus], operator) = (&parity.children()[..], parity.operator()) else {
            continue;
        };
        let test = parity.wrapped().parent().filter(|it| it.is_comparison());
        if let [one, zero] = modulus.children()[..] {
            // `a & 1 == 0` compares first.
            let grouped = |comparison| {
                format!(
                    "({} & {}) {comparison} {}",
                    sum.text(),
                    one.text(),
                    zero.text()
                )
            };
            edits.extend(["==", "!="].map(|comparison| Edit::replace(parity, grouped(comparison))));
        } else if let Some(outer) = parity
            .parent()
            .filter(|it| ["+", "-"].contains(&it.operator()) && it.end() == parity.end())
        {
            // And `a + b % 2` divides first.
            edits.push(Edit::replace(
                outer,
                format!("({}) % 2", &solution.source.text[outer.start()..sum.end()]),
            ));
        }
        if let Some(test) = test.filter(|it| it.text().ends_with('1') && operator == "%") {
            edits.push(Edit::replace(
                test,
                format!(
                    "{} {} 0",
                    parity.text(),
                    if test.operator() == "==" { "!=" } else { "==" }
                ),
            ));
        } else if let Some([left, right]) = test.map(Node::children).as_deref()
            && let [other, _] = right.bare().children()[..]
            && left.bare() == parity
        {
            edits.extend(test.map(|it| {
                Edit::replace(
                    it,
                    format!(
                        "({} + {}) % 2 {} 0",
                        sum.bare().text(),
                        other.text(),
                        it.operator()
                    ),
                )
            }));
        }
        let pairs = [
            solution.door(parity),
            solution.start(parity),
            solution.here(parity),
        ]
        .into_iter()
        .flatten();
        let mut terms: Vec<String> = pairs
            .flat_map(|[row, col]| [format!("{row} + {col}"), row, col])
            .collect();
        terms.extend(
            solution
                .holder(Role::Time, parity)
                .map(String::from)
                .into_iter()
                .chain(solution.time_left(parity).into_iter().flatten()),
        );
        for term in terms.iter().filter(|term| {
            !words(term).all(|word| words(sum.text()).any(|used| used == word))
                || term.contains(['.', '['])
        }) {
            edits.push(Edit::replace(
                *sum,
                format!("({} + {term})", sum.bare().text()),
            ));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores, writes};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[(" + t) % 2", ") % 2")]);
        restores(&RULE, C, &[("% 2 == 0", "% 2 != 1")]);
        writes(
            &RULE,
            PYTHON,
            &[("ex + ey + t", "ex + t")],
            "(sx + sy + ex + t + ey) % 2",
        );
        writes(
            &RULE,
            C,
            &[("if (found) return", "if (t & 1 == 0) return")],
            "if ((t & 1) == 0) return",
        );
    }
}
