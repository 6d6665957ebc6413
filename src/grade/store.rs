//! The output folder of `grade`, and what is kept there from one run to the next.
//!
//! Each mark is saved as soon as it is known, under a hash of everything that it depends on. A file
//! for people is replaced only if it is just as tempter left it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, DirBuilder, File};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Component, Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::sender::{Layout, Sender};
use super::{ADJUSTMENTS_FILE, Adjustments, Mark, Moment, Sheet};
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
const CLASS: &str = "class.json";
const FORMAT: u32 = 1;
const RECORD_LIMIT: bytesize::ByteSize = bytesize::ByteSize::gib(1);

#[derive(Serialize, Deserialize)]
struct Record {
    format: u32,
    seed: Option<u64>,
    /// The built-in one that was used last, with its revision.
    #[serde(default)]
    suite: Option<String>,
    /// The hashes that each file may have, by its name.
    written: BTreeMap<String, BTreeSet<String>>,
}

/// What a later run needs, so that it can be given only the work that is new.
#[derive(Serialize, Deserialize)]
pub struct KeptClass {
    pub layout: Layout,
    pub senders: Vec<Sender>,
    pub roster: Option<Sheet>,
    pub worksheet: Option<Sheet>,
    pub column: Option<String>,
    pub due: Option<Moment>,
    pub late_penalty: u32,
    #[serde(default)]
    pub forgive: Option<u32>,
}

impl KeptClass {
    /// It writes nothing. A folder from before classes were kept has none.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(OWN).join(CLASS);
        if !path.exists() {
            return Ok(None);
        }
        load(&path).map(Some).ok_or_else(|| damaged(&path))
    }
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
            suite: None,
            written: BTreeMap::new(),
        };
        if path.exists() {
            // Going on would draw another seed, and so could change marks.
            record = load::<Record>(&path)
                .filter(|record| record.format == FORMAT)
                .ok_or_else(|| damaged(&path))?;
        }
        Ok(Self {
            folder: folder.into(),
            record,
            _lock: lock,
        })
    }

    /// It writes nothing. A folder with a seed and no suite is from when the course had one revision.
    pub fn suite_of(folder: &Path) -> Option<String> {
        let record: Record = load(&folder.join(OWN).join(RECORD))?;
        record.suite.or(record.seed.map(|_| "course@1".into()))
    }

    pub fn keep_suite(&mut self, suite: &str) -> Result<()> {
        self.record.suite = Some(suite.into());
        self.save(RECORD, &self.record)
    }

    pub fn seed(&self) -> Option<u64> {
        self.record.seed
    }

    pub fn keep_seed(&mut self, seed: u64) -> Result<()> {
        self.record.seed = Some(seed);
        self.save(RECORD, &self.record)
    }

    /// Whether there are marks here, but no record of the seed that they came from.
    pub fn has_lost_its_record(&self) -> bool {
        let has_marks = self
            .folder
            .join(OWN)
            .join("marks")
            .read_dir()
            .is_ok_and(|mut marks| marks.next().is_some());
        !self.folder.join(OWN).join(RECORD).exists()
            && (has_marks || self.folder.join("marks.csv").exists())
    }

    pub fn keep_class(&self, class: &KeptClass) -> Result<()> {
        self.save(CLASS, class)
    }

    pub fn start_adjustments(&self) -> Result<()> {
        let path = self.folder.join(ADJUSTMENTS_FILE);
        if path.symlink_metadata().is_ok() {
            return Ok(());
        }
        NewFile::create(&path, &Inputs::default())?.commit(Adjustments::blank().as_bytes())
    }

    /// Whether tempter has written a student's page here that is not among these files.
    pub fn has_pages_besides(&self, files: &Tree) -> bool {
        let mut written = self.record.written.keys();
        written.any(|name| name.starts_with("feedback/") && !files.contains_key(name))
    }

    /// Moves tempter's own files to a new folder within this one, and gives that folder.
    pub fn set_aside(&mut self) -> Result<PathBuf> {
        let mut folders = (1..).map(|number| self.folder.join(format!("earlier/{number}")));
        let aside = folders.find(|folder| !folder.exists()).unwrap_or_default();
        for name in self
            .record
            .written
            .keys()
            .filter(|name| self.is_ours(name) && is_inside(name))
        {
            let (from, to) = (self.folder.join(name), aside.join(name));
            fs::create_dir_all(to.parent().unwrap_or(&aside)).at("write", &aside)?;
            fs::rename(&from, &to).at("write", &to)?;
            let _ = fs::remove_dir(from.parent().unwrap_or(&from));
        }
        self.record.written.clear();
        Ok(aside)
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
    /// It gives the names that they got.
    pub fn write(
        &mut self,
        files: Tree,
        inputs: &Inputs,
        notes: &dyn Notes,
    ) -> Result<BTreeSet<String>> {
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
            if name.ends_with(".csv") {
                let adjustments = escape::path(&self.folder.join(ADJUSTMENTS_FILE));
                notes.warn(format!("a mark that is changed in {shown} reaches no other file; change it in {adjustments}"));
            }
        }

        // Recorded first, so that after an interruption the old and the new both count as ours.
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
        Ok(placed.into_keys().collect())
    }

    /// Removes tempter's earlier files, unless the teacher has changed them.
    pub fn remove_all_but(&mut self, names: &BTreeSet<String>) -> Result<()> {
        let stale = self
            .record
            .written
            .keys()
            .filter(|name| !names.contains(*name));
        for name in stale.cloned().collect::<Vec<_>>() {
            let path = self.folder.join(&name);
            if self.is_ours(&name) && is_inside(&name) && fs::remove_file(&path).is_ok() {
                let _ = fs::remove_dir(path.parent().unwrap_or(&path));
                self.record.written.remove(&name);
            }
        }
        self.save(RECORD, &self.record)
    }
}

fn is_inside(name: &str) -> bool {
    Path::new(name)
        .components()
        .all(|part| matches!(part, Component::Normal(_)))
}

fn damaged(path: &Path) -> Error {
    Error::Invalid(format!(
        "{} is damaged, or is from a later tempter; choose another folder",
        escape::path(path)
    ))
}

fn load<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&input::read(path, RECORD_LIMIT).ok()?).ok()
}
