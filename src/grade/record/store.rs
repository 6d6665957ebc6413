//! The record on disk, in a hidden folder that only its owner can enter:
//!
//! ```text
//! .tempter/record.json            the record
//! .tempter/files/HASH             each file that was sent, and the language table
//! .tempter/tests/HASH/            each dataset
//! .tempter/marks/ROUND-HASH.json  each program's mark, saved as soon as it is known
//! .tempter/lock
//! ```

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::ErrorKind;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{FORMAT, Record};
use crate::contents::Contents;
use crate::mark::Mark;
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::input::{self, Inputs};
use tempter_plumbing::output::{NewFile, make_private};

const OWN: &str = ".tempter";
pub(super) const RECORD: &str = "record.json";
const FILE_LIMIT: ByteSize = ByteSize::gib(1);

pub struct Store {
    pub folder: PathBuf,
    lock: Option<File>,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Serialize)]
struct Versioned<'a> {
    format: u32,
    #[serde(flatten)]
    record: &'a Record,
}

impl Store {
    /// For reading only. Files are replaced whole, so that needs no lock.
    pub fn at(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            lock: None,
        }
    }

    /// Takes the lock, if there is a record to read. It makes no folder, so bad input leaves none behind.
    pub fn open(folder: &Path) -> Result<Self> {
        let mut store = Self::at(folder);
        if store.own().is_dir() {
            store.lock()?;
        }
        Ok(store)
    }

    /// Comes before the first write. It fails if another run has begun a record since `open`.
    pub fn claim(&mut self) -> Result<()> {
        fs::create_dir_all(&self.folder).at("write", &self.folder)?;
        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(self.own())
            .at("write in", &self.folder)?;
        if self.lock.is_none() {
            self.lock()?;
            if self.own().join(RECORD).exists() {
                return Err(self.busy());
            }
        }
        make_private(&self.own()).at("write in", &self.folder)
    }

    fn lock(&mut self) -> Result<()> {
        let file = File::create(self.own().join("lock")).at("write in", &self.folder)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(self.busy()),
            Err(TryLockError::Error(error)) if error.kind() != ErrorKind::Unsupported => {
                return Err(error).at("lock", &self.folder);
            }
            _ => self.lock = Some(file),
        }
        Ok(())
    }

    fn busy(&self) -> Error {
        Error::Occupied(format!(
            "another `tempter grade` is writing to {}; run this one again when that has ended",
            escape::path(&self.folder)
        ))
    }

    pub fn own(&self) -> PathBuf {
        self.folder.join(OWN)
    }

    pub fn contents(&self) -> Contents {
        Contents::in_folder(self.own().join("files"))
    }

    pub fn tests(&self, name: &str) -> PathBuf {
        self.own().join("tests").join(name)
    }

    /// The rest of a path that leads into the folder.
    pub fn within<'p>(&self, path: &'p Path) -> Option<&'p Path> {
        path.strip_prefix(&self.folder).ok()
    }

    /// That of the record, if there is one.
    pub fn format(&self) -> Result<Option<u32>> {
        if self.folder.as_os_str().is_empty() || !self.own().join(RECORD).exists() {
            return Ok(None);
        }
        let Version { format } = self.load(RECORD)?;
        if format > FORMAT {
            let folder = escape::path(&self.folder);
            return Err(Error::Invalid(format!(
                "{folder} has format {format}, which needs a newer tempter"
            )));
        }
        Ok(Some(format))
    }

    pub fn record(&self) -> Result<Record> {
        self.load(RECORD)
    }

    pub fn save(&self, record: &Record) -> Result<()> {
        self.keep(
            RECORD,
            &Versioned {
                format: FORMAT,
                record,
            },
        )
    }

    /// One that is damaged is worked out again.
    pub fn mark(&self, round: u32, hash: &str) -> Option<Mark> {
        self.load(&mark_name(round, hash)).ok()
    }

    pub fn keep_mark(&self, round: u32, hash: &str, mark: &Mark) -> Result<()> {
        self.keep(&mark_name(round, hash), mark)
    }

    pub(super) fn load<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let path = self.own().join(name);
        serde_json::from_slice(&input::read(&path, FILE_LIMIT).at("read", &path)?).map_err(
            |error| {
                let (path, cause) = (escape::path(&path), escape::visible(error.to_string()));
                Error::Invalid(format!(
                    "{path} is damaged: {cause}. Restore it, or choose another folder"
                ))
            },
        )
    }

    pub(super) fn keep(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let path = self.own().join(name);
        let mut file = NewFile::create(&path, &Inputs::default())?;
        file.append_json(value)?;
        file.commit(b"")?;
        make_private(&path).at("write", &path)
    }
}

fn mark_name(round: u32, hash: &str) -> String {
    format!("marks/{round}-{hash}.json")
}
