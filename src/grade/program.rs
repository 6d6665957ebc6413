//! One student's attempts: those of their programs that are meant for this problem.

use std::sync::{Arc, OnceLock};

use super::sender::{Layout, Sender};
use super::{Moment, Student, names};
use crate::files::{Entry, Listing};
use crate::plumbing::folder::Tree;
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
pub struct Attempt {
    program: Arc<FoundProgram>,
    /// Equal for attempts that are built from the same bytes.
    pub hash: String,
    /// When it was sent, if its name says so.
    pub time_sent: Option<Moment>,
    fingerprint: Arc<OnceLock<String>>,
}

/// Which of a student's attempts are candidates. Of those, the best counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AttemptRule {
    /// Those of the latest date, and all that have no date.
    Latest,
    /// The last by name.
    Last,
    Best,
}

impl AttemptRule {
    pub fn candidates(self, attempts: &[Attempt]) -> Vec<&Attempt> {
        let latest = attempts.iter().filter_map(|it| it.time_sent).max();
        let mut candidates: Vec<&Attempt> = attempts.iter().collect();
        match self {
            Self::Latest => {
                candidates.retain(|it| it.time_sent.is_none() || it.time_sent == latest)
            }
            Self::Last => candidates = attempts.last().into_iter().collect(),
            Self::Best => {}
        }
        candidates
    }
}

/// Turns the student's senders into attempts. It fails only if the teacher has picked a program that is
/// not there.
pub(super) fn find_attempts(
    student: &mut Student,
    layout: Layout,
    languages: &Languages,
) -> Result<(), String> {
    let files = take_files(student);
    let mut programs = run::programs(&files, languages);
    if let Some(wanted) = &student.adjustment.program {
        programs = vec![pick(programs, wanted)?];
    } else if programs.iter().any(says_yes) {
        // A generator of tests, or another assignment, is no attempt at this one.
        programs.retain(says_yes);
    }
    let surplus = programs.len().saturating_sub(MAX_ATTEMPTS);
    if surplus > 0 {
        student.remarks.push(format!(
            "of {} programs, only the last {MAX_ATTEMPTS} are candidates",
            programs.len()
        ));
    }
    for program in programs.drain(surplus..) {
        let dated_folder = program.paths[0]
            .split_once('/')
            .filter(|_| layout == Layout::Blackboard);
        student.attempts.push(Attempt {
            hash: hash(&program),
            time_sent: dated_folder.and_then(|(folder, _)| folder.parse().ok()),
            program: program.into(),
            fingerprint: Arc::default(),
        });
    }
    for (path, entry) in &files {
        if let Entry::Unreadable(cause) = entry {
            let path = escape::clipped(path.as_bytes(), MAX_NAME_CHARS);
            student
                .unread
                .push(format!("{path} cannot be read: {cause}"));
        }
    }
    if student.attempts.is_empty() {
        student.no_program = Some(
            student
                .unread
                .first()
                .cloned()
                .unwrap_or_else(|| why_nothing(&files)),
        );
    }
    student.files = files.into_keys().collect();
    Ok(())
}

/// Where there are several senders, each that the site did not name gets a folder.
fn take_files(student: &mut Student) -> Listing {
    let senders = std::mem::take(&mut student.senders);
    let is_alone = senders.len() == 1;
    let is_groups = |sender: &Sender| {
        student
            .group
            .as_ref()
            .is_some_and(|group| names::key(group) == names::key(&sender.name))
    };
    student.has_only_groups_work = is_alone && is_groups(&senders[0]);
    let mut files = Listing::new();
    for sender in senders {
        let label = sender.label();
        let is_own = sender.is_from_site && student.site_folder.is_none();
        if is_own {
            student.site_folder = Some((sender.name, sender.id.clone()));
        }
        if sender.is_kept {
            student.evidence.push("kept from before".into());
        }
        student.is_late |= sender.is_late;
        for (path, entry) in sender.files {
            let needs_folder =
                !is_alone && !is_own && (!path.starts_with(&label) || files.contains_key(&path));
            files.insert(
                if needs_folder {
                    format!("{label}/{path}")
                } else {
                    path
                },
                entry,
            );
        }
    }
    files
}

/// By its whole path, or else by the end of it.
fn pick(mut programs: Vec<FoundProgram>, wanted: &str) -> Result<FoundProgram, String> {
    let wanted = wanted.replace('\\', "/");
    let listed: Vec<String> = programs.iter().map(|it| it.paths[0].clone()).collect();
    if listed.contains(&wanted) {
        programs.retain(|it| it.paths[0] == wanted);
    } else {
        programs.retain(|it| it.paths[0].ends_with(&format!("/{wanted}")));
    }
    match programs.pop() {
        Some(program) if programs.is_empty() => Ok(program),
        _ if listed.is_empty() => Err("this student sent no program".into()),
        _ => Err(format!("`program` has to be one of: {}", listed.join(", "))),
    }
}

fn says_yes(program: &FoundProgram) -> bool {
    program.sources.files.values().any(|bytes| {
        let text = encoding::decode(bytes);
        let mut words = text.split(|byte| !byte.is_ascii_alphanumeric());
        words.any(|word| word.eq_ignore_ascii_case(b"yes"))
    })
}

fn why_nothing(files: &Listing) -> String {
    let mut sent = Vec::new();
    for (path, entry) in files {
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

/// Marks are stored under this, so if it changes, every graded folder is judged again.
fn hash(program: &FoundProgram) -> String {
    let mut hashes = Vec::new();
    for (name, bytes) in &program.sources.files {
        hashes.push((name.clone(), sha256(bytes)));
    }
    if let ([path], [(name, _)]) = (&program.paths[..], &mut hashes[..]) {
        let extension = path.trim_end_matches(".txt").rsplit('.').next();
        *name = format!("main.{}", extension.unwrap_or_default());
    }
    sha256(format!("{hashes:?}"))
}

impl Attempt {
    /// As the student named them, the main one first.
    pub fn names(&self) -> &[String] {
        &self.program.paths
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
    pub fn fingerprint(&self) -> &str {
        self.fingerprint.get_or_init(|| self.hash_of_skeletons())
    }

    fn hash_of_skeletons(&self) -> String {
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
