//! Lets a right program through that was written for another compiler, and notes what that took.
//!
//! Only the private copy is changed, and no line of it moves, so that a compiler's line numbers stay
//! true. What is built in place of a missing header is in `stand_ins`.

mod complaints;
mod edits;
mod encoding;
mod headers;
mod remedy;
mod suggest;

pub use complaints::{Complaints, Place, open_end};
pub use remedy::Remedy;
pub use suggest::{for_reading, for_running, remedies};

use regex::bytes::Regex;

use super::Language;
use super::sources::Sources;
use tempter_plumbing::escape;
use tempter_plumbing::folder::Tree;

/// Hidden, so that no file of a project has this name.
const FOLDER: &str = ".stand-ins";

#[derive(Clone, Default)]
pub struct Forgiven {
    /// One for each habit, safe to print.
    pub notes: Vec<String>,
    /// For the compiler.
    pub flags: Vec<String>,
    /// Files that the source expects, and this machine lacks.
    pub stand_ins: Tree,
}

impl Forgiven {
    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn note_unportable(&mut self, sources: &Sources, language: &Language) {
        for habit in &language.unportable {
            if sources.contain(&habit.text) {
                self.note(escape::visible(&habit.note));
            }
        }
    }

    /// It is no habit, since nearly every judge has that header. The compiler's own comes first.
    pub fn stand_in_for_everything(&mut self) {
        self.supply("bits/stdc++.h", headers::EVERYTHING);
    }

    /// Whether the flag is new.
    fn add_flag(&mut self, flag: &str) -> bool {
        let is_new = !self.flags.iter().any(|known| known == flag);
        if is_new {
            self.flags.push(flag.into());
        }
        is_new
    }

    /// A header for the compiler to find if it has none of that name. Returns whether it is new.
    fn supply(&mut self, name: &str, text: &str) -> bool {
        self.add_flag(&format!("-idirafter{FOLDER}"));
        let path = format!("{FOLDER}/{name}");
        self.stand_ins.insert(path, text.into()).is_none()
    }

    /// Whether the header is new.
    fn include_first(&mut self, name: &str, text: &str) -> bool {
        self.supply(name, text);
        self.add_flag(&format!("-include{FOLDER}/{name}"))
    }
}

/// On bytes, since a source may be in any encoding.
fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?-u){text}")).expect("the patterns in this module are valid")
}
