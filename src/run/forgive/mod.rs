//! Lets a right program through that was written for another compiler, and notes what that took.
//!
//! Only the private copy is changed, and no line of it moves, so that a compiler's line numbers stay
//! true. What is built in place of a missing header is in `stand_ins`.

mod encoding;
mod gcc;
mod loop_scope;

use regex::bytes::Regex;

use super::Language;
use super::languages::Dialect;
use super::sources::Sources;
use crate::plumbing::escape;
use crate::plumbing::folder::Tree;

#[derive(Default)]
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
            Some(Dialect::C | Dialect::Cpp) => self.mend_silent_visual_habits(sources),
            Some(Dialect::Pascal) => self.stand_in_for_crt(sources),
            None => {}
        }
        for habit in &language.unportable {
            if sources.contain(&habit.text) {
                self.note(escape::visible(&habit.note));
            }
        }
    }

    /// Whether anything was mended, so that another try is worth while.
    pub fn after_failure(
        &mut self,
        sources: &mut Sources,
        language: &Language,
        objections: &str,
    ) -> bool {
        match language.dialect {
            Some(dialect @ (Dialect::C | Dialect::Cpp)) => {
                self.answer_gcc(sources, dialect, objections)
            }
            Some(Dialect::Pascal) | None => false,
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
