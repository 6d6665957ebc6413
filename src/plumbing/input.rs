//! Reading with a limit, and knowing what has been read.

use std::collections::HashMap;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;

use crate::hash::{sha256, sha256_of_file};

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
pub struct Inputs(HashMap<FileId, PathBuf>);

impl Inputs {
    pub fn add(&mut self, path: impl AsRef<Path>) {
        if let Ok(metadata) = path.as_ref().metadata() {
            self.0.insert(FileId::of(&metadata), path.as_ref().into());
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }

    pub fn hold(&self, file: &Metadata) -> bool {
        self.0.contains_key(&FileId::of(file))
    }

    /// Of all that they hold. `None` unless there are some, and each is a file that can be read again.
    pub fn hash(&self) -> Option<String> {
        let mut paths: Vec<PathBuf> = self
            .0
            .values()
            .map(|path| path.canonicalize().ok())
            .collect::<Option<_>>()?;
        paths.sort();
        let hash = |path: &PathBuf| path.is_file().then(|| sha256_of_file(path).ok())?;
        let hashes: Option<String> = paths.iter().map(hash).collect();
        hashes.filter(|it| !it.is_empty()).map(sha256)
    }
}
