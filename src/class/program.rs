//! One student's attempts: those of their programs that are meant for this problem.

use std::sync::Arc;

use super::Student;
use crate::files::Entry;
use crate::plumbing::hash::sha256;
use crate::plumbing::{encoding, escape};
use crate::run::{self, FoundProgram, Languages, Submission, uses_pch};
use crate::source::{Source, Syntax};

/// Of more attempts than this, only the last are judged.
const MAX_ATTEMPTS: usize = 20;
const MAX_NAMES_LISTED: usize = 5;
const MAX_NAME_CHARS: usize = 60;

/// One program of a student's.
#[derive(Clone)]
pub struct Attempt(Arc<FoundProgram>);

/// The oldest first, as far as names tell; or else why there is none.
pub fn attempts(student: &Student, languages: &Languages) -> Result<Vec<Attempt>, String> {
    let mut programs = run::programs(&student.files, languages);
    // A generator of tests, or another assignment, is no attempt at this one.
    if programs.iter().any(says_yes) {
        programs.retain(says_yes);
    }
    if programs.is_empty() {
        return Err(why_nothing(student));
    }
    let surplus = programs.len().saturating_sub(MAX_ATTEMPTS);
    Ok(programs
        .drain(surplus..)
        .map(|program| Attempt(program.into()))
        .collect())
}

fn says_yes(program: &FoundProgram) -> bool {
    program.sources.files.values().any(|bytes| {
        let text = encoding::decode(bytes);
        let mut words = text.split(|byte| !byte.is_ascii_alphanumeric());
        words.any(|word| word.eq_ignore_ascii_case(b"yes"))
    })
}

fn why_nothing(student: &Student) -> String {
    if let Some(reason) = student.unread().into_iter().next() {
        return reason;
    }
    let mut sent = Vec::new();
    for (path, entry) in &student.files {
        let mut name = escape::clipped(path.as_bytes(), MAX_NAME_CHARS);
        if entry
            .bytes()
            .is_some_and(|bytes| bytes.trim_ascii().is_empty())
        {
            name += " (empty)";
        }
        sent.push(name);
    }
    if sent.is_empty() {
        return "nothing was submitted".into();
    }
    if sent.len() > MAX_NAMES_LISTED {
        sent.truncate(MAX_NAMES_LISTED);
        sent.push("…".into());
    }
    format!("no source in a known language among: {}", sent.join(", "))
}

impl Student {
    /// Files that may have held a program, with why they were not read.
    pub fn unread(&self) -> Vec<String> {
        let mut unread = Vec::new();
        for (path, entry) in &self.files {
            if let Entry::Unreadable(cause) = entry {
                let path = escape::clipped(path.as_bytes(), MAX_NAME_CHARS);
                unread.push(format!("{path} cannot be read: {cause}"));
            }
        }
        unread
    }
}

impl Attempt {
    /// As the student named them, the main one first.
    pub fn names(&self) -> &[String] {
        &self.0.paths
    }

    pub fn language_key(&self) -> &str {
        &self.0.language_key
    }

    pub fn submission(&self) -> Submission {
        Submission::Found(self.0.clone())
    }

    /// Equal for attempts that are built from the same bytes. Marks are stored under it, so if it
    /// changes, every graded folder is judged again.
    pub fn hash(&self) -> String {
        let mut hashes = Vec::new();
        for (name, bytes) in &self.0.sources.files {
            hashes.push((name.clone(), sha256(bytes)));
        }
        if let ([path], [(name, _)]) = (self.names(), &mut hashes[..]) {
            let extension = path.trim_end_matches(".txt").rsplit('.').next();
            *name = format!("main.{}", extension.unwrap_or_default());
        }
        sha256(format!("{hashes:?}"))
    }

    /// Equal for attempts that differ only in names, comments and layout. In a language that cannot be
    /// parsed, they may differ only in layout.
    pub fn fingerprint(&self) -> String {
        let mut skeletons = Vec::new();
        for bytes in self.0.sources.files.values() {
            let bytes = encoding::decode(bytes);
            skeletons.push(
                match Syntax::of(&self.0.language_key)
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
        uses_pch(self.0.sources.files.values())
    }
}
