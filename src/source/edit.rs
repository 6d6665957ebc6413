//! A change to a source, laid out as its author would have.

use std::ops::Range;

use crate::{Node, Part, Shape, Source, Syntax};

/// An edit that cannot be made has no splices.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Edit {
    /// In order, and apart.
    pub(super) splices: Vec<Splice>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

/// `code` for a place with the indentation of `like`. A tab in it stands for one level.
fn laid_out(code: &str, like: Node) -> String {
    let level = if like.source.text.contains("\n\t") {
        "\t"
    } else {
        "    "
    };
    let line_break = like.source.line_break();
    code.replace('\t', level)
        .replace('\n', &format!("{line_break}{}", like.indentation()))
}

impl Edit {
    pub fn splice(range: Range<usize>, text: impl Into<String>) -> Self {
        Self {
            splices: vec![Splice {
                range,
                text: text.into(),
            }],
        }
    }

    pub fn replace(node: Node, text: impl Into<String>) -> Self {
        Self::splice(node.range(), text)
    }

    pub fn swap(first: Node, second: Node) -> Self {
        Self::all([
            Self::replace(first, second.text()),
            Self::replace(second, first.text()),
        ])
    }

    /// Puts any number of statements in the place of one.
    pub fn rewrite(statement: Node, code: &str) -> Self {
        if statement.source.syntax != Syntax::Python {
            let is_one = !code.contains('\n') && !code.starts_with("if");
            let on_one_line = code.replace(['\n', '\t'], " ");
            let text = match (
                statement.is_in(Shape::Block) || is_one,
                statement.begins_line(),
            ) {
                (true, true) => laid_out(code, statement),
                (true, false) => on_one_line,
                (false, _) => format!("{{ {on_one_line} }}"),
            };
            return Self::replace(statement, text);
        }
        if statement.begins_line() {
            return Self::replace(statement, laid_out(code, statement));
        }
        // It follows a colon, and gets lines of its own.
        match statement
            .parent()
            .filter(|block| block.children().len() == 1)
        {
            Some(_) => {
                let start = statement.source.text[..statement.start()].trim_end().len();
                Self::splice(
                    start..statement.end(),
                    laid_out(&format!("\n{code}").replace('\n', "\n\t"), statement),
                )
            }
            None => Self::default(),
        }
    }

    pub fn before(statement: Node, code: &str) -> Self {
        let at = statement.start();
        if statement.is_in(Shape::Block) && statement.begins_line() {
            Self::splice(at..at, laid_out(&format!("{code}\n"), statement))
        } else if statement.is_in(Shape::Block) && statement.source.syntax != Syntax::Python {
            Self::splice(at..at, format!("{code} ").replace(['\n', '\t'], " "))
        } else {
            Self::rewrite(statement, &format!("{code}\n{}", statement.text()))
        }
    }

    pub fn after(statement: Node, code: &str) -> Self {
        if matches!(
            statement.shape(),
            Shape::Return | Shape::Throw | Shape::Break | Shape::Continue
        ) {
            return Self::default();
        }
        let (source, end) = (statement.source, statement.end());
        let rest = source.text[end..source.line_end(end)].trim_start();
        let ends_line = rest.is_empty() || rest.starts_with("//") || rest.starts_with('#');
        if statement.is_in(Shape::Block) && statement.begins_line() && ends_line {
            let at = source.line_end(end);
            Self::splice(at..at, laid_out(&format!("\n{code}"), statement))
        } else if statement.is_in(Shape::Block) && source.syntax != Syntax::Python {
            Self::splice(end..end, format!(" {code}").replace(['\n', '\t'], " "))
        } else {
            Self::rewrite(statement, &format!("{}\n{code}", statement.text()))
        }
    }

    /// Takes a statement from its place, and puts it before another.
    pub fn moved(statement: Node, to: Node) -> Self {
        let jumps = statement.descendants().any(|it| {
            matches!(it.shape(), Shape::Break | Shape::Continue)
                && it.enclosing_loop() == statement.enclosing_loop()
        });
        if (jumps && to.enclosing_loop().is_none())
            || (statement.is(Shape::Return) && to.source.syntax == Syntax::Java)
        {
            return Self::default();
        }
        Self::all([
            Self::delete(statement),
            Self::before(to, &statement.dedented(statement.text())),
        ])
    }

    /// Indents the statements from the first to the last, between two new lines.
    pub fn enclose(first: Node, last: Node, opening: &str, closing: &str) -> Self {
        let text = &first.source.text;
        let mut edits = vec![Self::splice(
            first.start()..first.start(),
            laid_out(&format!("{opening}\n\t"), first),
        )];
        for (at, _) in text[..last.end()].match_indices('\n') {
            if at > first.start() && !text[at + 1..].starts_with(['\r', '\n']) {
                edits.push(Self::splice(at + 1..at + 1, laid_out("\t", first)));
            }
        }
        edits.extend((!closing.is_empty()).then(|| Self::after(last, closing)));
        Self::all(edits)
    }

    /// For new lines among statements that are being indented.
    pub fn indented(mut self, like: Node) -> Self {
        for splice in &mut self.splices {
            splice.text = splice
                .text
                .replace('\n', &format!("\n{}", laid_out("\t", like)));
        }
        self
    }

    /// As one change to a statement that holds all of it, so that what it declares is known throughout.
    pub fn as_one(&self, statement: Node) -> Self {
        let edited = self.apply(statement.source.text.as_bytes());
        let new = &edited
            [statement.start()..edited.len() - (statement.source.text.len() - statement.end())];
        Self::replace(statement, String::from_utf8_lossy(new))
    }

    /// Removes a statement, or a clause with its `&&` or `||`, or an `if` that tests nothing else.
    pub fn delete(node: Node) -> Self {
        let is_python = node.source.syntax == Syntax::Python;
        if node.is_in(Shape::Block) {
            let is_needed = is_python
                && (!node.begins_line()
                    || node
                        .parent()
                        .is_some_and(|block| block.children().len() == 1));
            return Self::replace(node, if is_needed { "pass" } else { "" });
        }
        let outer = node.wrapped();
        match outer.parent() {
            Some(parent) if parent.is_logical() => match parent.children()[..] {
                [left, right] if left == outer => Self::splice(left.start()..right.start(), ""),
                [left, right] => Self::splice(left.end()..right.end(), ""),
                _ => Self::delete(parent),
            },
            Some(parent) if parent.is(Shape::If) && parent.part(Part::Else).is_none() => {
                Self::delete(parent)
            }
            _ => Self::default(),
        }
    }

    /// All of them as one, unless two overlap or one cannot be made.
    pub fn all(edits: impl IntoIterator<Item = Self>) -> Self {
        let mut splices = Vec::new();
        for edit in edits {
            if edit.is_void() {
                return Self::default();
            }
            splices.extend(edit.splices);
        }
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        splices.dedup();
        if splices
            .windows(2)
            .any(|pair| pair[0].range.end > pair[1].range.start)
        {
            return Self::default();
        }
        Self { splices }
    }

    pub fn is_void(&self) -> bool {
        self.splices.is_empty()
    }

    /// Whether it changes something, and writes back no text that a legacy encoding has masked.
    pub fn is_sound(&self, source: &Source) -> bool {
        let old = |splice: &Splice| &source.bytes[splice.range.clone()];
        let is_intact = |splice: &Splice| {
            !splice.text.contains('_')
                || old(splice) == source.text[splice.range.clone()].as_bytes()
        };
        self.splices.iter().all(is_intact)
            && self
                .splices
                .iter()
                .any(|splice| old(splice) != splice.text.as_bytes())
    }

    /// What it replaces, and with what.
    pub fn changes(&self) -> impl Iterator<Item = (Range<usize>, &str)> {
        self.splices
            .iter()
            .map(|splice| (splice.range.clone(), splice.text.as_str()))
    }

    /// Where it begins in the source.
    pub fn position(&self) -> usize {
        self.splices.first().map_or(0, |splice| splice.range.start)
    }

    /// The same edit, which also removes each line that it leaves blank, and the blank after what it deletes.
    pub fn tidied(&self, source: &Source) -> Self {
        let mut tidy = self.clone();
        for Splice { range, .. } in tidy
            .splices
            .iter_mut()
            .filter(|splice| splice.text.is_empty())
        {
            let start = source.line_start(range.start);
            let end = source.text[range.end..]
                .find('\n')
                .map_or(source.text.len(), |length| range.end + length + 1);
            let (before, after) = (
                &source.text[start..range.start],
                &source.text[range.end..end],
            );
            if before.trim().is_empty() && after.trim().is_empty() {
                *range = start..end;
            } else if before.ends_with([' ', '\t']) && after.starts_with(' ') {
                range.end += 1;
            }
        }
        Some(Self::all([tidy]))
            .filter(|tidy| !tidy.is_void())
            .unwrap_or_else(|| self.clone())
    }

    pub fn apply(&self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for Splice { range, text } in self.splices.iter().rev() {
            bytes.splice(range.clone(), text.bytes());
        }
        bytes
    }

    /// Where a place in the edited text was before. `Err` has the start of the new text that it lies in.
    pub fn place_before(&self, mut at: usize) -> Result<usize, usize> {
        for Splice { range, text } in &self.splices {
            if at <= range.start {
                break;
            }
            if at < range.start + text.len() {
                return Err(range.start);
            }
            at = at - text.len() + range.len();
        }
        Ok(at)
    }

    /// This edit, which was made after `earlier`, for the text without that. `None` if it touches what that wrote,
    /// unless it deletes all of it.
    pub fn without(&self, earlier: &Self) -> Option<Self> {
        let mut moved = self.clone();
        for Splice { range, text } in &mut moved.splices {
            let before =
                earlier.place_before(range.start).ok()?..earlier.place_before(range.end).ok()?;
            let overlaps = |splice: &Splice| {
                splice.range.start < before.end && before.start < splice.range.end
            };
            if !text.is_empty()
                && (earlier.splices.iter().any(overlaps) || before.len() != range.len())
            {
                return None;
            }
            *range = before;
        }
        Some(moved)
    }

    /// This edit, for the text once `other` has been made in it. What that has deleted is no longer changed.
    pub fn moved_past(&self, other: &Self) -> Self {
        let mut moved = Self::default();
        for Splice { range, text } in &self.splices {
            let is_deleted = |it: &Splice| it.range.start < range.end && range.start < it.range.end;
            let mut start = range.start;
            for before in other
                .splices
                .iter()
                .filter(|it| it.range.end <= range.start)
            {
                start = start + before.text.len() - before.range.len();
            }
            if !other.splices.iter().any(is_deleted) {
                moved.splices.push(Splice {
                    range: start..start + range.len(),
                    text: text.clone(),
                });
            }
        }
        moved
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_code_is_laid_out_like_its_neighbours() {
        type Make = fn(Node) -> Edit;
        let (before, after, delete): (Make, Make, Make) = (
            |it| Edit::before(it, "b()"),
            |it| Edit::after(it, "b();"),
            Edit::delete,
        );
        for (syntax, text, target, make, expected) in [
            (
                Syntax::C,
                "int f() {\r\n\ta(); // why\r\n}",
                "a();",
                after,
                "int f() {\r\n\ta(); // why\r\n\tb();\r\n}",
            ),
            (
                Syntax::C,
                "int f() { if (x) a(); }",
                "a();",
                after,
                "int f() { if (x) { a(); b(); } }",
            ),
            (
                Syntax::Python,
                "if x: return\n",
                "return",
                before,
                "if x:\n    b()\n    return\n",
            ),
            (
                Syntax::C,
                "int f() {\n  if (x) a();\n}",
                "x",
                delete,
                "int f() {\n}",
            ),
            (
                Syntax::C,
                "int f() { if (x || !y) a(); }",
                "y",
                delete,
                "int f() { if (x) a(); }",
            ),
            (
                Syntax::Python,
                "if x:\n    a()\n",
                "a()",
                delete,
                "if x:\n    pass\n",
            ),
        ] {
            let source = Source::parse(syntax, text.into()).unwrap();
            let is_target = |node: &Node| node.text() == target && !node.is(Shape::Block);
            let edit = make(source.root().descendants().find(is_target).unwrap());
            assert_eq!(
                edit.tidied(&source).apply(&source.bytes),
                expected.as_bytes(),
                "{text}"
            );
        }
    }

    #[test]
    fn a_later_edit_can_be_made_without_an_earlier_one() {
        let earlier = Edit::splice(2..3, "long");
        for (later, expected) in [
            (0..1, Some(0..1)),
            (7..9, Some(4..6)),
            (3..4, None),
            (1..7, None),
        ] {
            let moved = Edit::splice(later, "x").without(&earlier);
            assert_eq!(moved, expected.map(|range| Edit::splice(range, "x")));
        }
    }
}
