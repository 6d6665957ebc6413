//! What is left of a source without its own names, its comments and its layout.

use std::collections::{HashMap, HashSet};

use crate::{Node, Shape, Source, Variables};

impl Source {
    /// Equal for two sources that differ in nothing else. A name from the library is kept as it is.
    pub fn skeleton(&self) -> String {
        let variables = Variables::of(self).0;
        let mut own: HashSet<&str> = variables
            .iter()
            .map(|variable| variable.name.text())
            .collect();
        for node in self.root().descendants() {
            if matches!(node.shape(), Shape::Function | Shape::Class) {
                own.insert(node.name());
            }
        }
        let mut skeleton = String::new();
        write(self.root(), &own, &mut HashMap::new(), &mut skeleton);
        skeleton
    }
}

/// An own name becomes the number of its first appearance.
fn write<'a>(
    node: Node<'a>,
    own: &HashSet<&str>,
    numbers: &mut HashMap<&'a str, usize>,
    skeleton: &mut String,
) {
    if node.tokens_and_children().next().is_some() {
        *skeleton += "(";
        for part in node.tokens_and_children() {
            write(part, own, numbers, skeleton);
        }
        *skeleton += ")";
    } else if matches!(node.shape(), Shape::Name | Shape::Label)
        && (own.contains(node.text()) || node.source.is_macro(node.text()))
    {
        let next = numbers.len();
        *skeleton += &format!("#{} ", numbers.entry(node.text()).or_insert(next));
    } else {
        *skeleton += &format!("{:?} ", node.text().trim());
    }
}
