//! Rewrites a source so that it tells a harness what it does, or so that one build holds many edits.
//!
//! Both work by wrapping nodes in calls. The harnesses that define those calls are not here.

mod schema;
mod tracing;

pub use schema::{with_alternatives, with_edits};
pub use tracing::traced;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Node, Shape, Source, Syntax};

/// An index into the harness's table of choices, and the value to put there.
pub type Setting = (usize, usize);

/// What to leave out if a line does not compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// By its index.
    Edit(usize),
    /// All that is wrapped round nodes on this line of the source.
    Line(usize),
}

#[derive(Default)]
pub struct Instrumented {
    pub text: String,
    /// By the line of the text at which each takes over.
    owners: BTreeMap<usize, Owner>,
    lines: usize,
    /// By the index of each edit that it holds: what switches it on, and the code that it then replaces.
    pub switches: BTreeMap<usize, Vec<(Setting, Range<usize>)>>,
}

impl Instrumented {
    pub fn owner(&self, line: usize) -> Option<Owner> {
        self.owners
            .range(..=line)
            .next_back()
            .map(|(_, &owner)| owner)
    }

    fn write(&mut self, text: &str, owner: Owner) {
        self.owners.insert(self.lines + 1, owner);
        self.lines += memchr::memchr_iter(b'\n', text.as_bytes()).count();
        self.text += text;
    }
}

#[derive(Default)]
struct Wrap {
    range: Range<usize>,
    opening: String,
    /// Whether the text in the range is left out.
    replaces: bool,
    middle: String,
    /// Each on lines of its own, with its edit's index.
    alternatives: Vec<(usize, String)>,
    closing: String,
}

fn wrap(range: Range<usize>, opening: String, closing: &str) -> Wrap {
    Wrap {
        range,
        opening,
        closing: closing.into(),
        ..Wrap::default()
    }
}

/// How the harness's names begin.
fn prefix(syntax: Syntax) -> &'static str {
    if syntax == Syntax::Java {
        "tempter.Harness."
    } else {
        "tempter_"
    }
}

fn clause_wraps(source: &Source) -> Vec<Wrap> {
    let (prefix, not_not) = (
        prefix(source.syntax),
        if source.syntax.is_c() { "!!" } else { "" },
    );
    let clauses = source.root().descendants().filter(|node| node.is_clause());
    clauses
        .map(|node| {
            wrap(
                node.range(),
                format!("{prefix}test({}, {not_not}(", node.id),
                "))",
            )
        })
        .collect()
}

/// Of two wraps with one range, the earlier goes outside.
fn render(
    source: &Source,
    prelude: &str,
    mut wraps: Vec<Wrap>,
    left_out: &BTreeSet<Owner>,
) -> Instrumented {
    if !left_out.is_empty() {
        wraps.retain(|wrap| {
            !left_out.contains(&Owner::Line(source.line_at(wrap.range.start)))
                || !wrap.alternatives.is_empty()
        });
    }
    // After the includes, since a precompiled header has to come first.
    let has_code = |item: &Node| !item.is_in_macro() && !item.all(Shape::Block).is_empty();
    if let Some(first) = source
        .root()
        .children()
        .into_iter()
        .find(has_code)
        .filter(|_| source.syntax.is_c())
    {
        wraps.insert(
            0,
            wrap(first.start()..first.start(), format!("\n{prelude}"), ""),
        );
    }
    wraps.sort_by_key(|wrap| {
        (
            wrap.range.start,
            !wrap.range.is_empty(),
            Reverse(wrap.range.end),
        )
    });
    let mut written = Instrumented::default();
    let start = source.text.len() - source.text.trim_start_matches('\u{feff}').len();
    write_range(source, start..source.text.len(), &wraps, &mut written);
    written
}

/// The wraps are those within the range, in order.
fn write_range(
    source: &Source,
    range: Range<usize>,
    mut wraps: &[Wrap],
    written: &mut Instrumented,
) {
    let copy = |written: &mut Instrumented, range: Range<usize>| {
        let text = source.text.get(range.clone()).unwrap_or_default();
        for (line, text) in (source.line_at(range.start)..).zip(text.split_inclusive('\n')) {
            written.write(text, Owner::Line(line));
        }
    };
    // Within a macro, too, this breaks a line.
    let line_break = if source.syntax.is_c() { " \\\n" } else { "\n" };
    let mut at = range.start;
    while let [wrap, rest @ ..] = wraps {
        let (within, after) = rest.split_at(
            rest.iter()
                .take_while(|inner| inner.range.start < wrap.range.end)
                .count(),
        );
        let owner = Owner::Line(source.line_at(wrap.range.start));
        copy(written, at..wrap.range.start);
        written.write(&wrap.opening, owner);
        if !wrap.replaces {
            write_range(source, wrap.range.clone(), within, written);
        }
        if !wrap.alternatives.is_empty() {
            written.write(&format!("{}{line_break}", wrap.middle), owner);
        }
        for (index, text) in &wrap.alternatives {
            written.write(&format!("{text}{line_break}"), Owner::Edit(*index));
        }
        written.write(&wrap.closing, owner);
        (at, wraps) = (wrap.range.end, after);
    }
    copy(written, at..range.end);
}
