//! Reads the data files out of a zip or an FPS file.
//!
//! They are read into memory and never unpacked to disk, so an archive's paths can do no harm.

use std::io::{self, Cursor, Read, Seek};

use bytesize::ByteSize;
use quick_xml::events::Event;

use crate::plumbing::files::Tree;

/// The most that is unpacked.
const MOST_BYTES: ByteSize = ByteSize::mib(256);
/// A package may be a zip that holds `data.zip`.
const MOST_NESTING: u32 = 2;
/// Folders whose files are not tests.
const NOT_TESTS: [&str; 4] = [
    "__MACOSX",
    "invalid_input",
    "invalid_answer",
    "invalid_output",
];

/// What a file is to a dataset, going by its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Input,
    Answers,
    Zip,
    Fps,
}

impl FileKind {
    pub fn of(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "in" => Some(Self::Input),
            "ans" | "out" => Some(Self::Answers),
            "zip" => Some(Self::Zip),
            "xml" => Some(Self::Fps),
            _ => None,
        }
    }
}

pub fn is_skipped(component: &str) -> bool {
    NOT_TESTS.contains(&component)
        || (component.starts_with('.') && ![".", ".."].contains(&component))
}

/// The inputs and answers taken from archives so far.
pub struct Unpacked {
    pub files: Tree,
    room: u64,
}

impl Unpacked {
    pub fn new() -> Self {
        Self {
            files: Tree::new(),
            room: MOST_BYTES.as_u64(),
        }
    }

    /// Adds an archive's files, with `prefix` before their names.
    pub fn add(
        &mut self,
        role: FileKind,
        prefix: &str,
        source: impl Read + Seek,
    ) -> io::Result<()> {
        if role == FileKind::Zip {
            return self.add_zip(prefix, source, 1);
        }
        let bytes = self.read(source)?;
        self.add_fps(prefix, &bytes)
    }

    /// Counts the bytes as they come, because an archive can lie about its sizes.
    fn read(&mut self, source: impl Read) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        source.take(self.room + 1).read_to_end(&mut bytes)?;
        self.room = self
            .room
            .checked_sub(bytes.len() as u64)
            .ok_or_else(too_large)?;
        Ok(bytes)
    }

    fn add_zip(&mut self, prefix: &str, source: impl Read + Seek, depth: u32) -> io::Result<()> {
        let mut archive = zip::ZipArchive::new(source)?;
        let (mut packed, mut has_inputs) = (Vec::new(), false);
        for index in 0..archive.len() {
            let entry = archive.by_index(index)?;
            let name = format!("{prefix}{}", entry.name()?.replace('\\', "/"));
            let Some(role) = FileKind::of(&name).filter(|_| !name.split('/').any(is_skipped))
            else {
                continue;
            };
            if entry.size() > self.room {
                return Err(too_large());
            }
            let bytes = self.read(entry)?;
            has_inputs |= role == FileKind::Input;
            match role {
                FileKind::Input | FileKind::Answers => drop(self.files.insert(name, bytes)),
                FileKind::Zip | FileKind::Fps => packed.push((role, name + "/", bytes)),
            }
        }
        for (role, prefix, bytes) in packed.into_iter().filter(|_| !has_inputs) {
            if role == FileKind::Fps {
                self.add_fps(&prefix, &bytes)?;
            } else if depth < MOST_NESTING {
                self.add_zip(&prefix, Cursor::new(bytes), depth + 1)?;
            }
        }
        Ok(())
    }

    fn add_fps(&mut self, prefix: &str, bytes: &[u8]) -> io::Result<()> {
        let mut reader = quick_xml::Reader::from_reader(bytes);
        let (mut number, mut current) = (0, None);
        loop {
            let text = match reader.read_event().map_err(io::Error::other)? {
                Event::Eof => return Ok(()),
                Event::CData(text) => text.into_inner(),
                Event::Text(text) => text.into_inner(),
                event => {
                    current = match event {
                        Event::Start(tag) if tag.name().as_ref() == "test_input" => {
                            number += 1;
                            Some(format!("{prefix}{number}.in"))
                        }
                        Event::Start(tag) if tag.name().as_ref() == "test_output" => {
                            Some(format!("{prefix}{number}.out"))
                        }
                        _ => None,
                    };
                    continue;
                }
            };
            if let Some(name) = &current {
                self.files
                    .entry(name.clone())
                    .or_default()
                    .extend(text.bytes());
            }
        }
    }
}

fn too_large() -> io::Error {
    io::Error::other(format!("the data is over {MOST_BYTES} when unpacked"))
}
