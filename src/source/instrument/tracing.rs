//! A source that tells a harness what it does.

use std::collections::BTreeSet;

use super::{Instrumented, Owner, Wrap, clause_wraps, prefix, render, wrap};
use crate::{Node, Part, Shape, Source, Syntax, Variables};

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
}
