//! One student's attempts: those of their programs that are meant for this problem.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{Attempt, Evidence, Student};
use crate::adjustments::Line;
use crate::contents::Contents;
use crate::doubt::UnreadFile;
use crate::download::{Layout, Sender, SentFile};
use crate::online_text;
use crate::remark::Remark;
use tempter_judge::run::{Finder, FoundProgram, Languages, Lead, may_be_source};
use tempter_plumbing::error::Result;
use tempter_plumbing::escape;
use tempter_plumbing::files::{DataFile, Entry, Listing, extension};
use tempter_plumbing::hash::sha256;

/// Of more attempts than this, only the last are judged.
const MAX_ATTEMPTS: usize = 20;
/// For all of a student's attempts together. The last attempts get theirs first.
const MAX_FALLBACKS: usize = 20;
const MAX_NAMES_LISTED: usize = 5;
const MAX_NAME_CHARS: usize = 60;
/// Extensions of languages in which people write solutions, and for which we have no table.
const OTHER_LANGUAGES: [&str; 30] = [
    "adb", "asm", "bas", "clj", "cr", "dart", "erl", "ex", "exs", "f90", "fs", "groovy", "hs",
    "jl", "kts", "lisp", "lua", "m", "ml", "nim", "php", "pl", "r", "rb", "rkt", "scala", "swift",
    "ts", "vb", "zig",
];

/// Which of a student's attempts are candidates. Of those, the best counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum AttemptRule {
    // Those of the latest date, and all that have no date.
    #[default]
    #[value(skip)]
    Latest,
    // The last by name.
    Last,
    Best,
}

/// Where one of a student's files is from.
#[derive(Clone, Copy)]
struct Origin {
    work: usize,
    is_typed: bool,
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

/// Turns the student's work into attempts. `choice` is the line in which the teacher picks one.
pub(super) fn find(
    student: &mut Student,
    choice: Option<&Line>,
    layout: Layout,
    contents: &Contents,
    languages: &Languages,
) -> Result<()> {
    let (files, origins) = files_of(student, contents)?;
    let finder = Finder::new(&files, languages);
    let mut leads = finder.leads();
    if let Some((line, wanted)) = choice.zip(student.adjustment.program.as_ref()) {
        leads = vec![pick(leads, wanted).map_err(|cause| line.error(cause))?];
    } else if leads.iter().any(|lead| lead.says_yes) {
        leads.retain(|lead| lead.says_yes);
    }
    let surplus = leads.len().saturating_sub(MAX_ATTEMPTS);
    if surplus > 0 {
        let (found, kept) = (leads.len(), MAX_ATTEMPTS);
        student
            .remarks
            .push(Remark::TooManyPrograms { found, kept });
        student.unjudged = Some(leads[0].path().into());
    }
    let mut programs: Vec<FoundProgram> = leads[surplus..].iter().map(Lead::program).collect();
    let mut fallbacks_left = MAX_FALLBACKS;
    for program in programs.iter_mut().rev() {
        program.fallbacks.truncate(fallbacks_left);
        fallbacks_left -= program.fallbacks.len();
    }
    student.attempts.reserve_exact(programs.len());
    for (program, lead) in programs.iter().zip(&leads[surplus..]) {
        let Origin { work, is_typed } = origins[&program.paths[0]];
        let sender = &student.work[work].sender;
        let mut folders = program.paths[0]
            .split('/')
            .filter(|_| layout == Layout::Blackboard && sender.is_from_site);
        let time_sent = sender
            .handin
            .time_sent
            .or(folders.find_map(|folder| folder.parse().ok()));
        let attempt = |selection: &FoundProgram| Attempt {
            hash: hash_among(selection, &programs),
            work,
            time_sent,
            is_typed,
            is_minor: lead.is_minor,
            program: FoundProgram {
                fallbacks: Vec::new(),
                ..selection.clone()
            }
            .into(),
            fallbacks: Vec::new(),
        };
        student.attempts.push(Attempt {
            fallbacks: program.fallbacks.iter().map(attempt).collect(),
            ..attempt(program)
        });
    }
    let is_unknown_code = |path: &&String| {
        !may_be_source(path, languages) && OTHER_LANGUAGES.contains(&extension(path).as_str())
    };
    student.unjudged = student
        .unjudged
        .take()
        .or(files.keys().find(is_unknown_code).cloned());
    for (path, cause) in finder.unreadable() {
        let (path, cause) = (path.to_string(), cause.clone());
        student.unread.push(UnreadFile { path, cause });
    }
    for (path, entry) in &files {
        if let Entry::Unreadable(cause) = entry {
            let (path, cause) = (path.clone(), cause.clone());
            student.unread.push(UnreadFile { path, cause });
        }
    }
    if student.attempts.is_empty() {
        let unread = student.unread.first().map(UnreadFile::to_string);
        student.no_program = Some(unread.unwrap_or_else(|| why_nothing(&files)));
    }
    if student.work.iter().any(|work| !work.sender.is_in_download) {
        student.evidence.push(Evidence::Kept);
    }
    student.files = files.keys().cloned().collect();
    Ok(())
}

/// Where there are several senders, each gets a folder, but for the first that the site named.
fn files_of(student: &Student, contents: &Contents) -> Result<(Listing, HashMap<String, Origin>)> {
    let own = student
        .work
        .iter()
        .position(|work| work.sender.is_from_site);
    let (mut files, mut origins) = (Listing::new(), HashMap::new());
    let mut order: Vec<usize> = (0..student.work.len()).collect();
    order.sort_by_key(|&work| Some(work) != own);
    for work in order {
        let sender = &student.work[work].sender;
        let label = sender.label();
        let is_apart = student.work.len() > 1 && own != Some(work);
        for (mut path, entry, is_typed) in entries_of(sender, contents)? {
            if is_apart && !path.starts_with(&label) {
                path = format!("{label}/{path}");
            }
            while files.contains_key(&path) {
                path = format!("{label}/{path}");
            }
            origins.insert(path.clone(), Origin { work, is_typed });
            files.insert(path, entry);
        }
    }
    Ok((files, origins))
}

/// Each with its path, and whether it is a source from a page of online text.
fn entries_of(sender: &Sender, contents: &Contents) -> Result<Vec<(String, Entry, bool)>> {
    let in_memory = |path: &str, bytes| Entry::File(DataFile::in_memory(path.into(), bytes));
    let mut entries = Vec::new();
    for (path, file) in &sender.handin.files {
        let entry = match file {
            SentFile::Content(hash) => in_memory(path, contents.get(hash)?),
            SentFile::Unreadable(cause) => Entry::Unreadable(cause.clone()),
            SentFile::Unwanted => Entry::Unwanted,
        };
        if let Some(page) = entry
            .bytes()
            .filter(|_| path.ends_with(online_text::ENDING))
        {
            for (name, text) in online_text::sources(path, page) {
                entries.push((name.clone(), in_memory(&name, text.into()), true));
            }
        }
        entries.push((path.clone(), entry, false));
    }
    Ok(entries)
}

/// By its whole path, or else by the end of it.
fn pick<'a>(mut leads: Vec<Lead<'a>>, wanted: &str) -> std::result::Result<Lead<'a>, String> {
    let wanted = wanted.replace('\\', "/");
    let listed: Vec<String> = leads.iter().map(|it| it.path().into()).collect();
    if listed.contains(&wanted) {
        leads.retain(|it| it.path() == wanted);
    } else {
        leads.retain(|it| it.path().ends_with(&format!("/{wanted}")));
    }
    match leads.pop() {
        Some(lead) if leads.is_empty() => Ok(lead),
        _ if listed.is_empty() => Err("this student sent no program".into()),
        _ => Err(format!("`program` has to be one of: {}", listed.join(", "))),
    }
}

/// Two classes that use each other may both have a `main`. Then the files alone do not say which program it is.
fn hash_among(program: &FoundProgram, all: &[FoundProgram]) -> String {
    let sources = &program.sources;
    let hash = program_hash(
        sources
            .files
            .iter()
            .map(|(name, bytes)| (name.clone(), sha256(bytes))),
    );
    let is_twin = |other: &FoundProgram| {
        other.sources.named[0] != sources.named[0] && other.sources.files == sources.files
    };
    if all.iter().flat_map(FoundProgram::selections).any(is_twin) {
        return sha256(hash + &sources.named[0]);
    }
    hash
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

/// From the name and the hash of each source, in order. Graded folders keep their marks under it.
pub fn program_hash(sources: impl Iterator<Item = (String, String)>) -> String {
    sha256(
        sources
            .map(|(name, hash)| format!("{name}\0{hash}\0"))
            .collect::<String>(),
    )
}
