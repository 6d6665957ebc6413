//! The places between statements, and how a new one is laid out there.

use super::edit::Splice;
use super::tree::{Node, Shape, Source, Syntax};

#[derive(Clone)]
pub(super) struct Gap<'a> {
    pub at: usize,
    pub block: Node<'a>,
    /// How many of the block's statements come before it.
    pub index: usize,
    /// `None` at the block's end.
    pub next: Option<Node<'a>>,
    /// A line break and the indentation, or a space where statements share a line.
    separator: String,
}

impl<'a> Gap<'a> {
    /// Those directly in the block.
    pub fn of_block(source: &'a Source, block: Node<'a>) -> Vec<Self> {
        let is_python = source.syntax == Syntax::Python;
        let statements = block.children();
        let new_line = |like: Node| format!("{}{}", source.line_break(), like.indentation());
        let mut gaps = Vec::new();
        for index in 0..=statements.len() {
            let previous = index.checked_sub(1).map(|before| statements[before]);
            // What follows an unparsed statement may be the body of a macro.
            if previous.is_some_and(|previous| {
                previous.is_broken() || previous.is(Shape::Return) || previous.is(Shape::Jump)
            }) {
                continue;
            }
            let next = statements.get(index).copied();
            let (at, separator) = match (previous, next) {
                (_, Some(next)) if next.begins_line() => (next.start(), new_line(next)),
                (Some(last), None)
                    if last.begins_line()
                        && (is_python || source.line_end(last.end()) < block.end()) =>
                {
                    let rest = &source.text[last.end()..source.line_end(last.end())];
                    let opens_comment = rest.contains("/*") && !rest.contains("*/");
                    (
                        last.end() + if opens_comment { 0 } else { rest.len() },
                        new_line(last),
                    )
                }
                _ if is_python => continue,
                (_, Some(next)) => (next.start(), " ".into()),
                (Some(last), None) => (last.end(), " ".into()),
                (None, None) => continue,
            };
            gaps.push(Self {
                at,
                block,
                index,
                next,
                separator,
            });
        }
        gaps
    }

    /// All within the node, but not those of a function inside it.
    pub fn within(source: &'a Source, node: Node<'a>) -> Vec<Self> {
        let function = if node.is(Shape::Function) {
            Some(node)
        } else {
            node.enclosing(Shape::Function)
        };
        let mut blocks = node.all(Shape::Block);
        blocks.retain(|block| block.enclosing(Shape::Function) == function);
        blocks
            .into_iter()
            .flat_map(|block| Self::of_block(source, block))
            .collect()
    }

    pub fn is_in_loop(&self) -> bool {
        let mut within_function = self
            .block
            .ancestors()
            .take_while(|node| !node.is(Shape::Function));
        within_function.any(|node| node.is(Shape::Loop))
    }

    /// The statement's later lines are indented as if its first were not. A tab stands for one level.
    pub fn filled_with(&self, statement: &str) -> Splice {
        let level = if self.separator.contains('\t') {
            "\t"
        } else {
            "    "
        };
        let separator = if self.separator == " " {
            "\n"
        } else {
            &self.separator
        };
        let statement = statement.replace('\t', level).replace('\n', separator);
        let text = if self.next.is_some() {
            statement + &self.separator
        } else {
            self.separator.clone() + &statement
        };
        Splice {
            range: self.at..self.at,
            text,
        }
    }
}

/// The statement's text, ready for [`Gap::filled_with`].
pub(super) fn unindented(statement: Node) -> String {
    let lines = statement.text().lines();
    let lines: Vec<_> = lines
        .map(|line| line.strip_prefix(statement.indentation()).unwrap_or(line))
        .collect();
    lines.join("\n")
}
