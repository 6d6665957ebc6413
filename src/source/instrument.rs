//! Rewrites a source so that it tells a harness what it does, or so that one build holds many edits.
//!
//! Both work by wrapping nodes in calls. The harnesses that define those calls are not here.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Edit, Element, Node, Part, Shape, Source, Syntax, Variables};

/// An index into the harness's table of choices, and the value to put there.
pub type Setting = (usize, usize);
/// The harness keeps the entries before this for itself.
const FIRST_SITE: usize = 2;

/// What to leave out if a line does not compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// By its index.
    Edit(usize),
    /// All that is wrapped round nodes on this line of the source.
    Line(usize),
}

#[derive(Default)]
pub struct Instrumented {
    pub text: String,
    /// By the line of the text at which each takes over.
    owners: BTreeMap<usize, Owner>,
    lines: usize,
    /// By the index of each edit that it holds: what switches it on, and the code that it then replaces.
    pub switches: BTreeMap<usize, Vec<(Setting, Range<usize>)>>,
}

impl Instrumented {
    pub fn owner(&self, line: usize) -> Option<Owner> {
        self.owners
            .range(..=line)
            .next_back()
            .map(|(_, &owner)| owner)
    }

    fn write(&mut self, text: &str, owner: Owner) {
        self.owners.insert(self.lines + 1, owner);
        self.lines += memchr::memchr_iter(b'\n', text.as_bytes()).count();
        self.text += text;
    }
}

#[derive(Default)]
struct Wrap {
    range: Range<usize>,
    opening: String,
    /// Whether the text in the range is left out.
    replaces: bool,
    middle: String,
    /// Each on lines of its own, with its edit's index.
    alternatives: Vec<(usize, String)>,
    closing: String,
}

fn wrap(range: Range<usize>, opening: String, closing: &str) -> Wrap {
    Wrap {
        range,
        opening,
        closing: closing.into(),
        ..Wrap::default()
    }
}

/// How the harness's names begin.
fn prefix(syntax: Syntax) -> &'static str {
    if syntax == Syntax::Java {
        "tempter.Harness."
    } else {
        "tempter_"
    }
}

fn clause_wraps(source: &Source) -> Vec<Wrap> {
    let (prefix, not_not) = (
        prefix(source.syntax),
        if source.syntax.is_c() { "!!" } else { "" },
    );
    let clauses = source.root().descendants().filter(|node| node.is_clause());
    clauses
        .map(|node| {
            wrap(
                node.range(),
                format!("{prefix}test({}, {not_not}(", node.id),
                "))",
            )
        })
        .collect()
}

/// Reports each call, turn of a loop, statement, clause and value, by the number of its node.
pub fn traced(source: &Source, prelude: &str, left_out: &BTreeSet<Owner>) -> Instrumented {
    let (syntax, variables) = (source.syntax, Variables::of(source));
    let prefix = prefix(syntax);
    let call = |name: &str, node: Node| format!("{prefix}{name}({});", node.id);
    let see = |node: Node, as_node: Node| {
        wrap(node.range(), format!("{prefix}see({}, (", as_node.id), "))")
    };
    let mut wraps = clause_wraps(source);
    for node in source.root().descendants() {
        let body = node
            .part(Part::Body)
            .filter(|body| body.is_code() && !body.is_in_macro());
        if let Some(body) = body.filter(|_| node.is(Shape::Function)) {
            let mut entry = call("enter", node);
            if syntax.is_c() {
                entry = format!(
                    "signed tempter_frame __attribute__((cleanup(tempter_leave))) = {entry}"
                );
            }
            for parameter in variables.parameters(node) {
                entry += &format!(" {prefix}see({}, {});", parameter.id, parameter.text());
            }
            match syntax {
                // A constructor has to begin with its call of another.
                Syntax::Java
                    if !body.is(Shape::Block)
                        || (node.part(Part::Type).is_none() && node.part(Part::Name).is_some()) => {
                }
                Syntax::Java => wraps.push(wrap(
                    body.range(),
                    format!("{{ {entry} try "),
                    &format!(" finally {{ {prefix}leave(); }} }}"),
                )),
                _ => wraps.push(run_first(body, &entry)),
            }
        } else if let Some(body) = body.filter(|_| node.is_loop()) {
            wraps.insert(0, run_first(body, &call("turn", node)));
        } else if !node.is(Shape::If) && node.is_statement() {
            wraps.push(run_first(node, &call("step", node)));
        } else if is_read(node, &variables) {
            wraps.push(see(node, node));
        } else if node.is(Shape::Assignment) && node.operator() == "=" && node.is_code() {
            // A value that is stored and never read may be the one that was forgotten.
            let [targets, values] = [Part::Left, Part::Value]
                .map(|part| node.part(part).map(Node::members).unwrap_or_default());
            for (&target, &value) in targets
                .iter()
                .zip(&values)
                .filter(|_| targets.len() == values.len())
            {
                if matches!(target.shape(), Shape::Name | Shape::Member)
                    && matches!(value.shape(), Shape::Name | Shape::Binary)
                {
                    wraps.push(see(value, target));
                }
            }
        }
    }
    render(source, prelude, wraps, left_out)
}

/// Runs `code` before a statement or a block.
fn run_first(node: Node, code: &str) -> Wrap {
    if node.source.syntax != Syntax::Python {
        return wrap(node.range(), format!("{{ {code} "), " }");
    }
    let first = node
        .children()
        .first()
        .copied()
        .filter(|_| node.is(Shape::Block))
        .unwrap_or(node);
    let separator = if first.begins_line() {
        format!("\n{}", first.indentation())
    } else {
        " ".into()
    };
    wrap(
        first.start()..first.start(),
        format!("{code}{separator}"),
        "",
    )
}

/// Whether it is a variable, an element, a field or a size, in a place that only takes its value.
fn is_read(node: Node, variables: &Variables) -> bool {
    let is_python = node.source.syntax == Syntax::Python;
    let is_value = match node.shape() {
        Shape::Name => variables
            .named_by(node)
            .is_some_and(|variable| is_python || variable.rank == 0),
        Shape::Index | Shape::Member => true,
        Shape::Call => {
            node.name() == "len"
                || (node.arguments().is_empty()
                    && node.text().contains('.')
                    && !node.name().starts_with("next"))
        }
        _ => false,
    };
    let outer = node.wrapped();
    let Some(parent) = outer.parent().filter(|_| is_value) else {
        return false;
    };
    let is_only_read = match parent.shape() {
        // `cin >> n` stores.
        Shape::Binary => !(parent.operator() == ">>" && outer.plays(Part::Value)),
        Shape::Unary | Shape::Return | Shape::Ternary => true,
        Shape::Index => is_python || parent.start() != outer.start(),
        Shape::List => {
            std::iter::once(parent)
                .chain(parent.ancestors().take_while(|it| it.is(Shape::List)))
                .all(|list| !list.plays(Part::Left))
                && !parent.plays(Part::Name)
        }
        Shape::Arguments => parent
            .parent()
            .is_some_and(|call| !node.source.is_macro(call.name())),
        Shape::ForEach | Shape::Generator => false,
        _ => outer.plays(Part::Condition) || outer.plays(Part::Value),
    };
    is_only_read
        && node.is_code()
        && !(node.is_in_macro() && node.is(Shape::Name) && !node.wrapped().is_in(Shape::Binary))
}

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

/// Of two wraps with one range, the earlier goes outside.
fn render(
    source: &Source,
    prelude: &str,
    mut wraps: Vec<Wrap>,
    left_out: &BTreeSet<Owner>,
) -> Instrumented {
    if !left_out.is_empty() {
        wraps.retain(|wrap| {
            !left_out.contains(&Owner::Line(source.line_at(wrap.range.start)))
                || !wrap.alternatives.is_empty()
        });
    }
    // After the includes, since a precompiled header has to come first.
    let has_code = |item: &Node| !item.is_in_macro() && !item.all(Shape::Block).is_empty();
    if let Some(first) = source
        .root()
        .children()
        .into_iter()
        .find(has_code)
        .filter(|_| source.syntax.is_c())
    {
        wraps.insert(
            0,
            wrap(first.start()..first.start(), format!("\n{prelude}"), ""),
        );
    }
    wraps.sort_by_key(|wrap| {
        (
            wrap.range.start,
            !wrap.range.is_empty(),
            Reverse(wrap.range.end),
        )
    });
    let mut written = Instrumented::default();
    let start = source.text.len() - source.text.trim_start_matches('\u{feff}').len();
    write_range(source, start..source.text.len(), &wraps, &mut written);
    written
}

/// The wraps are those within the range, in order.
fn write_range(
    source: &Source,
    range: Range<usize>,
    mut wraps: &[Wrap],
    written: &mut Instrumented,
) {
    let copy = |written: &mut Instrumented, range: Range<usize>| {
        let text = source.text.get(range.clone()).unwrap_or_default();
        for (line, text) in (source.line_at(range.start)..).zip(text.split_inclusive('\n')) {
            written.write(text, Owner::Line(line));
        }
    };
    // Within a macro, too, this breaks a line.
    let line_break = if source.syntax.is_c() { " \\\n" } else { "\n" };
    let mut at = range.start;
    while let [wrap, rest @ ..] = wraps {
        let (within, after) = rest.split_at(
            rest.iter()
                .take_while(|inner| inner.range.start < wrap.range.end)
                .count(),
        );
        let owner = Owner::Line(source.line_at(wrap.range.start));
        copy(written, at..wrap.range.start);
        written.write(&wrap.opening, owner);
        if !wrap.replaces {
            write_range(source, wrap.range.clone(), within, written);
        }
        if !wrap.alternatives.is_empty() {
            written.write(&format!("{}{line_break}", wrap.middle), owner);
        }
        for (index, text) in &wrap.alternatives {
            written.write(&format!("{text}{line_break}"), Owner::Edit(*index));
        }
        written.write(&wrap.closing, owner);
        (at, wraps) = (wrap.range.end, after);
    }
    copy(written, at..range.end);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without_numbers(text: &str) -> String {
        text.replace(|c: char| c.is_ascii_digit(), "")
            .replace("tempter_", "")
    }

    #[test]
    fn a_traced_source_reports_what_it_reads_and_not_what_it_stores_in() {
        let source = Source::parse(
            Syntax::Python,
            "def f(r):\n    if r < n: g[r] = True\nn = g = None\n".into(),
        )
        .unwrap();
        assert_eq!(
            without_numbers(&traced(&source, "", &BTreeSet::new()).text),
            "def f(r):\n    enter(); see(, r);\n    if test(, (see(, (r)) < see(, (n)))): step(); see(, (g))[see(, (r))] = True\nstep();\nn = g = None\n"
        );
    }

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
