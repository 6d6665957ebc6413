//! One program of a student's.

use std::sync::Arc;

use crate::Moment;
use tempter_judge::run::{FoundProgram, Submission, uses_pch};
use tempter_plumbing::encoding;
use tempter_plumbing::folder::Tree;
use tempter_plumbing::hash::sha256;
use tempter_source::{Source, Syntax};

#[derive(Clone)]
pub struct Attempt {
    pub(super) program: Arc<FoundProgram>,
    /// Equal for attempts that are built from the same bytes.
    pub hash: String,
    /// An index into the student's work.
    pub work: usize,
    /// When it was sent, if the download says so.
    pub time_sent: Option<Moment>,
    /// Whether it was taken from a page of online text.
    pub is_typed: bool,
    /// Whether it seems to be a test, or a part of another program.
    pub is_minor: bool,
    /// The same entry with other selections of files, to try in turn if this one does not compile.
    pub fallbacks: Vec<Attempt>,
}

impl Attempt {
    /// As the student named them, the main one first.
    pub fn names(&self) -> &[String] {
        &self.program.paths
    }

    pub fn program(&self) -> &FoundProgram {
        &self.program
    }

    /// Itself and its fallbacks, in the order in which they are tried.
    pub fn selections(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.fallbacks)
    }

    /// Becomes its first fallback, which it has to have.
    pub fn fall_back(&mut self) {
        let mut fallbacks = std::mem::take(&mut self.fallbacks);
        *self = fallbacks.remove(0);
        self.fallbacks = fallbacks;
    }

    pub fn language_key(&self) -> &str {
        &self.program.language_key
    }

    pub fn submission(&self) -> Submission {
        Submission::Found(self.program.clone())
    }

    /// Under the names by which they are built.
    pub fn sources(&self) -> &Tree {
        &self.program.sources.files
    }

    /// Equal for attempts that differ only in names, comments and layout. In a language that cannot be
    /// parsed, they may differ only in layout.
    pub fn fingerprint(&self) -> String {
        let mut skeletons = Vec::new();
        for bytes in self.program.sources.files.values() {
            let bytes = encoding::decode(bytes);
            skeletons.push(
                match Syntax::of(&self.program.language_key)
                    .and_then(|syntax| Source::parse(syntax, bytes.clone()))
                {
                    Some(source) => source.skeleton(),
                    None => String::from_utf8_lossy(&bytes)
                        .split_whitespace()
                        .collect::<Vec<_>>()
                        .join(" "),
                },
            );
        }
        skeletons.sort();
        sha256(skeletons.concat())
    }

    pub fn uses_pch(&self) -> bool {
        uses_pch(self.program.sources.files.values())
    }
}
