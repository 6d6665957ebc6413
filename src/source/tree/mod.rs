//! A source as a tree of shapes.

mod node;

pub use node::Node;

use std::collections::HashMap;
use std::ops::Range;

use super::syntax::{self, Macro, Part, Shape, Syntax};

/// No solution to this problem is larger, and the work on a source grows faster than it does.
const MAX_BYTES: usize = 64 * 1024;
const MAX_DEPTH: usize = 200;
const MAX_NODES: usize = 30_000;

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
        let text = syntax::parsable(&bytes);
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
        // The statements under an `#if` count as those of the block round it.
        if syntax::is_conditional(node)
            && parent.is_some_and(|it| self.nodes[it].shape == Shape::Block)
        {
            cursor.goto_first_child();
            while cursor.goto_next_sibling() {
                if cursor.node().is_named()
                    && !matches!(cursor.field_name(), Some("name" | "condition"))
                {
                    self.add(cursor, parent, depth + 1, known)?;
                }
            }
            cursor.goto_parent();
            return Some(());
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
