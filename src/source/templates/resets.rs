//! Clearing what one case leaves for the next.

use crate::source::edit::EditKind::Reset;
use crate::source::edit::Editor;
use crate::source::gap::Gap;
use crate::source::tree::{Node, Shape, Syntax};
use crate::source::variables::{Element, Variable};

impl Editor<'_> {
    /// In the loop over the cases, for each variable that outlives it.
    pub(super) fn add_resets(&mut self) {
        let is_outermost = |node: &Node| {
            node.enclosing(Shape::Loop).is_none()
                && node.enclosing(Shape::Function).is_none_or(|function| {
                    !function
                        .all(Shape::Call)
                        .iter()
                        .any(|call| call.name() == function.name())
                })
        };
        let mut bodies: Vec<Node> = self
            .source
            .all(Shape::Loop)
            .into_iter()
            .filter(is_outermost)
            .filter_map(|each| each.field("body"))
            .collect();
        bodies.sort_by_key(|body| std::cmp::Reverse(body.range().len()));
        let Some(&body) = bodies
            .iter()
            .find(|body| {
                body.is(Shape::Block)
                    && body
                        .all(Shape::Text)
                        .iter()
                        .any(|text| text.text().contains("YES"))
            })
            .or(bodies.first())
        else {
            return;
        };
        let outer = self
            .variables
            .visible(body.start())
            .filter(|variable| !variable.is_constant && !body.holds(variable.name));
        let resets: Vec<String> = outer.flat_map(|variable| self.resets(variable)).collect();
        // The first statements may be the ones that read the header.
        for gap in Gap::of_block(self.source, body).iter().take(6) {
            for reset in &resets {
                self.insert(Reset, if gap.index == 1 { 11 } else { 12 }, gap, reset);
            }
        }
    }

    fn resets(&self, variable: &Variable) -> Vec<String> {
        let syntax = self.source.syntax;
        let name = variable.name.text();
        let has_memset = ["string.h", "cstring", "bits/", "memset"]
            .iter()
            .any(|sign| self.source.text.contains(sign));
        let zero = match variable.element {
            Element::Truth if syntax != Syntax::Python => "false",
            _ => "0",
        };
        match (syntax, variable.rank, variable.value) {
            (Syntax::Python, _, Some(value))
                if !value.text().contains('\n') && !value.text().contains("std") =>
            {
                vec![
                    format!("{name} = {}", value.text()),
                    format!("{name}.clear()"),
                ]
            }
            (Syntax::Python, ..) => Vec::new(),
            _ if variable.is_scalar() => vec![format!("{name} = {zero};")],
            (_, 0, _) if variable.type_name.contains('<') => vec![format!("{name}.clear();")],
            (Syntax::Java, 2, Some(value)) => vec![format!("{name} = {};", value.text())],
            (Syntax::C | Syntax::Cpp, 1.., None)
                if has_memset && variable.declarator.text().contains('[') =>
            {
                vec![format!("memset({name}, 0, sizeof({name}));")]
            }
            (Syntax::C | Syntax::Cpp, 2, None) => {
                let sizes = variable
                    .declarator
                    .text()
                    .split(['[', ']'])
                    .collect::<Vec<_>>();
                let [_, rows, _, cols, _] = sizes[..] else {
                    return Vec::new();
                };
                vec![format!(
                    "for (int row = 0; row < {rows}; row++)\n\tfor (int col = 0; col < {cols}; col++) {name}[row][col] = {zero};"
                )]
            }
            _ => Vec::new(),
        }
    }
}
