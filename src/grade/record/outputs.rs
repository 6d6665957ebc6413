//! The files for people in a graded folder. One is replaced or removed only if it is just as tempter left it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use tempter_plumbing::error::{Context, Result};
use tempter_plumbing::hash::sha256_of_file;
use tempter_plumbing::output::{make_private, take_over_access};
use tempter_plumbing::scratch::Scratch;
use tempter_plumbing::{cleanup, hash, input};

const PAGE_LIMIT: ByteSize = ByteSize::mib(256);

/// The hashes that each file may have, by its name.
#[derive(Default, Serialize, Deserialize)]
pub struct Written(pub(super) BTreeMap<String, Vec<String>>);

impl Written {
    /// Whether tempter wrote these very bytes, under any name.
    pub fn has(&self, file: &Path) -> bool {
        file.is_file()
            && sha256_of_file(file)
                .is_ok_and(|hash| self.0.values().any(|hashes| hashes.contains(&hash)))
    }

    pub(super) fn is_ours(&self, folder: &Path, name: &str) -> bool {
        self.own_hash(folder, name).is_some()
    }

    /// A file that has been made read-only is no longer ours to replace.
    fn own_hash(&self, folder: &Path, name: &str) -> Option<String> {
        let (hashes, path) = (self.0.get(name)?, folder.join(name));
        let is_inside = Path::new(name)
            .components()
            .all(|part| matches!(part, Component::Normal(_)));
        path.symlink_metadata()
            .ok()
            .filter(|it| is_inside && it.is_file() && !it.permissions().readonly())?;
        sha256_of_file(&path)
            .ok()
            .filter(|hash| hashes.contains(hash))
    }

    /// Where the file of this name goes. If the teacher has one there, that is below `new`.
    pub fn place(&self, folder: &Path, name: &str) -> String {
        let is_free = |place: &String| {
            folder.join(place).symlink_metadata().is_err() || self.is_ours(folder, place)
        };
        let first = [name.into(), format!("new/{name}")].into_iter();
        let mut places = first.chain((2..).map(|number| format!("new-{number}/{name}")));
        places.find(is_free).unwrap_or_default()
    }
}

/// Files on their way into the folder. Each goes to disk as it is drawn, so that a large class needs no more memory.
pub struct Outputs {
    folder: PathBuf,
    staging: Scratch,
    /// By their own names.
    files: BTreeMap<String, Output>,
}

struct Output {
    place: String,
    hash: String,
    /// `None` if the file in that place is the same.
    staged: Option<PathBuf>,
}

impl Outputs {
    /// `private` is a folder on the same disk that nobody else can enter.
    pub fn new(folder: &Path, private: &Path) -> Result<Self> {
        Ok(Self {
            folder: folder.into(),
            staging: Scratch::within(private).at("write in", folder)?,
            files: BTreeMap::new(),
        })
    }

    fn next_path(&self) -> PathBuf {
        self.staging.path().join(self.files.len().to_string())
    }

    pub fn add(&mut self, name: String, bytes: &[u8], written: &Written) -> Result<()> {
        let (place, hash) = (written.place(&self.folder, &name), hash::sha256(bytes));
        let mut staged = None;
        if written.own_hash(&self.folder, &place).as_ref() != Some(&hash) {
            fs::write(staged.insert(self.next_path()), bytes)
                .at("write", &self.folder.join(&place))?;
        }
        self.files.insert(
            name,
            Output {
                place,
                hash,
                staged,
            },
        );
        Ok(())
    }

    /// `members` are files that have been added, each with its name in the zip. Where the teacher has edited
    /// one, the zip gets theirs.
    pub fn add_zip(
        &mut self,
        name: &str,
        members: &[(String, String)],
        written: &Written,
    ) -> Result<()> {
        let (place, staged) = (written.place(&self.folder, name), self.next_path());
        let read = |(member, inner): &(String, String)| {
            let output = &self.files[member];
            let fresh = output.staged.clone().filter(|_| output.place == *member);
            Ok((
                inner.clone(),
                input::read(
                    &fresh.unwrap_or_else(|| self.folder.join(member)),
                    PAGE_LIMIT,
                )?,
            ))
        };
        let hash = File::create(&staged)
            .and_then(|file| tempter_problem::export::write_zip(file, members.iter().map(read)))
            .and_then(|_| sha256_of_file(&staged))
            .at("write", &self.folder.join(&place))?;
        let staged = Some(staged);
        self.files.insert(
            name.into(),
            Output {
                place,
                hash,
                staged,
            },
        );
        Ok(())
    }

    /// Each file whose place the teacher has taken, and where it goes.
    pub fn displaced(&self) -> impl Iterator<Item = (&String, &String)> {
        let places = self
            .files
            .iter()
            .map(|(name, output)| (name, &output.place));
        places.filter(|(name, place)| name != place)
    }

    /// Comes before the files move, and is saved, so that after a signal the old and the new both count as ours.
    pub fn announce(&self, written: &mut Written) {
        for Output { place, hash, .. } in self.files.values() {
            let hashes = written.0.entry(place.clone()).or_default();
            if !hashes.contains(hash) {
                hashes.push(hash.clone());
            }
        }
    }

    /// Moves the files into place. Only its owner may read the one called `secret`.
    pub fn commit(&self, secret: &str, written: &mut Written) -> Result<()> {
        cleanup::uninterrupted(|| {
            for (
                name,
                Output {
                    place,
                    hash,
                    staged,
                },
            ) in &self.files
            {
                let path = self.folder.join(place);
                if let (Some(staged), Ok(old)) = (staged, path.metadata()) {
                    // The teacher may have saved it in the meantime.
                    if !written.is_ours(&self.folder, place) {
                        continue;
                    }
                    take_over_access(staged, &old).at("write", &path)?;
                }
                if name == secret {
                    make_private(staged.as_ref().unwrap_or(&path)).at("write", &path)?;
                }
                if let Some(staged) = staged {
                    fs::create_dir_all(path.parent().unwrap_or(&path)).at("write", &path)?;
                    fs::rename(staged, &path).at("write", &path)?;
                }
                written.0.insert(place.clone(), [hash.clone()].into());
            }
            Ok(())
        })
    }

    /// Removes tempter's earlier files that are not among these, where `is_whole` says that these replace them.
    pub fn remove_others(&self, is_whole: impl Fn(&str) -> bool, written: &mut Written) {
        let places: BTreeSet<&String> = self.files.values().map(|output| &output.place).collect();
        let others = written
            .0
            .keys()
            .filter(|name| !places.contains(name) && is_whole(name));
        for name in others.cloned().collect::<Vec<_>>() {
            if written.is_ours(&self.folder, &name)
                && fs::remove_file(self.folder.join(&name)).is_ok()
            {
                written.0.remove(&name);
                for above in Path::new(&name)
                    .ancestors()
                    .skip(1)
                    .filter(|it| !it.as_os_str().is_empty())
                {
                    let _ = fs::remove_dir(self.folder.join(above));
                }
            }
        }
    }
}
