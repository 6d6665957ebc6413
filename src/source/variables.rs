//! The variables that a source declares, with as much of their types as an edit needs.

use std::ops::Range;

use crate::{Node, Part, Shape, Source, Syntax};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    Number,
    Bool,
    Letter,
    Other,
}

#[derive(Clone)]
pub struct Variable<'a> {
    pub name: Node<'a>,
    /// As it is written; in Python, empty.
    pub type_name: &'a str,
    pub element: Element,
    /// How many indices lead to an element.
    pub rank: usize,
    pub is_constant: bool,
    pub value: Option<Node<'a>>,
    /// With its sizes and its value.
    pub declarator: Node<'a>,
    pub scope: Range<usize>,
}

impl Variable<'_> {
    pub fn is_scalar(&self) -> bool {
        self.rank == 0 && self.element != Element::Other
    }

    /// Declared by a statement of a function, and not by a loop's header.
    pub fn is_local(&self) -> bool {
        self.declarator.parent().is_some_and(|declaration| {
            declaration.is(Shape::Declaration) && declaration.is_in(Shape::Block)
        })
    }
}

pub struct Variables<'a>(pub Vec<Variable<'a>>);

/// What programs call to read their input.
const READERS: [&str; 10] = [
    "scanf", "cin", "input", "next", "read", "Int(", "int(", "nval", "stdin", "split",
];

pub fn reads_input(code: &str) -> bool {
    READERS.iter().any(|reader| code.contains(reader))
}

/// The names in a piece of code, without those of fields and those within quotes.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    let paths = code.split(|c: char| !c.is_alphanumeric() && !"_.'\"".contains(c));
    let names = paths.filter_map(|path| path.split('.').next());
    names.filter(|name| name.starts_with(|c: char| c.is_alphabetic() || c == '_'))
}

impl<'a> Variables<'a> {
    pub fn of(source: &'a Source) -> Self {
        if source.syntax == Syntax::Python {
            return Self(assigned(source));
        }
        let mut variables = Vec::new();
        for node in source.root().descendants() {
            if matches!(
                node.shape(),
                Shape::Declaration | Shape::Parameter | Shape::ForEach
            ) {
                for declarator in node
                    .tokens_and_children()
                    .filter(|child| child.plays(Part::Name))
                {
                    variables.extend(declared(node, declarator));
                }
            }
        }
        Self(variables)
    }

    /// The innermost of that name.
    pub fn find(&self, name: &str, at: usize) -> Option<&Variable<'a>> {
        let visible = self
            .visible(at)
            .filter(|variable| variable.name.text() == name);
        visible.min_by_key(|variable| variable.scope.len())
    }

    /// The one that a name stands for. A macro may use any that is declared after it.
    pub fn named_by(&self, name: Node) -> Option<&Variable<'a>> {
        let at = if name.is_in_macro() {
            name.source.root().end() - 1
        } else {
            name.start()
        };
        self.find(name.text(), at)
    }

    pub fn visible(&self, at: usize) -> impl Iterator<Item = &Variable<'a>> {
        self.0
            .iter()
            .filter(move |variable| variable.scope.contains(&at))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|variable| variable.name.text() == name)
    }

    /// In their order.
    pub fn parameters(&self, function: Node) -> Vec<Node<'a>> {
        let names = self.0.iter().map(|variable| variable.name);
        let list = |name: &Node<'a>| {
            name.enclosing(Shape::Parameter)?
                .enclosing(Shape::Function)
                .map(|own| own.id)
        };
        let body_start = function.part(Part::Body).map_or(0, Node::start);
        names
            .filter(|name| list(name) == Some(function.id) && name.start() < body_start)
            .collect()
    }
}

fn declared<'a>(declaration: Node<'a>, declarator: Node<'a>) -> Option<Variable<'a>> {
    let type_name = declaration.part(Part::Type)?.text();
    let mut rank = type_name.matches('[').count() + type_name.matches("vector").count();
    let mut name = declarator;
    while !matches!(name.shape(), Shape::Name | Shape::Label) {
        // Within a function, `vector<int> row(n);` looks like a signature too.
        if name.is(Shape::Signature) && !declaration.is_in(Shape::Block) {
            return None;
        }
        rank += usize::from(name.is(Shape::Dimension));
        name = name.part(Part::Name).or(name.children().first().copied())?;
    }
    let value = declarator.part(Part::Value);
    if declaration.source.syntax == Syntax::Java {
        rank += declarator.source.text[name.end()..value.map_or(declarator.end(), Node::start)]
            .matches('[')
            .count();
    }

    let has = |wanted: &[&str]| {
        type_name
            .split(|c: char| !c.is_alphanumeric())
            .any(|word| wanted.contains(&word))
    };
    let element = if type_name.contains('<') && (!has(&["vector"]) || has(&["pair"])) {
        Element::Other
    } else if has(&["bool", "boolean"]) {
        Element::Bool
    } else if has(&["char", "string"]) {
        rank += usize::from(has(&["string"]));
        Element::Letter
    } else if has(&["int", "long", "short", "unsigned", "ll", "LL"]) {
        Element::Number
    } else {
        Element::Other
    };

    let holder = declaration.parent()?;
    let scope = match declaration.shape() {
        Shape::Parameter => declaration
            .ancestors()
            .find(|node| {
                matches!(
                    node.shape(),
                    Shape::Function | Shape::Declaration | Shape::Class
                )
            })?
            .range(),
        Shape::ForEach => declaration.range(),
        _ if holder.is_in(Shape::Class) => holder.range(),
        // `using namespace` may make a global known anywhere.
        _ if declaration.enclosing(Shape::Block).is_none() => name.start()..name.source.text.len(),
        _ => name.start()..holder.end(),
    };
    let before = &name.source.text[declaration.start()..name.start()];
    let is_constant = words(before).any(|word| ["const", "constexpr", "final"].contains(&word));
    Some(Variable {
        name,
        type_name,
        element,
        rank,
        is_constant,
        value,
        declarator,
        scope,
    })
}

/// Python declares nothing, so a variable's rank is that of its deepest use.
fn assigned(source: &Source) -> Vec<Variable<'_>> {
    let uses: Vec<_> = source
        .all(Shape::Index)
        .into_iter()
        .map(Node::array_and_indices)
        .collect();
    let mut variables: Vec<Variable> = Vec::new();
    for node in source.root().descendants() {
        let names = match node.shape() {
            Shape::Assignment | Shape::ForEach | Shape::Generator => node
                .part(Part::Left)
                .or(node.part(Part::Name))
                .map(Node::members)
                .unwrap_or_default(),
            Shape::Parameter => node
                .children()
                .iter()
                .filter_map(|each| each.all(Shape::Name).first().copied())
                .collect(),
            _ => continue,
        };
        let value = node
            .part(Part::Value)
            .filter(|_| names.len() == 1 && node.operator() == "=");
        for name in names.into_iter().filter(|name| name.is(Shape::Name)) {
            let scope = python_scope(name, node);
            if variables
                .iter()
                .any(|known| known.name.text() == name.text() && known.scope == scope)
            {
                continue;
            }
            let own_uses = uses.iter().filter(|(array, _)| array.text() == name.text());
            let is_collection = |value: Node| {
                value.text().starts_with(['[', '{'])
                    || ["set", "dict", "list", "deque"].contains(&value.name())
            };
            let element = match value {
                Some(value) if value.is(Shape::Bool) => Element::Bool,
                Some(value)
                    if matches!(value.shape(), Shape::Text | Shape::List)
                        || is_collection(value) =>
                {
                    Element::Other
                }
                _ => Element::Number,
            };
            let rank = own_uses
                .map(|(_, indices)| indices.len())
                .max()
                .unwrap_or(0);
            variables.push(Variable {
                name,
                type_name: "",
                element,
                rank,
                is_constant: false,
                value,
                declarator: node,
                scope,
            });
        }
    }
    variables
}

fn python_scope(name: Node, binding: Node) -> Range<usize> {
    if binding.is(Shape::Generator) {
        return binding.parent().unwrap_or(binding).range();
    }
    for function in name.ancestors().filter(|node| node.is(Shape::Function)) {
        let statements = function
            .part(Part::Body)
            .map(Node::children)
            .unwrap_or_default();
        let is_shared = |statement: &Node| {
            statement.is(Shape::Global) && words(statement.text()).any(|word| word == name.text())
        };
        match statements.into_iter().find(is_shared) {
            Some(statement) if statement.operator() == "global" => break,
            Some(_) => {}
            None => return function.start()..name.source.line_end(function.end()) + 1,
        }
    }
    0..name.source.text.len() + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variable_has_an_element_and_a_rank() {
        use Element::{Bool, Letter, Number, Other};
        for (syntax, text, expected) in [
            (Syntax::C, "char v[8][9];", (Letter, 2)),
            (Syntax::C, "void f(int *v) {}", (Number, 1)),
            (
                Syntax::Cpp,
                "int main() { vector<string> v(n); }",
                (Letter, 2),
            ),
            (Syntax::Cpp, "Point v;", (Other, 0)),
            (
                Syntax::Java,
                "class A { boolean[] v[] = new boolean[2][2]; }",
                (Bool, 2),
            ),
            (Syntax::Python, "v = set()\n", (Other, 0)),
        ] {
            let source = Source::parse(syntax, text.into()).unwrap();
            let variables = Variables::of(&source).0;
            let found: Vec<_> = variables
                .iter()
                .map(|it| (it.name.text(), (it.element, it.rank)))
                .collect();
            assert_eq!(found, [("v", expected)], "{text}");
        }
    }
}
