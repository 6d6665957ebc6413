//! Finds the programs among one student's files.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::Student;
use super::download::{Content, HEADERS, extension, file_name};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::folder::Tree;
use crate::plumbing::hash::sha256;
use crate::plumbing::scratch::Scratch;
use crate::plumbing::{encoding, escape};
use crate::run::{Language, Languages, Submission, uses_header};
use crate::source::{Source, Syntax};

/// With `--attempt best`, the earlier ones are not judged.
const MOST_ATTEMPTS: usize = 20;
const MOST_NAMES_LISTED: usize = 5;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are valid")
}

static ENTRY: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u)\b(main|Main|_tmain)\s*\("));
static ANSWER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i-u)\byes\b"));
/// What Canvas and browsers add to a name that is taken.
static COPY_MARK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(-[0-9]+|-[0-9a-f-]{36}| ?\([0-9]+\))(\.\w+)$"));

/// One program of a student's.
pub struct Attempt {
    /// As the student named them, the main one first.
    pub names: Vec<String>,
    language_key: String,
    /// Under the names by which they are built.
    files: Tree,
}

struct SourceFile<'a> {
    path: &'a str,
    /// Without a `.txt` or the mark of a copy.
    name: String,
    /// `None` for a header.
    language: Option<&'a Language>,
    bytes: &'a [u8],
    text: Vec<u8>,
}

impl SourceFile<'_> {
    fn folder(&self) -> &str {
        &self.path[..self.path.len() - file_name(self.path).len()]
    }

    fn stem(&self) -> &str {
        self.name
            .rsplit_once('.')
            .map_or(&self.name, |(stem, _)| stem)
    }

    /// Whether this file includes, imports or calls on the other.
    fn needs(&self, other: &Self) -> bool {
        let stem = regex::escape(other.stem());
        let usage = match other.language {
            None => format!(r#"#\s*include\s*"([^"]*/)?{}""#, regex::escape(&other.name)),
            Some(language) if language.is_c() => format!(r#"#\s*include\s*"([^"]*/)?{stem}\.\w+""#),
            Some(language) if language.links => format!(r"\b{stem}\b"),
            Some(_) => format!(r"\b(import|from|require|mod|uses)\b[^;\n]*\b{stem}\b"),
        };
        let is_kin = other
            .language
            .map_or(self.language.is_none_or(Language::is_c), |language| {
                self.language.is_some_and(|own| own.key == language.key)
            });
        is_kin
            && self.name != other.name
            && Regex::new(&usage).is_ok_and(|usage| usage.is_match(&self.text))
    }
}

/// The oldest first, as far as names tell; or else why there is none.
pub fn attempts(
    student: &Student,
    languages: &Languages,
) -> std::result::Result<Vec<Attempt>, String> {
    let sources = source_files(student, languages);
    let is_entry = |file: &&SourceFile| match file.language {
        Some(language) if language.links => ENTRY.is_match(&file.text),
        Some(_) => !sources.iter().any(|other| other.needs(file)),
        None => false,
    };
    let mut entries: Vec<&SourceFile> = sources.iter().filter(is_entry).collect();
    if entries.is_empty() {
        // Its compiler will say what is missing.
        entries.extend(sources.iter().filter(|file| file.language.is_some()));
    }
    let mut programs: Vec<Vec<&SourceFile>> = entries
        .iter()
        .rev()
        .take(10 * MOST_ATTEMPTS)
        .rev()
        .map(|entry| with_helpers(entry, &sources, &entries))
        .collect();
    // A generator of tests, or another assignment, is no attempt at this one.
    let answers =
        |program: &Vec<&SourceFile>| program.iter().any(|file| ANSWER.is_match(&file.text));
    if programs.iter().any(answers) {
        programs.retain(answers);
    }
    if programs.is_empty() {
        return Err(why_nothing(student));
    }
    let surplus = programs.len().saturating_sub(MOST_ATTEMPTS);
    Ok(programs[surplus..]
        .iter()
        .map(|program| Attempt::of(program))
        .collect())
}

fn source_files<'a>(student: &'a Student, languages: &'a Languages) -> Vec<SourceFile<'a>> {
    let mut sources = Vec::new();
    for (path, content) in &student.files {
        let name = file_name(path);
        let name = if extension(name) == "txt" {
            &name[..name.len() - ".txt".len()]
        } else {
            name
        };
        let name = String::from_utf8_lossy(&COPY_MARK.replace(name.as_bytes(), b"$2")).into_owned();
        let language = languages.for_file(name.as_ref());
        if let Content::Text(bytes) = content
            && (language.is_some() || HEADERS.contains(&extension(&name).as_str()))
            && !bytes.trim_ascii().is_empty()
        {
            sources.push(SourceFile {
                path,
                name,
                language,
                bytes,
                text: encoding::decode(bytes),
            });
        }
    }
    // So that `main.cpp` comes before `main-1.cpp` and `main (2).cpp`.
    let without_extension = |file: &SourceFile<'a>| {
        file.path
            .trim_end_matches(".txt")
            .rsplit_once('.')
            .map_or(file.path, |(stem, _)| stem)
    };
    sources.sort_by(|a, b| natord::compare(without_extension(a), without_extension(b)));
    sources
}

/// The entry, and whatever it needs. Of two files with one name, the nearer and then the later counts.
fn with_helpers<'s>(
    entry: &'s SourceFile<'s>,
    sources: &'s [SourceFile<'s>],
    entries: &[&SourceFile],
) -> Vec<&'s SourceFile<'s>> {
    let mut helpers: Vec<&SourceFile> = sources
        .iter()
        .filter(|file| entries.iter().all(|other| other.path != file.path))
        .collect();
    helpers.sort_by_key(|file| {
        file.folder()
            .split('/')
            .zip(entry.folder().split('/'))
            .take_while(|(a, b)| a == b)
            .count()
    });
    let mut program = vec![entry];
    let mut next = 0;
    while let Some(&file) = program.get(next) {
        for &helper in helpers.iter().rev() {
            if program.iter().all(|taken| taken.name != helper.name) && file.needs(helper) {
                program.push(helper);
            }
        }
        next += 1;
    }
    program
}

fn why_nothing(student: &Student) -> String {
    let mut sent = Vec::new();
    for (path, content) in &student.files {
        let path = escape::clipped(path.as_bytes(), 60);
        match content {
            Content::Unread(cause) => {
                return format!("{path} cannot be read: {}", escape::visible(cause));
            }
            Content::Text(bytes) if bytes.trim_ascii().is_empty() => {
                sent.push(format!("{path} (empty)"))
            }
            _ => sent.push(path),
        }
    }
    if sent.is_empty() {
        return "nothing was submitted".into();
    }
    if sent.len() > MOST_NAMES_LISTED {
        sent.truncate(MOST_NAMES_LISTED);
        sent.push("…".into());
    }
    format!("no source in a known language among: {}", sent.join(", "))
}

impl Student {
    /// Files that may have held a program, with why they were not read.
    pub fn unread(&self) -> Vec<String> {
        let mut unread = Vec::new();
        for (path, content) in &self.files {
            if let Content::Unread(cause) = content {
                unread.push(escape::visible(format!("{path} cannot be read: {cause}")));
            }
        }
        unread
    }
}

impl Attempt {
    fn of(program: &[&SourceFile]) -> Self {
        let entry = program[0];
        let mut files = Tree::new();
        for file in program {
            let name = if program.len() == 1 {
                format!("main.{}", entry.name.rsplit('.').next().unwrap_or_default())
            } else {
                // Folders below the entry's are kept, for `#include "lib/maze.h"`.
                format!(
                    "{}{}",
                    file.folder()
                        .strip_prefix(entry.folder())
                        .unwrap_or_default(),
                    file.name
                )
            };
            // A header is also put beside the entry, as if its folder were on the path of includes.
            if file.language.is_none() {
                files.insert(file.name.clone(), file.bytes.into());
            }
            files.insert(name, file.bytes.into());
        }
        Self {
            names: program.iter().map(|file| file.path.into()).collect(),
            language_key: entry
                .language
                .map(|language| language.key.clone())
                .unwrap_or_default(),
            files,
        }
    }

    /// Equal for attempts that are built from the same bytes.
    pub fn hash(&self) -> String {
        let hashes: Vec<_> = self
            .files
            .iter()
            .map(|(name, bytes)| (name, sha256(bytes)))
            .collect();
        sha256(format!("{hashes:?}"))
    }

    /// Equal for attempts that differ only in names, comments and layout. In a language that cannot be
    /// parsed, they may differ only in layout.
    pub fn fingerprint(&self) -> String {
        let mut skeletons = Vec::new();
        for bytes in self.files.values() {
            let bytes = encoding::decode(bytes);
            skeletons.push(
                match Syntax::of(&self.language_key)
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

    pub fn uses_header(&self) -> bool {
        uses_header(self.files.values())
    }

    pub(super) fn write(&self, folder: &Scratch) -> Result<Submission> {
        let mut paths = Vec::new();
        for (name, bytes) in &self.files {
            let refusal = || {
                Error::Invalid(format!(
                    "`{}` is not a name that a file can have",
                    escape::visible(name)
                ))
            };
            paths.push(folder.write(name, bytes)?.ok_or_else(refusal)?);
        }
        Ok(match &paths[..] {
            [only] => Submission::File(only.clone()),
            _ => Submission::Project(folder.path().into()),
        })
    }
}
