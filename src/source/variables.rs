//! The variables that a source declares, with as much of their types as an edit needs.

use std::ops::Range;

use super::tree::{Node, Shape, Source, Syntax};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Element {
    Number,
    Truth,
    Letter,
    Other,
}

#[derive(Clone)]
pub(super) struct Variable<'a> {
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

    pub fn can_stand_for(&self, other: &Self) -> bool {
        let is_same_type = self.element != Element::Other || self.type_name == other.type_name;
        self.rank == other.rank && self.element == other.element && is_same_type
    }

    /// Declared by a statement of a function, and not by a loop's header.
    pub fn is_local(&self) -> bool {
        let holder = self.declarator.parent().and_then(Node::parent);
        holder.is_some_and(|holder| holder.is(Shape::Block))
    }
}

pub(super) struct Variables<'a>(pub Vec<Variable<'a>>);

impl<'a> Variables<'a> {
    pub fn of(source: &'a Source) -> Self {
        if source.syntax == Syntax::Python {
            return Self(assigned(source));
        }
        let mut variables = Vec::new();
        for node in source.root().descendants() {
            let declarators = match node.kind() {
                "formal_parameter" | "enhanced_for_statement" => vec![node],
                "parameter_declaration" | "for_range_loop" => node.fields("declarator"),
                _ if node.is(Shape::Declaration) => node.fields("declarator"),
                _ => continue,
            };
            variables.extend(
                declarators
                    .into_iter()
                    .filter_map(|each| declared(node, each)),
            );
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

    pub fn visible(&self, at: usize) -> impl Iterator<Item = &Variable<'a>> {
        self.0
            .iter()
            .filter(move |variable| variable.scope.contains(&at))
    }

    /// Whether each variable that the text names is in scope. A name that was never seen to be
    /// declared is taken for the library's or a macro's.
    pub fn allow(&self, text: &str, at: usize) -> bool {
        let is_in_name = |c: char| c.is_alphanumeric() || "_.'\"".contains(c);
        text.split(|c| !is_in_name(c)).all(|path| {
            let name = path.split('.').next().unwrap_or(path);
            self.find(name, at).is_some()
                || self.0.iter().all(|variable| variable.name.text() != name)
        })
    }
}

fn declared<'a>(declaration: Node<'a>, declarator: Node<'a>) -> Option<Variable<'a>> {
    let type_name = declaration.field("type")?.text();
    let mut rank = type_name.matches('[').count() + type_name.matches("vector").count();
    rank += declarator
        .field("dimensions")
        .map_or(0, |dimensions| dimensions.text().matches('[').count());
    let mut name = declarator;
    while !matches!(name.kind(), "identifier" | "field_identifier") {
        match name.kind() {
            "function_declarator" => return None,
            "array_declarator" | "pointer_declarator" => rank += 1,
            _ => {}
        }
        let inner = name.field("declarator").or(name.field("name"));
        name = inner.or(name.children().first().copied())?;
    }

    let words: Vec<&str> = type_name.split(|c: char| !c.is_alphanumeric()).collect();
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    let element = if type_name.contains('<') && !has(&["vector"]) {
        Element::Other
    } else if has(&["bool", "boolean"]) {
        Element::Truth
    } else if has(&["char"]) {
        Element::Letter
    } else if has(&["int", "long", "short", "unsigned", "ll", "LL"]) {
        Element::Number
    } else if has(&["string"]) {
        rank += 1;
        Element::Letter
    } else {
        Element::Other
    };

    let holder = declaration.parent()?;
    let scope = match declaration.kind() {
        "parameter_declaration" | "formal_parameter" => {
            let function = declaration.ancestors().find(|node| {
                node.is(Shape::Function)
                    || node.is(Shape::Declaration)
                    || node.kind().contains("lambda_exp")
                    || node.kind().starts_with("constructor")
            });
            function?.range()
        }
        "enhanced_for_statement" | "for_range_loop" => declaration.range(),
        "field_declaration" => holder.range(),
        _ => name.start()..holder.end(),
    };
    let before = &declaration.text()[..name.start() - declaration.start()];
    Some(Variable {
        name,
        type_name,
        element,
        rank,
        is_constant: before.contains("const") || before.contains("final "),
        value: declarator
            .field("value")
            .filter(|_| declarator != declaration),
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
        let (names, value) = match node.kind() {
            "assignment" | "for_statement" | "for_in_clause" | "named_expression" => {
                let target = node.field("left").or(node.field("name"));
                (
                    target.map(Node::parts).unwrap_or_default(),
                    node.field("right"),
                )
            }
            "parameters" => (
                node.children()
                    .into_iter()
                    .flat_map(|each| each.all(Shape::Name).first().copied())
                    .collect(),
                None,
            ),
            _ => continue,
        };
        let value = value.filter(|_| names.len() == 1 && node.kind() == "assignment");
        for name in names.into_iter().filter(|name| name.is(Shape::Name)) {
            let scope = python_scope(source, name, node);
            if variables
                .iter()
                .any(|known| known.name.text() == name.text() && known.scope == scope)
            {
                continue;
            }
            let own_uses = uses.iter().filter(|(array, _)| array.text() == name.text());
            let element = match value.map(|value| (value.shape(), value.kind())) {
                Some((Shape::Truth, _)) => Element::Truth,
                Some(
                    (Shape::Text, _)
                    | (_, "list" | "tuple" | "list_comprehension" | "set" | "dictionary"),
                ) => Element::Other,
                _ => Element::Number,
            };
            variables.push(Variable {
                name,
                type_name: "",
                element,
                rank: own_uses
                    .map(|(_, indices)| indices.len())
                    .max()
                    .unwrap_or(0),
                is_constant: false,
                value,
                declarator: node,
                scope,
            });
        }
    }
    variables
}

fn python_scope(source: &Source, name: Node, binding: Node) -> Range<usize> {
    if binding.kind() == "for_in_clause" {
        return binding.parent().unwrap_or(binding).range();
    }
    for function in name.ancestors().filter(|node| node.is(Shape::Function)) {
        let statements = function
            .field("body")
            .map(Node::children)
            .unwrap_or_default();
        let is_shared = |statement: &Node| {
            matches!(statement.kind(), "global_statement" | "nonlocal_statement")
                && statement
                    .children()
                    .iter()
                    .any(|shared| shared.text() == name.text())
        };
        match statements.into_iter().find(is_shared) {
            Some(statement) if statement.kind() == "global_statement" => break,
            Some(_) => {}
            None => return function.start()..function.end() + 1,
        }
    }
    0..source.text.len() + 1
}
