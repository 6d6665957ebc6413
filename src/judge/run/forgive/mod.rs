//! Lets a right program through that was written for another compiler, and notes what that took.
//!
//! Only the private copy is changed, and no line of it moves, so that a compiler's line numbers stay
//! true. What is built in place of a missing header is in `stand_ins`.

mod complaints;
mod encoding;
mod headers;
mod loop_scope;
mod remedy;
mod visual;

pub use complaints::Complaints;
pub use remedy::{Remedy, remedies};
pub use visual::void_mains;

use regex::bytes::Regex;

use super::Language;
use super::languages::Dialect;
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

    /// For habits that a compiler takes without a word, and then gets wrong.
    pub fn before_compiling(&mut self, sources: &mut Sources, language: &Language) {
        for bytes in sources.files.values_mut() {
            self.mend_encoding(bytes, language);
        }
        match language.dialect {
            Some(Dialect::C | Dialect::Cpp) => self.mend_visual_formats(sources),
            Some(Dialect::Pascal) => {
                self.stand_in_for_crt(sources);
                self.mend_delphi_project(sources);
            }
            None => {}
        }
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

    /// Delphi writes these into every new project.
    fn mend_delphi_project(&mut self, sources: &mut Sources) {
        let delphis_own =
            pattern(r"(?i)\{\$R \*\.res\}|\bSystem\.(SysUtils|Math|Classes|StrUtils)\b");
        if replace_everywhere(sources, &delphis_own, "${1}") {
            self.note("it names Delphi's own units or resources");
        }
    }

    /// The real unit takes over the terminal, and fills the output with control codes.
    fn stand_in_for_crt(&mut self, sources: &Sources) {
        let uses_crt = pattern(r"(?i)\buses\b[^;]*\bcrt\b");
        if sources.files.values().any(|bytes| uses_crt.is_match(bytes)) {
            self.stand_ins
                .insert("crt.pas".into(), include_str!("stand_ins/crt.pas").into());
            self.note("it uses the unit crt, which was replaced by one that does nothing");
        }
    }
}

/// On bytes, since a source may be in any encoding.
fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?-u){text}")).expect("the patterns in this module are valid")
}

/// Whether anything was replaced.
fn replace_everywhere(sources: &mut Sources, pattern: &Regex, replacement: &str) -> bool {
    let mut has_changed = false;
    for bytes in sources.files.values_mut() {
        if pattern.is_match(bytes) {
            *bytes = pattern
                .replace_all(bytes, replacement.as_bytes())
                .into_owned();
            has_changed = true;
        }
    }
    has_changed
}
