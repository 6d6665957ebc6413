//! Files by the hash of their bytes. None is ever changed or removed.

use std::collections::BTreeMap;
use std::path::PathBuf;

use bytesize::ByteSize;

use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::hash::sha256;
use tempter_plumbing::input::{self, Inputs};
use tempter_plumbing::output::NewFile;

const FILE_LIMIT: ByteSize = ByteSize::mib(64);

pub struct Contents {
    folder: PathBuf,
    unsaved: BTreeMap<String, Vec<u8>>,
}

impl Contents {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self {
            folder,
            unsaved: BTreeMap::new(),
        }
    }

    /// Gives their hash. They are on disk only after `save`.
    pub fn add(&mut self, bytes: Vec<u8>) -> String {
        let hash = sha256(&bytes);
        self.unsaved.insert(hash.clone(), bytes);
        hash
    }

    pub fn get(&self, hash: &str) -> Result<Vec<u8>> {
        self.unsaved
            .get(hash)
            .cloned()
            .map_or_else(|| self.read(hash), Ok)
    }

    pub fn path(&self, hash: &str) -> PathBuf {
        self.folder.join(hash)
    }

    /// A damaged file is written again.
    pub fn save(&mut self) -> Result<()> {
        for (hash, bytes) in std::mem::take(&mut self.unsaved) {
            if self.read(&hash).is_err() {
                NewFile::create(&self.path(&hash), &Inputs::default())?.commit(&bytes)?;
            }
        }
        Ok(())
    }

    fn read(&self, hash: &str) -> Result<Vec<u8>> {
        let path = self.path(hash);
        let bytes = input::read(&path, FILE_LIMIT).at("read", &path)?;
        if sha256(&bytes) != hash {
            return Err(Error::Invalid(format!(
                "{} is damaged; give the download that it came from again",
                escape::path(&path)
            )));
        }
        Ok(bytes)
    }
}
