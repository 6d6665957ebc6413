//! A source that holds many edits, for a harness to choose among.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Instrumented, Owner, Wrap, clause_wraps, prefix, render, wrap};
use crate::{Edit, Element, Node, Part, Shape, Source, Syntax, Variables};

/// The harness keeps the entries before this for itself.
const FIRST_SITE: usize = 2;

/// For Python, which needs no build: the source with these edits made. Its clauses report their results.
pub fn with_edits(source: &Source, edits: &[&Edit]) -> String {
    let mut wraps = clause_wraps(source);
    for (range, text) in edits.iter().flat_map(|edit| edit.changes()) {
        let holds =
            |clause: &Wrap| clause.range.start <= range.start && range.end <= clause.range.end;
        let is_apart =
            |clause: &Wrap| clause.range.end <= range.start || range.end <= clause.range.start;
        wraps.retain(|clause| holds(clause) || is_apart(clause));
        wraps.push(Wrap {
            replaces: true,
            ..wrap(range, text.into(), "")
        });
    }
    render(source, "", wraps, &BTreeSet::new()).text
}

/// A mutant schema for C, C++ or Java. Each change is put at the smallest *site* that holds it, as an
/// alternative to what is there. A site is a clause, a condition, a first value, a statement, or a
/// point between two statements. An edit that has no site is left out.
pub fn with_alternatives(
    source: &Source,
    edits: &[&Edit],
    prelude: &str,
    left_out: &BTreeSet<Owner>,
) -> Instrumented {
    let is_site = |node: &Node| {
        let is_value = node.plays(Part::Value)
            && node.parent().is_some_and(|it| it.is_in(Shape::Declaration))
            && !matches!(
                node.shape(),
                Shape::List | Shape::Arguments | Shape::Function
            );
        node.is_statement()
            || node.is_clause()
            || ((node.is_logical() || is_value) && node.is_code())
    };
    let sites: Vec<Node> = source
        .root()
        .descendants()
        .filter(is_site)
        .filter(|site| !left_out.contains(&Owner::Line(site.line())))
        .collect();
    // By range, and whether it holds statements: each edit's text for it.
    let mut used: BTreeMap<(usize, usize, bool), BTreeMap<usize, Edit>> = BTreeMap::new();
    for (index, edit) in edits
        .iter()
        .enumerate()
        .filter(|(index, _)| !left_out.contains(&Owner::Edit(*index)))
    {
        let home = |(range, _): (Range<usize>, &str)| {
            let site = sites
                .iter()
                .rev()
                .find(|site| site.start() <= range.start && range.end <= site.end());
            match site {
                _ if range.is_empty() => Some((range.start, range.end, true)),
                site => site.map(|site| (site.start(), site.end(), site.is_statement())),
            }
        };
        let homes: Option<Vec<_>> = edit.changes().map(home).collect();
        for (home, (range, text)) in homes.unwrap_or_default().into_iter().zip(edit.changes()) {
            let within = used.entry(home).or_default().entry(index).or_default();
            within
                .splices
                .extend(Edit::splice(range.start - home.0..range.end - home.0, text).splices);
        }
    }

    let prefix = prefix(source.syntax);
    let mut wraps = clause_wraps(source);
    let mut switches: BTreeMap<usize, Vec<_>> = BTreeMap::new();
    for (site, (&(start, end, holds_statements), changes)) in (FIRST_SITE..).zip(&used) {
        let (chosen, original) = (format!("{prefix}choice[{site}]"), &source.text[start..end]);
        let mut switch = if holds_statements {
            Wrap {
                middle: " }".into(),
                ..wrap(start..end, format!("{{ if ({chosen} == 0) {{ "), "}")
            }
        } else {
            Wrap {
                middle: ") :".into(),
                ..wrap(
                    start..end,
                    format!("({chosen} == 0 ? ("),
                    &format!("({original}))"),
                )
            }
        };
        for (choice, (&index, change)) in (1..).zip(changes) {
            let text = change.apply(original.as_bytes());
            let text = String::from_utf8_lossy(&text);
            switch.alternatives.push((
                index,
                if holds_statements {
                    format!("else if ({chosen} == {choice}) {{ {text} }}")
                } else {
                    format!("{chosen} == {choice} ? ({text}) :")
                },
            ));
            switches
                .entry(index)
                .or_default()
                .push(((site, choice), start..end));
        }
        wraps.push(switch);
    }
    if source.syntax == Syntax::Java {
        wraps.splice(..0, java_assurances(source));
    }
    Instrumented {
        switches,
        ..render(source, prelude, wraps, left_out)
    }
}

/// Java wants each path to return a value, and each variable to have one, and cannot see that they still do.
fn java_assurances(source: &Source) -> Vec<Wrap> {
    let mut wraps = Vec::new();
    for method in source.all(Shape::Function) {
        let returns_value =
            |it: &Node| it.enclosing(Shape::Function) == Some(method) && !it.children().is_empty();
        if let Some(body) = method.part(Part::Body)
            && body.all(Shape::Return).iter().any(returns_value)
        {
            wraps.push(wrap(
                body.range(),
                "{ if (true) ".into(),
                " throw new Error(); }",
            ));
        }
    }
    for variable in Variables::of(source).0 {
        if variable.is_local() && variable.value.is_none() && !variable.is_constant {
            let zero = match variable.element {
                _ if !variable.is_scalar() => " = null",
                Element::Bool => " = false",
                _ => " = 0",
            };
            wraps.push(wrap(variable.declarator.range(), String::new(), zero));
        }
    }
    wraps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_goes_to_the_smallest_site_and_is_blamed_for_its_own_line() {
        let source =
            Source::parse(Syntax::C, "int g; int f() { if (a < b || c) d(); }".into()).unwrap();
        let token = |text| {
            source
                .root()
                .descendants()
                .find(|node| node.text() == text)
                .unwrap()
        };
        let edits = [
            &Edit::replace(token("<"), "<="),
            &Edit::replace(token("g"), "h"),
        ];
        let schema = with_alternatives(&source, &edits, "", &BTreeSet::new());
        assert_eq!(
            schema.switches,
            [(0, vec![((FIRST_SITE, 1), token("a < b").range())])].into()
        );
        let line = 1 + schema
            .text
            .lines()
            .position(|line| line.contains("a <= b"))
            .unwrap();
        assert_eq!(
            [line, line + 1].map(|line| schema.owner(line)),
            [Some(Owner::Edit(0)), Some(Owner::Line(1))]
        );
    }
}
