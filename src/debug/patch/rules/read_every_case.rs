//! A program that answers one case, or that takes its first number for a count of cases.

use super::*;

pub const RULE: Rule = Rule {
    name: "read-every-case",
    message: "Go on reading cases until `0 0 0`.",
    tier: Tier::Form,
    signs: &[
        Sign::Clue(ClueKind::OnlyFirstCase),
        Sign::Clue(ClueKind::Framing),
    ],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let (Some(first), Some(last)) = (
        solution.reading_of(Role::Rows),
        solution.reading_of(Role::Time),
    ) else {
        return Vec::new();
    };
    // The line may be read first, and then taken apart.
    let is_header = |it: &Node| {
        let mut stored = solution
            .variables
            .0
            .iter()
            .filter(|variable| it.holds(variable.name));
        it.text().contains("split")
            && stored.any(|variable| words(first.text()).any(|word| word == variable.name.text()))
    };
    let header = first.earlier_siblings().next_back().filter(is_header);
    let first = header
        .filter(|it| !it.text().contains("read()"))
        .unwrap_or(first);
    let (syntax, mut edits) = (solution.syntax, Vec::new());
    let stop = Edit::after(
        last,
        &syntax.when(
            &format!(
                "{} == 0",
                solution.holder(Role::Rows, last).unwrap_or_default()
            ),
            &syntax.statement("break"),
        ),
    );
    let forever = if syntax == Syntax::Python {
        "while True:".into()
    } else {
        format!("while ({}) ", syntax.bool(true))
    };
    if let Some(keyword) = first.operators().first().filter(|_| first.is(Shape::If)) {
        edits.push(Edit::replace(*keyword, "while"));
    }
    if let Some(repeated) = Some(first)
        .filter(|it| it.is_loop())
        .or(first.enclosing_loop())
    {
        let exits = repeated
            .descendants()
            .filter(|node| matches!(node.shape(), Shape::Break | Shape::Return));
        edits.extend(
            exits
                .filter(|exit| exit.enclosing_loop() == Some(repeated))
                .map(Edit::delete),
        );
        let before = repeated.earlier_siblings().next_back();
        if let Some(body) = repeated.part(Part::Body) {
            let head = solution.source.text[..body.start()].trim_end().len();
            let endless = Edit::all([
                Edit::splice(repeated.start()..head, forever.trim_end()),
                stop.clone(),
            ]);
            edits.extend(before.map(|count| Edit::all([Edit::delete(count), endless.clone()])));
            edits.push(endless);
        }
    } else if first.parent().is_some_and(|block| block.holds(last)) {
        let mut rest = vec![first];
        rest.extend(first.later_siblings());
        rest.pop_if(|end| end.is(Shape::Return));
        let Some(&end) = rest.last() else {
            return edits;
        };
        let returns = rest
            .iter()
            .flat_map(|it| it.all(Shape::Return))
            .filter(|it| {
                it.enclosing(Shape::Function) == first.enclosing(Shape::Function)
                    && it.enclosing_loop().is_none()
            });
        let mut parts: Vec<Edit> = returns
            .map(|it| Edit::replace(it, syntax.statement("continue")))
            .collect();
        parts.push(stop.indented(first));
        let before = |statement: Node, code: &str| Edit::before(statement, code).indented(first);
        parts.extend(end_only_the_search::with_flag(solution, before));
        if syntax == Syntax::Python {
            parts.push(Edit::enclose(first, end, &forever, ""));
        } else {
            parts.push(Edit::enclose(first, end, &format!("{forever}{{"), "}"));
        }
        edits.push(Edit::all(parts));
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("while (scanf", "if (scanf")]);
        restores(&RULE, C, &[("NO\\n\");\n", "NO\\n\");\n        break;\n")]);
        let (_, endless) = PYTHON.1.split_once("while True:\n").unwrap();
        let once = format!("\n{endless}")
            .replace("    if n == 0:\n        break\n", "")
            .replace("\n    ", "\n");
        restores(
            &RULE,
            PYTHON,
            &[(&format!("\nwhile True:\n{endless}"), &once)],
        );
    }
}
