//! Reading with a limit, and knowing what has been read.

use std::collections::HashSet;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use bytesize::ByteSize;

/// For a plan, a language table, a manifest or a package's settings.
pub const SETTINGS_LIMIT: ByteSize = ByteSize::mib(4);

/// Fails, and does not merely end, once more than its limit has been read.
pub struct Limited<R> {
    source: io::Take<R>,
    limit: ByteSize,
}

impl<R: Read> Limited<R> {
    pub fn new(source: R, limit: ByteSize) -> Self {
        Self {
            source: source.take(limit.as_u64() + 1),
            limit,
        }
    }
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        if self.source.limit() == 0 {
            return Err(too_large(self.limit));
        }
        Ok(count)
    }
}

pub fn too_large(limit: ByteSize) -> io::Error {
    io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("it is over the limit of {limit}"),
    )
}

pub fn read(path: &Path, limit: ByteSize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > limit.as_u64() {
        return Err(too_large(limit));
    }
    let mut bytes = Vec::new();
    Limited::new(file, limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// One file, by whichever name or link it is reached.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FileId {
    device: u64,
    inode: u64,
}

impl FileId {
    pub fn of(metadata: &Metadata) -> Self {
        Self {
            device: metadata.dev(),
            inode: metadata.ino(),
        }
    }
}

/// The files that a command reads, and so must never replace.
#[derive(Clone, Default)]
pub struct Inputs(HashSet<FileId>);

impl Inputs {
    pub fn add(&mut self, path: impl AsRef<Path>) {
        if let Ok(metadata) = path.as_ref().metadata() {
            self.0.insert(FileId::of(&metadata));
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.extend(&other.0);
    }

    pub fn hold(&self, file: &Metadata) -> bool {
        self.0.contains(&FileId::of(file))
    }
}
