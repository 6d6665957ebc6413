//! An edit, and the collection of all that one source offers.

use std::collections::HashSet;
use std::ops::Range;

use super::gap::Gap;
use super::tree::{Node, Source};
use super::variables::Variables;

/// The dearest beyond this many are dropped.
const MOST_EDITS: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditKind {
    Operator,
    Constant,
    Name,
    Drop,
    Move,
    Output,
    Declaration,
    /// Makes an array larger.
    Room,
    /// A statement or a clause that was not there. Those that follow are its common kinds.
    Addition,
    Bounds,
    Mark,
    Reset,
    Cut,
}

impl EditKind {
    /// Whether it is a slip of the kind that someone makes in a right program.
    pub fn is_slip(self) -> bool {
        matches!(
            self,
            Self::Operator | Self::Constant | Self::Name | Self::Drop | Self::Move
        )
    }
}

#[derive(Clone)]
pub struct Edit {
    pub kind: EditKind,
    /// How unnatural it is. Of two edits that work, a teacher would make the cheaper. Under 10, the
    /// source gives a reason for it; from 10, it mends a common slip; from 20, it is a long shot.
    pub cost: u32,
    /// Whether it changes how its surroundings are parsed or declared, so that it cannot be switched
    /// on and off in a running program.
    pub needs_own_build: bool,
    /// In order, and apart.
    pub(super) splices: Vec<Splice>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Splice {
    /// Empty only at a [`Gap`].
    pub range: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn replacing(node: Node, text: impl Into<String>) -> Self {
        Self {
            range: node.range(),
            text: text.into(),
        }
    }
}

impl Edit {
    /// Where it begins in the source.
    pub fn position(&self) -> usize {
        self.splices[0].range.start
    }

    /// A line that it leaves blank is removed.
    pub fn apply(&self, source: &Source) -> Vec<u8> {
        let mut bytes = source.bytes.clone();
        for Splice { range, text } in self.splices.iter().rev() {
            let mut range = range.clone();
            if text.is_empty() {
                let start = source.line_start(range.start);
                let rest = &source.text[range.end..];
                let rest = &rest[..rest.find('\n').map_or(rest.len(), |end| end + 1)];
                let is_alone =
                    source.text[start..range.start].trim().is_empty() && rest.trim().is_empty();
                let is_next_to_another = self
                    .splices
                    .iter()
                    .any(|other| (range.end..range.end + rest.len()).contains(&other.range.start));
                if is_alone && !is_next_to_another {
                    range = start..range.end + rest.len();
                }
            }
            bytes.splice(range, text.bytes());
        }
        bytes
    }
}

pub(super) struct Editor<'a> {
    pub source: &'a Source,
    pub variables: Variables<'a>,
    edits: Vec<Edit>,
}

impl<'a> Editor<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self {
            source,
            variables: Variables::of(source),
            edits: Vec::new(),
        }
    }

    pub fn add(&mut self, kind: EditKind, cost: u32, splices: Vec<Splice>) {
        self.push(Edit {
            kind,
            cost,
            needs_own_build: false,
            splices,
        });
    }

    pub fn add_with_own_build(&mut self, kind: EditKind, cost: u32, splices: Vec<Splice>) {
        self.push(Edit {
            kind,
            cost,
            needs_own_build: true,
            splices,
        });
    }

    pub fn replace(&mut self, kind: EditKind, cost: u32, node: Node, text: impl Into<String>) {
        self.add(kind, cost, vec![Splice::replacing(node, text)]);
    }

    /// Nothing is added if the statement names a variable that is not in scope there.
    pub fn insert(&mut self, kind: EditKind, cost: u32, gap: &Gap, statement: &str) {
        if self.variables.allow(statement, gap.at) {
            self.add(kind, cost, vec![gap.filled_with(statement)]);
        }
    }

    fn push(&mut self, mut edit: Edit) {
        edit.splices.retain(|splice| {
            self.source
                .text
                .get(splice.range.clone())
                .is_some_and(|old| old != splice.text)
        });
        edit.splices
            .sort_by_key(|splice| (splice.range.start, splice.range.end));
        let are_apart = edit
            .splices
            .windows(2)
            .all(|pair| pair[0].range.end <= pair[1].range.start);
        if are_apart && !edit.splices.is_empty() {
            self.edits.push(edit);
        }
    }

    pub fn finish(mut self) -> Vec<Edit> {
        self.edits.sort_by_key(|edit| edit.cost);
        let mut seen = HashSet::new();
        self.edits.retain(|edit| seen.insert(edit.splices.clone()));
        self.edits.truncate(MOST_EDITS);
        self.edits
    }
}
