//! A submission, before and after it is made ready to run.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use super::hints::{Imports, contains};
use super::protocol::Job;
use super::{Ending, Languages, Limit, Limits, Outcome};
use crate::plumbing::error::{Context, Error, Result};
use crate::plumbing::escape;
use crate::plumbing::notes::Notes;

/// What the user asked to have run.
#[derive(Clone)]
pub enum Submission {
    /// A source file or an executable.
    File(PathBuf),
    /// A program and its arguments, never empty.
    Command(Vec<OsString>),
}

impl Submission {
    /// The file at `path`, or every program below it.
    pub fn find(path: &Path, languages: &Languages, notes: &dyn Notes) -> Result<Vec<Self>> {
        if !path.is_dir() {
            return Ok(vec![Self::File(path.into())]);
        }
        let mut programs = Vec::new();
        let is_hidden = |name: &str| name.starts_with('.') || name == "__MACOSX";
        let walk = walkdir::WalkDir::new(path)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter();
        for entry in walk.filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy())) {
            let entry = match entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) => entry,
                Err(error) => {
                    notes.remark(format!("skipped: {}", escape::visible(error.to_string())));
                    continue;
                }
            };
            // A stranger's link could point at the user's own files, for a compiler to quote.
            if !entry.file_type().is_file() {
                notes.remark(format!(
                    "skipped {}: a link or special file",
                    escape::path(entry.path())
                ));
            } else if languages.for_file(entry.path()).is_some() || is_executable(entry.path()) {
                programs.push(entry.into_path());
            } else {
                notes.remark(format!(
                    "skipped {}: not an executable or a known language",
                    escape::path(entry.path())
                ));
            }
        }
        if programs.is_empty() {
            return Err(Error::Invalid(format!(
                "no programs in {}",
                escape::path(path)
            )));
        }
        programs.sort_by(|a, b| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()));
        Ok(programs.into_iter().map(Self::File).collect())
    }

    /// As the user wrote it. Not escaped.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.to_string_lossy().into(),
            Self::Command(words) => words.join(" ".as_ref()).to_string_lossy().into(),
        }
    }

    /// As arguments to tempter, to paste into a shell.
    pub fn shell_words(&self) -> String {
        match self {
            Self::File(path) if path.as_os_str().as_encoded_bytes().starts_with(b"-") => {
                escape::shell_word(Path::new(".").join(path).as_ref())
            }
            Self::File(path) => escape::shell_word(path.as_ref()),
            Self::Command(words) => {
                let quoted: Vec<_> = words.iter().map(|word| escape::shell_word(word)).collect();
                format!("-- {}", quoted.join(" "))
            }
        }
    }
}

impl Serialize for Submission {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.name().serialize(serializer)
    }
}

/// By its first bytes, because archives and FAT disks lose or invent the mode bits.
pub(super) fn is_executable(path: &Path) -> bool {
    let mut magic = [0; 4];
    let read = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic));
    read.is_ok() && matches!(&magic, b"\x7fELF" | [b'#', b'!', ..] | b"\xcf\xfa\xed\xfe")
        || (cfg!(target_os = "macos") && &magic == b"\xca\xfe\xba\xbe")
}

/// The bytes of a submitted file.
pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    let metadata = path.metadata().at("read", path)?;
    if !metadata.is_file() || metadata.len() > 1 << 28 {
        return Err(Error::Invalid(format!(
            "{} is not a regular file of at most 256 MiB",
            escape::path(path)
        )));
    }
    std::fs::read(path).at("read", path)
}

pub enum Prepared {
    Ready(Box<Program>),
    /// What the compiler said, safe to print.
    CompileError(String),
}

/// Something that can be run.
pub struct Program {
    pub(super) job: Job,
    pub(super) imports: Imports,
    pub(super) out_of_memory: Vec<String>,
    pub language: Option<String>,
    pub notes: Vec<String>,
}

impl Program {
    /// With its language's time factor and memory allowance applied.
    pub fn limits(&self) -> Limits {
        self.job.limits
    }

    /// Why the sandbox may be to blame for a failure.
    pub fn guard_hint(&self, outcome: &Outcome) -> Option<&'static str> {
        self.imports.hint(&self.job.guards, &outcome.stderr)
    }

    /// Whether the program could read `path`, given that files are guarded.
    pub fn is_granted(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else {
            return false;
        };
        let mut grants = self
            .job
            .guards
            .read
            .iter()
            .filter_map(|grant| Path::new(grant).canonicalize().ok());
        self.job.guards.confinement.files
            && grants.any(|grant| path.starts_with(&grant) || grant.starts_with(&path))
    }

    /// A runtime that is refused memory crashes before any of it is resident.
    pub(super) fn classify(&self, mut outcome: Outcome) -> Outcome {
        let crashed = matches!(outcome.ending, Ending::Exited(1..) | Ending::Signalled(_));
        if crashed
            && self
                .out_of_memory
                .iter()
                .any(|text| contains(&outcome.stderr, text.as_bytes()))
        {
            outcome.ending = Ending::Exceeded(Limit::Memory);
        }
        outcome
    }
}
