//! Finds the inputs and their answer files in a folder, an archive or a single file.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::archive::{Role, Unpacked, is_skipped};
use super::manifest::Manifest;
use crate::plumbing::error::{Context, Result, refused};
use crate::plumbing::escape;

/// Bytes that have not been read yet, and what to call them in a message.
pub struct Blob {
    pub label: String,
    content: Content,
}

enum Content {
    Stdin,
    Disk(PathBuf),
    Memory(Vec<u8>),
}

impl Blob {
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
                return Err(refused!("{} is a folder", escape::path(path)));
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
pub struct Source {
    pub name: String,
    pub input: Blob,
    pub answers: Option<Blob>,
}

/// The inputs in natural order, and notes on what is amiss around them.
pub fn gather(data: &Path) -> Result<(Vec<Source>, Vec<String>)> {
    let mut notes = Vec::new();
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
            match Role::of(&name).filter(|_| entry.file_type().is_file()) {
                Some(Role::Input | Role::Answers) => {
                    drop(files.insert(name, Blob::at(entry.path())))
                }
                Some(role) => archives.push((role, name + "/", entry.into_path())),
                None => {}
            }
        }
        // Beside loose inputs, an archive is most likely a copy of them.
        archives.retain(|_| !files.keys().any(|name| Role::of(name) == Some(Role::Input)));
        let changed = Manifest::read(data).and_then(|manifest| manifest.first_change(data));
        notes.extend(changed.map(|name| {
            format!(
                "{} is missing, or has changed since it was built",
                escape::visible(name)
            )
        }));
    } else if let Some(role @ (Role::Zip | Role::Fps)) = Role::of(&data.to_string_lossy()) {
        archives.push((role, String::new(), data.into()));
    } else {
        return Ok((vec![lone_input(data)], notes));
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
            Blob {
                label,
                content: Content::Memory(bytes),
            },
        );
    }
    let sources = pair_up(files, &mut notes);
    if sources.is_empty() {
        return Err(refused!(
            "no tests in {}: an input's name ends in .in",
            escape::path(data)
        ));
    }
    Ok((sources, notes))
}

fn lone_input(path: &Path) -> Source {
    let beside = ["ans", "out"].map(|extension| path.with_extension(extension));
    let answers = beside
        .iter()
        .find(|other| *other != path && other.is_file())
        .map(|other| Blob::at(other));
    let name = Blob::at(path.file_stem().unwrap_or_default().as_ref()).label;
    Source {
        name,
        input: Blob::at(path),
        answers,
    }
}

fn pair_up(files: BTreeMap<String, Blob>, notes: &mut Vec<String>) -> Vec<Source> {
    let mut sources = Vec::new();
    let mut answers = BTreeMap::new();
    for (path, blob) in files {
        let name = path
            .rsplit_once('.')
            .map_or("", |(stem, _)| stem)
            .to_owned();
        if Role::of(&path) == Some(Role::Input) {
            sources.push(Source {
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
    notes.extend(
        answers
            .values()
            .map(|blob| format!("{} has no input beside it", escape::visible(&blob.label))),
    );
    sources.sort_by(|a, b| natord::compare(&a.name, &b.name));
    sources
}
