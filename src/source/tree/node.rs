//! What can be asked of one node.

use std::ops::Range;

use super::{NodeData, Source};
use crate::{Part, Shape, Syntax};

const COMPARISONS: [&str; 8] = ["==", "!=", "<", "<=", ">", ">=", "in", "not in"];
const CONNECTIVES: [&str; 6] = ["&&", "||", "!", "and", "or", "not"];

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub source: &'a Source,
    /// Its place among the source's nodes.
    pub id: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<'a> Node<'a> {
    fn data(self) -> &'a NodeData {
        &self.source.nodes[self.id]
    }

    pub fn shape(self) -> Shape {
        self.data().shape
    }

    pub fn is(self, shape: Shape) -> bool {
        self.shape() == shape
    }

    /// Whether it is that part of its parent.
    pub fn plays(self, part: Part) -> bool {
        self.data().part == part
    }

    pub fn is_broken(self) -> bool {
        self.data().is_broken
    }

    pub fn range(self) -> Range<usize> {
        self.data().range.clone()
    }

    pub fn start(self) -> usize {
        self.data().range.start
    }

    pub fn end(self) -> usize {
        self.data().range.end
    }

    pub fn line(self) -> usize {
        self.source.line_at(self.start())
    }

    pub fn text(self) -> &'a str {
        self.source.text.get(self.range()).unwrap_or_default()
    }

    /// The text without its blanks, to compare by.
    pub fn compact(self) -> String {
        self.text().split_whitespace().collect()
    }

    pub fn holds(self, other: Self) -> bool {
        (self.id..self.data().end).contains(&other.id)
    }

    /// The blanks that begin its first line.
    pub fn indentation(self) -> &'a str {
        let line = &self.source.text[self.source.line_start(self.start())..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// Its own lines, or a copy of them, without that indentation.
    pub fn dedented(self, code: &str) -> String {
        let lines = code
            .lines()
            .map(|line| line.strip_prefix(self.indentation()).unwrap_or(line));
        lines.collect::<Vec<_>>().join("\n")
    }

    pub fn begins_line(self) -> bool {
        self.source.line_start(self.start()) + self.indentation().len() == self.start()
    }

    pub fn parent(self) -> Option<Self> {
        Some(Self {
            id: self.data().parent?,
            ..self
        })
    }

    pub fn is_in(self, shape: Shape) -> bool {
        self.parent().is_some_and(|parent| parent.is(shape))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    pub fn enclosing(self, shape: Shape) -> Option<Self> {
        self.ancestors().find(|node| node.is(shape))
    }

    pub fn is_loop(self) -> bool {
        matches!(self.shape(), Shape::While | Shape::For | Shape::ForEach)
    }

    /// Within its own function.
    pub fn enclosing_loop(self) -> Option<Self> {
        self.ancestors()
            .take_while(|node| !node.is(Shape::Function))
            .find(|node| node.is_loop())
    }

    pub fn tokens_and_children(self) -> impl Iterator<Item = Self> {
        self.data()
            .children
            .iter()
            .map(move |&id| Self { id, ..self })
    }

    pub fn children(self) -> Vec<Self> {
        self.tokens_and_children()
            .filter(|node| !node.is(Shape::Token))
            .collect()
    }

    pub fn last_child(self) -> Option<Self> {
        self.children().pop()
    }

    /// Its parent's children, itself among them.
    pub fn siblings(self) -> impl DoubleEndedIterator<Item = Self> {
        self.parent().into_iter().flat_map(Self::children)
    }

    pub fn earlier_siblings(self) -> impl DoubleEndedIterator<Item = Self> {
        self.siblings().filter(move |sibling| sibling.id < self.id)
    }

    pub fn later_siblings(self) -> impl Iterator<Item = Self> {
        self.siblings().filter(move |sibling| sibling.id > self.id)
    }

    pub fn part(self, part: Part) -> Option<Self> {
        self.tokens_and_children().find(|node| node.plays(part))
    }

    /// Itself and all below it, in the order of the text.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.id..self.data().end).map(move |id| Self { id, ..self })
    }

    pub fn all(self, shape: Shape) -> Vec<Self> {
        self.descendants().filter(|node| node.is(shape)).collect()
    }

    /// Python's `a < b < c` has two.
    pub fn operators(self) -> Vec<Self> {
        self.tokens_and_children()
            .filter(|node| node.is(Shape::Token))
            .collect()
    }

    pub fn operator(self) -> &'a str {
        self.tokens_and_children()
            .find(|node| node.is(Shape::Token))
            .map_or("", Self::text)
    }

    /// Without the parentheses round it.
    pub fn bare(self) -> Self {
        match self.children()[..] {
            [inner] if self.is(Shape::Parens) => inner.bare(),
            _ => self,
        }
    }

    /// With them.
    pub fn wrapped(self) -> Self {
        let parens = self.parent().filter(|parent| parent.is(Shape::Parens));
        parens.map_or(self, Self::wrapped)
    }

    pub fn condition(self) -> Option<Self> {
        self.part(Part::Condition).map(Self::bare)
    }

    /// Of a call or a function, without any class or object. A lambda has that of its variable.
    pub fn name(self) -> &'a str {
        let is_lambda = self.is(Shape::Function) && self.plays(Part::Value);
        let mut node = self.parent().filter(|_| is_lambda).unwrap_or(self);
        while let Some(inner) = node.part(Part::Name).or(node.part(Part::Left)) {
            node = inner;
        }
        node.text()
    }

    /// Whether it holds a call by that function's name.
    pub fn calls(self, function: Self) -> bool {
        let calls = self.all(Shape::Call);
        calls.iter().any(|call| call.name() == function.name())
    }

    pub fn arguments(self) -> Vec<Self> {
        self.part(Part::Arguments)
            .map(Self::children)
            .unwrap_or_default()
    }

    /// For `a[x][y]`, that is `a` and then `x` and `y`. For anything else, itself alone.
    pub fn array_and_indices(self) -> (Self, Vec<Self>) {
        let (mut array, mut indices) = (self, Vec::new());
        while array.is(Shape::Index)
            && let [inner, own @ ..] = &array.children()[..]
        {
            indices.splice(..0, own.iter().map(|index| index.bare()));
            array = *inner;
        }
        (array, indices)
    }

    /// The members of a tuple, or else itself.
    pub fn members(self) -> Vec<Self> {
        if self.is(Shape::List) {
            self.children()
        } else {
            vec![self]
        }
    }

    /// A `break`, a `continue` or a `return`.
    pub fn is_jump(self) -> bool {
        matches!(self.shape(), Shape::Break | Shape::Continue | Shape::Return)
    }

    pub fn is_literal(self) -> bool {
        matches!(self.shape(), Shape::Number | Shape::Bool | Shape::Text)
    }

    pub fn is_comparison(self) -> bool {
        self.is(Shape::Binary) && COMPARISONS.contains(&self.operator())
    }

    pub fn is_logical(self) -> bool {
        matches!(self.shape(), Shape::Binary | Shape::Unary)
            && CONNECTIVES.contains(&self.operator())
    }

    /// A smallest part of a condition, such as each side of `a < n && !seen`.
    pub fn is_clause(self) -> bool {
        if matches!(
            self.shape(),
            Shape::Parens | Shape::Token | Shape::Declaration
        ) || self.is_logical()
            || self.is_literal()
        {
            return false;
        }
        let outer = self.wrapped();
        let is_tested = (outer.plays(Part::Condition) && !outer.is_in(Shape::Switch))
            || outer.parent().is_some_and(Self::is_logical);
        (self.is_comparison() || (is_tested && outer.bare() == self)) && self.is_code()
    }

    /// One that declares nothing, and stands where any other could.
    pub fn is_statement(self) -> bool {
        use Shape::{Block, Break, Case, Continue, Else, If, Return, Simple, Throw};
        let is_branch = self.source.syntax != Syntax::Python
            && (self.is_in(Else)
                || self.is_in(Case)
                || [Part::Then, Part::Else, Part::Body]
                    .iter()
                    .any(|&part| self.plays(part)));
        (self.is_loop()
            || matches!(
                self.shape(),
                Simple | Return | Break | Continue | Throw | If
            ))
            && (self.is_in(Block) || is_branch)
            && !self.is_in_macro()
            && self.is_code()
    }

    /// The innermost statement or declaration that holds it.
    pub fn statement(self) -> Option<Self> {
        std::iter::once(self)
            .chain(self.ancestors())
            .find(|node| node.is_in(Shape::Block) || node.is_statement())
    }

    pub fn is_in_macro(self) -> bool {
        self.source.is_in_macro(self.start())
    }

    /// Whether it was parsed whole, and is worked out while the program runs.
    pub fn is_code(self) -> bool {
        let mut is_in_block = self.is_in_macro();
        for node in std::iter::once(self).chain(self.ancestors()) {
            let is_fixed = match node.shape() {
                Shape::Constant | Shape::Macro => true,
                Shape::Declaration => ["static", "constexpr"]
                    .iter()
                    .any(|word| node.text().starts_with(word)),
                Shape::Function => node.text().starts_with("constexpr"),
                _ if node.plays(Part::Condition) => node.parent().is_some_and(|parent| {
                    parent.operators().len() > 1 && parent.text().contains("if constexpr")
                        || parent.text().starts_with('#')
                }),
                _ => node.plays(Part::Size) || (node.is_in(Shape::Case) && node.plays(Part::Value)),
            };
            if is_fixed {
                return false;
            }
            is_in_block |= node.is(Shape::Block);
        }
        is_in_block && !self.is_broken()
    }
}
