//! Replaces the files of a folder so that a kill at any moment loses nothing.
//!
//! No system call swaps many files at once. So the new files and a list of the work are first put
//! into the folder under one hidden name, by one rename. Before that rename the folder has its old
//! contents. After it, whoever opens the folder next finishes the work, and each step can be repeated.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Component, Path};

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use crate::cleanup;
use crate::error::{Context, Result};
use crate::hash::sha256;
use crate::input;

const PENDING: &str = ".tempter-swap";
const LIST: &str = "list.json";
/// tempter writes no larger file into a folder.
const LARGEST_OWN_FILE: ByteSize = ByteSize::mib(256);

#[derive(Default, Serialize, Deserialize)]
pub struct Swap {
    /// The hash of each file that is to be replaced or removed.
    pub old: BTreeMap<String, String>,
    /// The name of each new file. It lies beside the list, under its index here.
    pub new: Vec<String>,
}

impl Swap {
    /// `staged` holds the new files, and is within `folder`.
    pub fn carry_out(&self, staged: &Path, folder: &Path) -> io::Result<()> {
        fs::write(staged.join(LIST), serde_json::to_vec(self)?)?;
        let _lock = lock(folder)?;
        cleanup::uninterrupted(|| {
            fs::rename(staged, folder.join(PENDING))?;
            self.move_files(folder)
        })
    }

    fn move_files(&self, folder: &Path) -> io::Result<()> {
        let pending = folder.join(PENDING);
        let is_old = |name: &String| {
            let hash = self.old.get(name);
            hash.is_some() && hash == hash_of_plain_file(folder, name).as_ref()
        };
        for name in self.old.keys() {
            if !self.new.contains(name) && is_old(name) {
                fs::remove_file(folder.join(name))?;
                remove_emptied_folders(folder, name);
            }
        }
        for (index, name) in self.new.iter().enumerate() {
            let (staged, place) = (pending.join(index.to_string()), folder.join(name));
            if !staged.exists() {
                continue;
            }
            let is_free = place.symlink_metadata().is_err() || is_old(name);
            if !is_free || !stays_within(folder, name) {
                return Err(io::Error::other(format!("{name:?} is in the way")));
            }
            fs::create_dir_all(place.parent().unwrap_or(folder))?;
            fs::rename(staged, place)?;
        }
        fs::remove_dir_all(pending)
    }
}

/// Call this before reading a folder that tempter may have written.
pub fn finish_interrupted(folder: &Path) -> Result<()> {
    let pending = folder.join(PENDING);
    if !pending.symlink_metadata().is_ok_and(|it| it.is_dir()) {
        return Ok(());
    }
    let finish = || {
        let _lock = lock(folder)?;
        match input::read(&pending.join(LIST), LARGEST_OWN_FILE) {
            Ok(list) => serde_json::from_slice::<Swap>(&list)?.move_files(folder),
            // Every file had been moved.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let _ = fs::remove_dir(&pending);
                Ok(())
            }
            Err(error) => Err(error),
        }
    };
    finish().at("finish an interrupted write of", folder)
}

fn lock(folder: &Path) -> io::Result<File> {
    let folder = File::open(folder)?;
    // Some network file systems have no locks on folders.
    let _ = folder.lock();
    Ok(folder)
}

/// `None` for a link, and for a name that leads out of the folder.
pub fn hash_of_plain_file(folder: &Path, name: &str) -> Option<String> {
    let path = folder.join(name);
    if !stays_within(folder, name) || !path.symlink_metadata().ok()?.is_file() {
        return None;
    }
    input::read(&path, LARGEST_OWN_FILE).ok().map(sha256)
}

/// A list or a manifest may come from a stranger.
fn stays_within(folder: &Path, name: &str) -> bool {
    let mut path = folder.to_owned();
    Path::new(name).components().all(|part| {
        path.push(part);
        matches!(part, Component::Normal(_)) && !path.is_symlink()
    })
}

fn remove_emptied_folders(folder: &Path, file: &str) {
    for above in Path::new(file).ancestors().skip(1) {
        if above.as_os_str().is_empty() || fs::remove_dir(folder.join(above)).is_err() {
            break;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A folder with the old files, in which a swap to the new ones has just begun.
    fn begun(old: &[&str], new: &[&str]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        let pending = folder.path().join(PENDING);
        fs::create_dir(&pending).unwrap();
        let mut swap = Swap::default();
        for &name in old {
            fs::write(folder.path().join(name), "old").unwrap();
            swap.old.insert(name.into(), sha256("old"));
        }
        for (index, &name) in new.iter().enumerate() {
            let text = if name == "same" { "old" } else { "new" };
            fs::write(pending.join(index.to_string()), text).unwrap();
            swap.new.push(name.into());
        }
        fs::write(pending.join(LIST), serde_json::to_vec(&swap).unwrap()).unwrap();
        folder
    }

    #[test]
    fn a_swap_is_finished_from_any_step() {
        let new = ["same", "changed", "added"];
        for moved in 0..=new.len() {
            let folder = begun(&["same", "changed", "gone"], &new);
            let path = |name: &str| folder.path().join(name);
            for (index, name) in new.iter().enumerate().take(moved) {
                fs::rename(path(&format!("{PENDING}/{index}")), path(name)).unwrap();
            }
            finish_interrupted(folder.path()).unwrap();
            let texts = new.map(|name| fs::read_to_string(path(name)).unwrap());
            assert_eq!(texts, ["old", "new", "new"]);
            assert_eq!(folder.path().read_dir().unwrap().count(), new.len());
        }
    }

    #[test]
    fn no_edit_is_lost_and_nothing_is_written_outside() {
        let outside = tempfile::tempdir().unwrap();
        let far = outside.path().join("far");
        for name in ["edited", "link/far", far.to_str().unwrap()] {
            let folder = begun(&["edited"], &[name]);
            let edited = folder.path().join("edited");
            fs::write(&edited, "mine").unwrap();
            std::os::unix::fs::symlink(outside.path(), folder.path().join("link")).unwrap();
            assert!(finish_interrupted(folder.path()).is_err(), "{name}");
            assert_eq!(fs::read_to_string(edited).unwrap(), "mine");
            assert!(!far.exists());
        }
    }
}
