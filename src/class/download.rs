//! The files of a folder or an archive, in memory. No name in it is ever used as a path.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

use bytesize::ByteSize;

use crate::plumbing::archive::{self, Packing, Unpacker};
use crate::plumbing::error::{Context, Error, Result};
use crate::plumbing::{encoding, escape, input};
use crate::run::Languages;

const SOURCE_LIMIT: ByteSize = ByteSize::mib(1);
const INNER_ARCHIVE_LIMIT: ByteSize = ByteSize::mib(64);
/// For the sources in all of one inner archive, and the archives in that.
const INNER_CONTENTS_LIMIT: ByteSize = ByteSize::mib(64);
const DOWNLOAD_LIMIT: ByteSize = ByteSize::gib(1);
/// Archives within archives within the download.
const MOST_NESTING: usize = 3;
pub const HEADERS: [&str; 4] = ["h", "hpp", "hh", "hxx"];
/// What tools put into a project, which may hold sources of their own.
const NOT_THE_STUDENTS: [&str; 7] = [
    "__MACOSX",
    "CMakeFiles",
    "__pycache__",
    "node_modules",
    "site-packages",
    "venv",
    "obj",
];

#[derive(Clone)]
pub enum Content {
    Text(Vec<u8>),
    /// A folder, or a file that cannot be part of a program.
    Other,
    /// Why a file that may be could not be read.
    Unread(String),
}

/// By path, with `/` between the parts. An inner archive stands as a folder.
pub type Files = BTreeMap<String, Content>;

pub fn extension(name: &str) -> String {
    Path::new(name)
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn is_junk(path: &str) -> bool {
    let is_junk =
        |part: &str| (part.starts_with('.') && part != "..") || NOT_THE_STUDENTS.contains(&part);
    path.split('/').any(is_junk) || ["Thumbs.db", "desktop.ini"].contains(&file_name(path))
}

pub struct Reader<'a> {
    pub languages: &'a Languages,
}

impl Reader<'_> {
    /// `None` for a file that is of no use whatever its size.
    fn limit_for(&self, name: &str) -> Option<ByteSize> {
        let extension = extension(name);
        if Packing::of(name).is_some() {
            Some(INNER_ARCHIVE_LIMIT)
        } else if self.languages.for_file(name.as_ref()).is_some()
            || extension == "txt"
            || HEADERS.contains(&extension.as_str())
        {
            Some(SOURCE_LIMIT)
        } else {
            None
        }
    }

    /// `output` is left out, in case it lies within the folder.
    pub fn read(&self, class: &Path, output: &Path) -> Result<Files> {
        let mut files = Files::new();
        if class.metadata().at("read", class)?.is_dir() {
            self.read_folder(class, output, &mut files)?;
        } else if let Some(packing) = Packing::of(&class.to_string_lossy()) {
            let mut unpacker = Unpacker::with_limit(DOWNLOAD_LIMIT);
            File::open(class)
                .and_then(|file| self.unpack(&mut unpacker, packing, file, "", 0, &mut files))
                .at("read", class)?;
        } else {
            return Err(Error::Invalid(format!(
                "{} is neither a folder nor an archive",
                escape::path(class)
            )));
        }
        Ok(files)
    }

    fn read_folder(&self, class: &Path, output: &Path, files: &mut Files) -> Result<()> {
        let output = output.canonicalize().ok();
        let name_of = |path: &Path| encoding::path_name(path.strip_prefix(class).unwrap_or(path));
        let is_wanted = |entry: &walkdir::DirEntry| {
            let is_output = entry.file_type().is_dir()
                && output.is_some()
                && entry.path().canonicalize().ok() == output;
            !is_output && !is_junk(&name_of(entry.path()))
        };
        for entry in walkdir::WalkDir::new(class)
            .min_depth(1)
            .into_iter()
            .filter_entry(is_wanted)
        {
            if files.len() > archive::MOST_FILES {
                return Err(archive::too_many_files()).at("read", class);
            }
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let Some(path) = error.path().filter(|path| *path != class) else {
                        return Err(error).at("read", class);
                    };
                    let cause = error
                        .io_error()
                        .map(ToString::to_string)
                        .unwrap_or_default();
                    files.insert(name_of(path) + "/", Content::Unread(cause));
                    continue;
                }
            };
            let name = name_of(entry.path());
            if entry.file_type().is_dir() {
                files.insert(name + "/", Content::Other);
                continue;
            }
            match self.limit_for(&name) {
                None => {
                    files.insert(name, Content::Other);
                }
                // A link could lead to another student's work, or to the teacher's own files.
                Some(_) if !entry.file_type().is_file() => {
                    files.insert(name, Content::Unread("it is a link".into()));
                }
                Some(limit) => self.add(name, input::read(entry.path(), limit), None, 0, files),
            }
        }
        Ok(())
    }

    fn unpack(
        &self,
        unpacker: &mut Unpacker,
        packing: Packing,
        source: impl Read + Seek,
        prefix: &str,
        depth: usize,
        files: &mut Files,
    ) -> io::Result<()> {
        let is_wanted = |name: &str, size| {
            !is_junk(name) && self.limit_for(name).is_some_and(|limit| size <= limit)
        };
        let unpacked = unpacker.unpack(packing, source, &is_wanted)?;
        for name in unpacked
            .left_out
            .iter()
            .filter(|name| !is_junk(name) && *name != "/")
        {
            let content = match self.limit_for(name) {
                Some(limit) if !name.ends_with('/') => {
                    Content::Unread(input::too_large(limit).to_string())
                }
                _ => Content::Other,
            };
            files.insert(format!("{prefix}{name}"), content);
        }
        for name in unpacked.broken_links {
            files.insert(
                format!("{prefix}{name}"),
                Content::Unread("it is a link".into()),
            );
        }
        for (name, bytes) in unpacked.files {
            // Each archive of a student's has a limit of its own, so that it can stop no other.
            let shared = if depth == 0 {
                None
            } else {
                Some(&mut *unpacker)
            };
            self.add(format!("{prefix}{name}"), Ok(bytes), shared, depth, files);
        }
        Ok(())
    }

    fn add(
        &self,
        name: String,
        bytes: io::Result<Vec<u8>>,
        unpacker: Option<&mut Unpacker>,
        depth: usize,
        files: &mut Files,
    ) {
        let content = match (bytes, Packing::of(&name)) {
            (Err(error), _) => Content::Unread(error.to_string()),
            (Ok(bytes), None) => Content::Text(bytes),
            (Ok(_), Some(_)) if depth == MOST_NESTING => {
                Content::Unread(format!("it lies within more than {MOST_NESTING} archives"))
            }
            (Ok(bytes), Some(packing)) => {
                let mut own = Unpacker::with_limit(INNER_CONTENTS_LIMIT);
                match self.unpack(
                    unpacker.unwrap_or(&mut own),
                    packing,
                    Cursor::new(bytes),
                    &format!("{name}/"),
                    depth + 1,
                    files,
                ) {
                    Ok(()) => Content::Other,
                    Err(error) => Content::Unread(error.to_string()),
                }
            }
        };
        files.insert(name, content);
    }
}
