//! One file, wherever it lies.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bytesize::ByteSize;

use crate::error::{Context, Error, Result};
use crate::input::{self, Limited};
use crate::{encoding, escape};

/// Enough to tell what a file is.
const OPENING: u64 = 1024;

/// Bytes that have not been read yet, and what to call them in a message.
#[derive(Clone)]
pub struct DataFile {
    pub label: String,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Stdin,
    Disk(PathBuf),
    Memory(Box<[u8]>),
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
            label: encoding::path_name(path),
            content: Content::Disk(path.into()),
        }
    }

    pub fn in_memory(label: String, bytes: Vec<u8>) -> Self {
        Self {
            label,
            content: Content::Memory(bytes.into()),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.content {
            Content::Disk(path) => Some(path),
            Content::Stdin | Content::Memory(_) => None,
        }
    }

    /// The contents of a file that is in memory.
    pub fn held(&self) -> Option<&[u8]> {
        match &self.content {
            Content::Memory(bytes) => Some(bytes),
            Content::Stdin | Content::Disk(_) => None,
        }
    }

    /// With no limit.
    pub fn stream(&self) -> Result<Box<dyn Read + Send + '_>> {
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

    pub fn open(&self, limit: ByteSize) -> Result<impl Read + '_> {
        if let Some(path) = self.path()
            && path
                .metadata()
                .is_ok_and(|file| file.len() > limit.as_u64())
        {
            return Err(input::too_large(limit)).at("read", path);
        }
        Ok(Limited::new(self.stream()?, limit))
    }

    pub fn bytes(&self, limit: ByteSize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(limit)?
            .read_to_end(&mut bytes)
            .at("read", self.label.as_ref())?;
        Ok(bytes)
    }

    pub fn text(&self, limit: ByteSize) -> Result<String> {
        let bytes = encoding::decode(&self.bytes(limit)?);
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// How its text begins. A file that cannot be read has no beginning.
    pub fn opening(&self) -> String {
        let mut bytes = Vec::new();
        if let Ok(stream) = self.stream() {
            let _ = stream.take(OPENING).read_to_end(&mut bytes);
        }
        String::from_utf8_lossy(&encoding::decode(&bytes)).into_owned()
    }
}
