//! A compile error that one small edit fixes: a mark that is missing, or a name that is misspelt.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::candidate::Candidate;
use super::rules::{NAMED, Rule, Tier};
use super::verify::{self, Patch};
use crate::explain::builder;
use tempter_judge::run::{FoundProgram, Program, Runner, Submission, names_line};
use tempter_plumbing::error::Result;
use tempter_plumbing::messages::Message;
use tempter_source::{Edit, Outline, Source, Syntax};

/// Each costs a build.
const MAX_TRIES: usize = 8;
/// A shorter name is one letter away from too many others.
const SHORTEST_NAME: usize = 3;
const LIBRARY_NAMES: [&str; 16] = [
    "main",
    "include",
    "stdio",
    "iostream",
    "namespace",
    "return",
    "while",
    "true",
    "false",
    "printf",
    "scanf",
    "memset",
    "String",
    "System",
    "println",
    "length",
];

pub const ADD_MARK: Rule = Rule {
    name: "add-mark",
    message: "Add the mark that is missing here.",
    tier: Tier::Form,
    ..NAMED
};
pub const SPELL_NAME: Rule = Rule {
    name: "spell-name",
    message: "Correct the spelling of this name.",
    tier: Tier::Form,
    ..NAMED
};

/// A program that did not compile, with the edit after which it does. No line of it has moved.
pub struct Compilable {
    candidate: Candidate,
    pub submission: Submission,
    pub program: Box<Program>,
}

impl Compilable {
    /// `messages` are the compiler's.
    pub fn find(runner: &Runner, submission: &Submission, messages: &str) -> Result<Option<Self>> {
        let Ok((builder, bytes)) = builder(runner, submission, None) else {
            return Ok(None);
        };
        let Some(source) = Source::parse(builder.syntax, bytes.clone()) else {
            return Ok(None);
        };
        let found =
            |bytes: &[u8]| FoundProgram::single(&submission.name(), builder.language, bytes);
        let file = &found(&bytes).sources.named[0];
        let line = (1..=source.line_at(bytes.len())).find(|&line| names_line(messages, file, line));
        let attempt = |(rule, edit): &(&'static Rule, Edit)| {
            let candidate =
                Candidate::new(&bytes).with(rule, source.line_at(edit.position()), edit.clone());
            Ok(
                verify::build(builder, &candidate.text)?.map(|program| Self {
                    submission: Submission::Found(found(&candidate.text).into()),
                    candidate,
                    program,
                }),
            )
        };
        edits(&source, line, messages)
            .par_iter()
            .map(attempt)
            .find_map_first(Result::transpose)
            .transpose()
    }

    pub fn sentence(&self) -> Message {
        self.candidate.steps[0].sentence()
    }

    /// This edit alone, which has been seen to be right on so many cases.
    pub fn into_patch(self, checked_on: usize) -> Patch {
        Patch {
            candidate: self.candidate,
            checked_on,
            is_too_slow: false,
            sanitizer: None,
        }
    }

    /// This edit, and then a patch for the program with it.
    pub fn before(&self, patch: Patch) -> Patch {
        Patch {
            candidate: self.candidate.clone().then(&patch.candidate),
            ..patch
        }
    }
}

/// The likeliest first. `line` is the first that the compiler names.
fn edits(source: &Source, line: Option<usize>, messages: &str) -> Vec<(&'static Rule, Edit)> {
    let outline = Outline::of(source.syntax, &source.bytes);
    let code = String::from_utf8_lossy(&outline.code()).into_owned();
    let mut marks = outline.missing_marks();
    if let Some(line) = line {
        // A compiler often names the line after the one that lacks its end.
        let ends = code
            .match_indices('\n')
            .take(line)
            .map(|(at, _)| code[..at].trim_end().len());
        let mut ends: Vec<usize> = ends.collect();
        ends.dedup();
        let end_mark = if source.syntax == Syntax::Python {
            ":"
        } else {
            ";"
        };
        let is_open = |&end: &usize| !code[..end].ends_with([';', '{', ',', ':']);
        marks.extend(
            ends.into_iter()
                .rev()
                .take(2)
                .rev()
                .filter(is_open)
                .map(|end| (end, end_mark)),
        );
    }
    let mut edits = Vec::new();
    let marks = marks
        .into_iter()
        .map(|(at, mark)| (&ADD_MARK, Edit::splice(at..at, mark)));
    let spellings = spellings(&code, messages)
        .into_iter()
        .map(|edit| (&SPELL_NAME, edit));
    for edit in marks.chain(spellings) {
        if edits.len() < MAX_TRIES && !edits.contains(&edit) {
            edits.push(edit);
        }
    }
    edits
}

/// For each name that the compiler mentions, the commoner ones that are one slip away from it. The rarest name is first.
fn spellings(code: &str, messages: &str) -> Vec<Edit> {
    let mut places: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (at, name) in names(code) {
        places.entry(name).or_default().push(at);
    }
    let mut suspects: Vec<_> = places
        .iter()
        .filter(|(name, _)| names(messages).any(|(_, said)| strsim::osa_distance(said, name) <= 1))
        .collect();
    suspects.retain(|(name, _)| !LIBRARY_NAMES.contains(name));
    suspects.sort_by_key(|(_, own)| own.len());
    let mut edits = Vec::new();
    for (name, own) in suspects {
        let commoner = places
            .iter()
            .filter(|(_, other)| other.len() >= own.len())
            .map(|(other, _)| *other);
        for meant in commoner
            .chain(LIBRARY_NAMES)
            .filter(|other| strsim::osa_distance(name, other) == 1)
        {
            edits.push(Edit::all(
                own.iter()
                    .map(|&at| Edit::splice(at..at + name.len(), meant)),
            ));
        }
    }
    edits
}

/// Each with its place.
fn names(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    let pieces = text
        .as_bytes()
        .split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_');
    pieces.filter_map(move |piece| {
        let at = next;
        next += piece.len() + 1;
        (piece.len() >= SHORTEST_NAME).then(|| (at, &text[at..at + piece.len()]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_of_the_edits_is_the_one_that_was_meant() {
        for (syntax, wrong, line, messages, right) in [
            (
                Syntax::C,
                "int f() {\n  g() // a\n\n  g();\n}\n",
                Some(4),
                "",
                "g(); // a",
            ),
            (
                Syntax::C,
                "int f() { if (g(1) g(2); }\n",
                Some(1),
                "",
                "if (g(1)) g(2)",
            ),
            (
                Syntax::C,
                "int grid; int f() { grif = grid; }\n",
                Some(1),
                "‘grif’ undeclared",
                "grid = grid",
            ),
            (
                Syntax::C,
                "int mian() {}\n",
                None,
                "undefined reference to `main'",
                "int main()",
            ),
            (Syntax::Python, "if a\n    b = 1\n", Some(1), "", "if a:\n"),
        ] {
            let source = Source::parse(syntax, wrong.into()).unwrap();
            let texts = edits(&source, line, messages)
                .into_iter()
                .map(|(_, edit)| edit.apply(&source.bytes));
            let texts: Vec<String> = texts.map(|text| String::from_utf8(text).unwrap()).collect();
            assert!(texts.iter().any(|text| text.contains(right)), "{texts:?}");
        }
    }
}
