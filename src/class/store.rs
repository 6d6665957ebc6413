//! The output folder of `grade`, and what is kept there from one run to the next.
//!
//! Each mark is saved as soon as it is known, under a hash of everything that it depends on. A file
//! for people is replaced only if it is just as tempter left it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, DirBuilder, File};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Mark;
use crate::plumbing::error::{Context, Error, Result};
use crate::plumbing::escape;
use crate::plumbing::folder::{Tree, Written};
use crate::plumbing::hash::sha256;
use crate::plumbing::input::{self, Inputs};
use crate::plumbing::notes::Notes;
use crate::plumbing::output::NewFile;

/// Hidden, and only its owner can enter it, since it holds the seed.
const OWN: &str = ".tempter";
const RECORD: &str = "record.json";
const FORMAT: u32 = 1;
const RECORD_LIMIT: bytesize::ByteSize = bytesize::ByteSize::mib(64);

#[derive(Serialize, serde::Deserialize)]
struct Record {
    format: u32,
    seed: Option<u64>,
    /// The hashes that each file may have, by its name.
    written: BTreeMap<String, BTreeSet<String>>,
}

pub struct Store {
    folder: PathBuf,
    record: Record,
    _lock: File,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        let own = folder.join(OWN);
        fs::create_dir_all(folder).at("write", folder)?;
        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(own.join("marks"))
            .at("write in", folder)?;
        let lock = File::create(own.join("lock")).at("write in", folder)?;
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(Error::Occupied(format!(
                "another `tempter grade` is writing to {}",
                escape::path(folder)
            )));
        }
        let path = own.join(RECORD);
        let mut record = Record {
            format: FORMAT,
            seed: None,
            written: BTreeMap::new(),
        };
        if path.exists() {
            // Going on would draw another seed, and so could change marks.
            let damaged = || {
                Error::Invalid(format!(
                    "{} is damaged, or is from a later tempter; choose another folder",
                    escape::path(&path)
                ))
            };
            record = load::<Record>(&path)
                .filter(|record| record.format == FORMAT)
                .ok_or_else(damaged)?;
        }
        Ok(Self {
            folder: folder.into(),
            record,
            _lock: lock,
        })
    }

    pub fn seed(&self) -> Option<u64> {
        self.record.seed
    }

    pub fn keep_seed(&mut self, seed: u64) -> Result<()> {
        self.record.seed = Some(seed);
        self.save(RECORD, &self.record)
    }

    pub fn mark(&self, key: &str) -> Option<Mark> {
        load(&self.folder.join(OWN).join(format!("marks/{key}.json")))
    }

    pub fn keep_mark(&self, key: &str, mark: &Mark) -> Result<()> {
        self.save(&format!("marks/{key}.json"), mark)
    }

    fn save(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let bytes = serde_json::to_vec(value).map_err(|error| Error::Bug(error.to_string()))?;
        NewFile::create(&self.folder.join(OWN).join(name), &Inputs::default())?.commit(&bytes)
    }

    fn is_ours(&self, name: &str) -> bool {
        let mut written = Written::default();
        for hash in self.record.written.get(name).into_iter().flatten() {
            written.add(name.into(), hash.clone());
        }
        written.is_intact(&self.folder, name)
    }

    fn is_taken(&self, name: &str) -> bool {
        self.folder.join(name).symlink_metadata().is_ok() && !self.is_ours(name)
    }

    /// The teacher's own version of a file, if there is one.
    pub fn edited(&self, name: &str) -> Option<Vec<u8>> {
        self.is_taken(name)
            .then(|| input::read(&self.folder.join(name), RECORD_LIMIT).ok())?
    }

    /// Puts the files in place of tempter's earlier ones. One whose place is taken goes to the folder `new`.
    pub fn publish(&mut self, files: Tree, inputs: &Inputs, notes: &dyn Notes) -> Result<()> {
        let mut placed = Tree::new();
        for (name, bytes) in files {
            if !self.is_taken(&name) {
                placed.insert(name, bytes);
                continue;
            }
            let aside = format!("new/{name}");
            let shown = escape::path(&self.folder.join(&name));
            if self.is_taken(&aside) {
                notes.warn(format!("{shown} and its copy in `new` are not as tempter left them, so neither was updated"));
            } else {
                notes.warn(format!(
                    "{shown} is not as tempter left it, so it is kept; the fresh one is {}",
                    escape::path(&self.folder.join(&aside))
                ));
                placed.insert(aside, bytes);
            }
        }

        // Recorded first, so that after an interruption the old and the new both count as ours.
        let stale: Vec<String> = self
            .record
            .written
            .keys()
            .filter(|name| !placed.contains_key(*name))
            .cloned()
            .collect();
        for (name, bytes) in &placed {
            self.record
                .written
                .entry(name.clone())
                .or_default()
                .insert(sha256(bytes));
        }
        self.save(RECORD, &self.record)?;
        for (name, bytes) in &placed {
            let path = self.folder.join(name);
            if input::read(&path, RECORD_LIMIT).ok().as_ref() != Some(bytes) {
                NewFile::create(&path, inputs)?.commit(bytes)?;
            }
            self.record
                .written
                .insert(name.clone(), [sha256(bytes)].into());
        }
        for name in stale {
            let path = self.folder.join(&name);
            if self.is_ours(&name)
                && !name.contains("../")
                && path.starts_with(&self.folder)
                && fs::remove_file(&path).is_ok()
            {
                let _ = fs::remove_dir(path.parent().unwrap_or(&path));
                self.record.written.remove(&name);
            }
        }
        self.save(RECORD, &self.record)
    }
}

fn load<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&input::read(path, RECORD_LIMIT).ok()?).ok()
}
