//! What the user asked to have run.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use super::Languages;

use crate::plumbing::{encoding, escape};

#[derive(Clone, PartialEq)]
pub enum Submission {
    /// A source file or an executable.
    File(PathBuf),
    /// A folder that holds one program in several files.
    Project(PathBuf),
    /// A program and its arguments, never empty.
    Command(Vec<OsString>),
}

/// A file that was passed over. Both texts are safe to print.
#[derive(Clone, Serialize)]
pub struct Skipped {
    pub path: String,
    pub reason: String,
}

impl Submission {
    /// The file at `path`, or every program below it.
    pub fn find(path: &Path, languages: &Languages, skipped: &mut Vec<Skipped>) -> Vec<Self> {
        if !path.is_dir() {
            return vec![Self::File(path.into())];
        }
        let mut programs = Vec::new();
        let mut skip = |path: &Path, reason: String| {
            skipped.push(Skipped {
                path: escape::path(path),
                reason,
            })
        };
        for entry in visible_entries(path) {
            match entry {
                Err(error) => skip(
                    error.path().unwrap_or(path),
                    error
                        .io_error()
                        .map(ToString::to_string)
                        .unwrap_or_default(),
                ),
                // A stranger's link could point at the user's own files, for a compiler to quote.
                Ok(entry) if !entry.file_type().is_file() => {
                    skip(entry.path(), "a link or special file".into())
                }
                Ok(entry) if languages.is_program(entry.path()) => {
                    programs.push(Self::File(entry.into_path()))
                }
                Ok(entry) => skip(entry.path(), "not an executable or a known language".into()),
            }
        }
        programs.sort_by(|a, b| natord::compare(&a.name(), &b.name()));
        programs
    }

    /// As the user wrote it. Not escaped.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) | Self::Project(path) => encoding::path_name(path),
            Self::Command(words) => encoding::path_name(words.join(" ".as_ref()).as_ref()),
        }
    }

    /// The files that it is, or may be, made of.
    pub fn paths(&self) -> Vec<PathBuf> {
        match self {
            Self::File(path) => vec![path.clone()],
            Self::Project(folder) => visible_entries(folder)
                .flatten()
                .map(walkdir::DirEntry::into_path)
                .collect(),
            Self::Command(words) => words.iter().map(PathBuf::from).collect(),
        }
    }

    /// As arguments to tempter, to paste into a shell.
    pub fn shell_words(&self) -> String {
        match self {
            Self::File(path) | Self::Project(path) => {
                let looks_like_option = path.as_os_str().as_encoded_bytes().starts_with(b"-");
                let path = if looks_like_option {
                    &Path::new(".").join(path)
                } else {
                    path
                };
                escape::shell_word(path.as_ref())
            }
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

/// Everything below the folder that is neither a folder nor hidden. Links are not followed.
pub(super) fn visible_entries(
    folder: &Path,
) -> impl Iterator<Item = std::result::Result<walkdir::DirEntry, walkdir::Error>> + use<> {
    let is_visible = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().as_encoded_bytes();
        !name.starts_with(b".") && name != b"__MACOSX"
    };
    let walk = walkdir::WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    walk.filter_entry(is_visible)
        .filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()))
}

/// By its first bytes, because archives and FAT disks lose or invent the mode bits.
pub(super) fn is_executable(path: &Path) -> bool {
    let mut magic = [0; 4];
    if !path.is_file()
        || std::fs::File::open(path)
            .and_then(|mut file| file.read_exact(&mut magic))
            .is_err()
    {
        return false;
    }
    // Elsewhere, these bytes begin a Java class.
    let is_universal_binary = cfg!(target_os = "macos") && &magic == b"\xca\xfe\xba\xbe";
    is_universal_binary || matches!(&magic, b"\x7fELF" | [b'#', b'!', ..] | b"\xcf\xfa\xed\xfe")
}
