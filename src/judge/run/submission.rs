//! What the user asked to have run.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{FoundProgram, SOURCE_LIMIT};
use tempter_plumbing::files::{Purpose, Reader};
use tempter_plumbing::{encoding, escape};

#[derive(Clone, PartialEq)]
pub enum Submission {
    /// A source file or an executable.
    File(PathBuf),
    /// A folder that holds one program in several files.
    Project(PathBuf),
    /// A program in memory, from an archive or a class.
    Found(Arc<FoundProgram>),
    /// A program and its arguments, never empty.
    Command(Vec<OsString>),
}

/// A file that was skipped. Both texts are safe to print.
#[derive(Clone, Serialize)]
pub struct Skipped {
    pub path: String,
    pub reason: String,
}

impl Submission {
    /// As the user wrote it. Not escaped.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) | Self::Project(path) => encoding::path_name(path),
            Self::Found(found) => found.paths[0].clone(),
            Self::Command(words) => encoding::path_name(words.join(" ".as_ref()).as_ref()),
        }
    }

    /// The files that it is, or may be, made of.
    pub fn paths(&self) -> Vec<PathBuf> {
        match self {
            Self::File(path) => vec![path.clone()],
            Self::Project(folder) => {
                let any_file = |_: &str| Some(SOURCE_LIMIT);
                let listing = Reader::new(Purpose::Programs, &any_file).read(folder);
                listing
                    .unwrap_or_default()
                    .keys()
                    .map(|name| folder.join(name))
                    .collect()
            }
            Self::Found(_) => Vec::new(),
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
            Self::Found(found) => Self::File((&found.paths[0]).into()).shell_words(),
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
