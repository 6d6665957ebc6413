//! What is left of a source without its own names, its comments and its layout.

use std::collections::{HashMap, HashSet};

use super::tree::{Node, Shape, Source};
use super::variables::Variables;

impl Source {
    /// Equal for two sources that differ in nothing else. A name from the library is kept as it is.
    pub fn skeleton(&self) -> String {
        let mut own: HashSet<&str> = Variables::of(self)
            .0
            .iter()
            .map(|variable| variable.name.text())
            .collect();
        for node in self.root().descendants() {
            let defines = [
                "class_declaration",
                "class_definition",
                "struct_specifier",
                "class_specifier",
                "type_definition",
                "preproc_def",
                "preproc_function_def",
            ];
            if node.is(Shape::Function) || defines.contains(&node.kind()) {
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
    let parts = node.tokens_and_children();
    if node.is(Shape::Text) || parts.is_empty() {
        let next = numbers.len();
        if node.kind().ends_with("identifier") && own.contains(node.text()) {
            *skeleton += &format!("#{} ", numbers.entry(node.text()).or_insert(next));
        } else {
            *skeleton += &format!("{:?} ", node.text().trim());
        }
        return;
    }
    *skeleton += "(";
    for part in parts {
        write(part, own, numbers, skeleton);
    }
    *skeleton += ")";
}
