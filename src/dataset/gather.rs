//! Finds the inputs and their answer files in a folder, an archive or a single file.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::archive::{FileKind, Unpacked, is_skipped};
use super::manifest::Manifest;
use crate::plumbing::error::{Context, Error, Result};
use crate::plumbing::escape;
use crate::plumbing::notes::Notes;

/// Bytes that have not been read yet, and what to call them in a message.
pub struct DataFile {
    pub label: String,
    content: Content,
}

enum Content {
    Stdin,
    Disk(PathBuf),
    Memory(Vec<u8>),
}

impl DataFile {
    /// The file at `path`, or standard input for `-`.
    pub fn at(path: &Path) -> Self {
        if path == Path::new("-") {
            return Self {
                label: "stdin".into(),
                content: Content::Stdin,
            };
        }
        Self {
            label: path.to_string_lossy().into(),
            content: Content::Disk(path.into()),
        }
    }

    pub fn open(&self) -> Result<Box<dyn Read + Send + '_>> {
        Ok(match &self.content {
            Content::Stdin => Box::new(io::stdin()),
            Content::Disk(path) if path.is_dir() => {
                return Err(Error::Invalid(format!(
                    "{} is a folder",
                    escape::path(path)
                )));
            }
            Content::Disk(path) => Box::new(File::open(path).at("read", path)?),
            Content::Memory(bytes) => Box::new(&bytes[..]),
        })
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open()?
            .read_to_end(&mut bytes)
            .at("read", self.label.as_ref())?;
        Ok(bytes)
    }
}

/// An input that has not been parsed yet.
pub struct TestFiles {
    pub name: String,
    pub input: DataFile,
    pub answers: Option<DataFile>,
}

/// The inputs in natural order.
pub fn gather(data: &Path, notes: &dyn Notes) -> Result<Vec<TestFiles>> {
    let mut files = BTreeMap::new();
    let mut archives = Vec::new();
    if data.is_dir() {
        let walk = walkdir::WalkDir::new(data)
            .follow_links(true)
            .min_depth(1)
            .sort_by_file_name();
        for entry in walk
            .into_iter()
            .filter_entry(|entry| !is_skipped(&entry.file_name().to_string_lossy()))
        {
            let entry = entry.at("read", data)?;
            let name = entry
                .path()
                .strip_prefix(data)
                .unwrap_or(entry.path())
                .to_string_lossy()
                .into_owned();
            match FileKind::of(&name).filter(|_| entry.file_type().is_file()) {
                Some(FileKind::Input | FileKind::Answers) => {
                    files.insert(name, DataFile::at(entry.path()));
                }
                Some(role) => archives.push((role, name + "/", entry.into_path())),
                None => {}
            }
        }
        // Beside loose inputs, an archive is most likely a copy of them.
        archives.retain(|_| {
            !files
                .keys()
                .any(|name| FileKind::of(name) == Some(FileKind::Input))
        });
        if let Some(manifest) = Manifest::read(data)
            && let Some(name) = manifest.first_change(data)
        {
            notes.remark(format!(
                "{} is missing, or has changed since it was built",
                escape::visible(name)
            ));
        }
    } else if let Some(role @ (FileKind::Zip | FileKind::Fps)) =
        FileKind::of(&data.to_string_lossy())
    {
        archives.push((role, String::new(), data.into()));
    } else {
        return Ok(vec![lone_input(data)]);
    }

    let mut unpacked = Unpacked::new();
    for (role, prefix, path) in archives {
        File::open(&path)
            .and_then(|file| unpacked.add(role, &prefix, file))
            .at("read", &path)?;
    }
    for (name, bytes) in unpacked.files {
        let label = format!("{}/{name}", data.to_string_lossy());
        files.insert(
            name,
            DataFile {
                label,
                content: Content::Memory(bytes),
            },
        );
    }
    let sources = pair_up(files, notes);
    if sources.is_empty() {
        return Err(Error::Invalid(format!(
            "no tests in {}: an input's name ends in .in",
            escape::path(data)
        )));
    }
    Ok(sources)
}

fn lone_input(path: &Path) -> TestFiles {
    let beside = ["ans", "out"].map(|extension| path.with_extension(extension));
    let answers = beside
        .iter()
        .find(|other| *other != path && other.is_file())
        .map(|other| DataFile::at(other));
    let name = DataFile::at(path.file_stem().unwrap_or_default().as_ref()).label;
    TestFiles {
        name,
        input: DataFile::at(path),
        answers,
    }
}

fn pair_up(files: BTreeMap<String, DataFile>, notes: &dyn Notes) -> Vec<TestFiles> {
    let mut sources = Vec::new();
    let mut answers = BTreeMap::new();
    for (path, blob) in files {
        let name = path
            .rsplit_once('.')
            .map_or("", |(stem, _)| stem)
            .to_owned();
        if FileKind::of(&path) == Some(FileKind::Input) {
            sources.push(TestFiles {
                name,
                input: blob,
                answers: None,
            });
        } else {
            // `.ans` sorts first and wins: beside it, `.out` is usually some program's output.
            answers.entry(name).or_insert(blob);
        }
    }
    for source in &mut sources {
        source.answers = answers.remove(&source.name);
    }
    for file in answers.values() {
        notes.remark(format!(
            "{} has no input beside it",
            escape::visible(&file.label)
        ));
    }
    sources.sort_by(|a, b| natord::compare(&a.name, &b.name));
    sources
}
