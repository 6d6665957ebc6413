//! A source as a tree of shapes.

use std::collections::HashMap;
use std::ops::Range;

use super::syntax::{self, Macro, Part, Shape, Syntax};

/// No solution to this problem is larger, and the work on a source grows faster than it does.
const MAX_BYTES: usize = 64 * 1024;
const MAX_DEPTH: usize = 200;
const MAX_NODES: usize = 30_000;

const COMPARISONS: [&str; 8] = ["==", "!=", "<", "<=", ">", ">=", "in", "not in"];
const CONNECTIVES: [&str; 6] = ["&&", "||", "!", "and", "or", "not"];

pub struct Source {
    pub syntax: Syntax,
    pub bytes: Vec<u8>,
    /// As long as `bytes`. In a legacy encoding, each byte outside ASCII is an underscore.
    pub text: String,
    macros: Vec<Macro>,
    /// In the order of the text, each before its children.
    nodes: Vec<NodeData>,
}

struct NodeData {
    shape: Shape,
    part: Part,
    range: Range<usize>,
    parent: Option<usize>,
    /// With tokens.
    children: Vec<usize>,
    /// The number after its last descendant's.
    end: usize,
    is_broken: bool,
}

impl Source {
    /// `None` past the limits on size. What cannot be parsed is only left unedited.
    pub fn parse(syntax: Syntax, bytes: Vec<u8>) -> Option<Self> {
        if bytes.len() > MAX_BYTES || bytes.contains(&0) {
            return None;
        }
        let masked = |&byte: &u8| {
            if byte.is_ascii() {
                char::from(byte)
            } else {
                '_'
            }
        };
        let text =
            String::from_utf8(bytes.clone()).unwrap_or_else(|_| bytes.iter().map(masked).collect());
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&syntax.grammar().0).ok()?;
        let mut plain = text.clone();
        if syntax == Syntax::Cpp {
            plain = syntax::with_comparisons_exposed(&text);
        }
        let (mut exposed, mut macros) = (plain.clone(), Vec::new());
        if syntax.is_c() {
            (exposed, macros) = syntax::with_macros_exposed(&plain);
        }
        let mut tree = parser.parse(&exposed, None)?;
        if tree.root_node().has_error() && exposed != plain {
            let plain = parser.parse(&plain, None)?;
            if !plain.root_node().has_error() {
                tree = plain;
            }
        }
        let mut source = Self {
            syntax,
            bytes,
            text,
            macros,
            nodes: Vec::new(),
        };
        source.add(&mut tree.walk(), None, 0, &mut HashMap::new())?;
        Some(source)
    }

    /// Adds the node at the cursor and all below it. `known` has the shapes by the grammar's numbers.
    fn add(
        &mut self,
        cursor: &mut tree_sitter::TreeCursor,
        parent: Option<usize>,
        depth: usize,
        known: &mut HashMap<u16, Option<Shape>>,
    ) -> Option<()> {
        let (node, id) = (cursor.node(), self.nodes.len());
        if depth > MAX_DEPTH || id > MAX_NODES {
            return None;
        }
        let look_up = || syntax::shape_of(node, self.syntax.grammar().1);
        let Some(shape) = *known.entry(node.kind_id()).or_insert_with(look_up) else {
            return Some(());
        };
        self.nodes.push(NodeData {
            shape,
            part: Part::of(cursor.field_name()),
            range: node.byte_range(),
            parent,
            children: Vec::new(),
            end: id,
            is_broken: node.has_error(),
        });
        if let Some(parent) = parent {
            self.nodes[parent].children.push(id);
        }
        if shape != Shape::Text && cursor.goto_first_child() {
            self.add(cursor, Some(id), depth + 1, known)?;
            while cursor.goto_next_sibling() {
                self.add(cursor, Some(id), depth + 1, known)?;
            }
            cursor.goto_parent();
        }
        self.nodes[id].end = self.nodes.len();
        Some(())
    }

    pub fn root(&self) -> Node<'_> {
        Node {
            source: self,
            id: 0,
        }
    }

    pub fn node(&self, id: usize) -> Option<Node<'_>> {
        (id < self.nodes.len()).then_some(Node { source: self, id })
    }

    pub fn all(&self, shape: Shape) -> Vec<Node<'_>> {
        self.root().all(shape)
    }

    pub fn is_macro(&self, name: &str) -> bool {
        self.macros.iter().any(|known| known.name == name)
    }

    pub fn is_in_macro(&self, at: usize) -> bool {
        self.macros.iter().any(|known| known.range.contains(&at))
    }

    pub fn line_break(&self) -> &'static str {
        if self.text.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        }
    }

    pub fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    /// Before the line's CR or LF.
    pub fn line_end(&self, at: usize) -> usize {
        self.text[at..]
            .find(['\r', '\n'])
            .map_or(self.text.len(), |length| at + length)
    }

    /// Counted from 1.
    pub fn line_at(&self, at: usize) -> usize {
        1 + memchr::memchr_iter(b'\n', &self.bytes[..at]).count()
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clauses_are_the_smallest_parts_of_conditions() {
        for (syntax, text, expected) in [
            (
                Syntax::C,
                "int f() { if (a < n && !(s[a] || b)) return c == 1; }",
                &["a < n", "s[a]", "b", "c == 1"][..],
            ),
            (
                Syntax::C,
                "#define IN(a) (a >= 0 && a < n)\nint g[2 > 1];",
                &["a >= 0", "a < n"],
            ),
            (
                Syntax::Cpp,
                "void f() { if constexpr (D == 0) x++; while (true) if (y) z(); }",
                &["y"],
            ),
            (
                Syntax::Java,
                "class A { int f() { return ok ? 1 : 0; } }",
                &["ok"],
            ),
            (
                Syntax::Python,
                "if 0 <= r < n and cell not in path:\n  pass\nelif done:\n  pass\n",
                &["0 <= r < n", "cell not in path", "done"],
            ),
        ] {
            let source = Source::parse(syntax, text.into()).unwrap();
            let clauses = source.root().descendants().filter(|node| node.is_clause());
            assert_eq!(clauses.map(Node::text).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn a_source_past_a_limit_is_refused() {
        for text in [
            "(".repeat(300) + "1" + &")".repeat(300),
            "1\n".repeat(20_000),
            "\0".into(),
        ] {
            assert!(Source::parse(Syntax::Python, text.into()).is_none());
        }
    }
}
