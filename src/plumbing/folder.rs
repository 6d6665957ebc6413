//! An output folder, in which only what tempter wrote, and is unchanged, is ever replaced.
//!
//! The folder itself stays where it is. So it keeps its mode, and may be the current folder, a
//! mount point, or inside one that is read-only.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::cleanup::{self, Undo};
use crate::error::{Context, Error, Result};
use crate::escape;
use crate::input::Inputs;
use crate::output::{make_private, take_over_access};
use crate::scratch::Scratch;
use crate::swap::{self, Swap, hash_of_plain_file};

/// Files by their path relative to some folder, with `/` between the parts.
pub type Tree = BTreeMap<String, Vec<u8>>;

/// The hashes that tempter is known to have written, by file name.
#[derive(Default)]
pub struct Written(BTreeMap<String, BTreeSet<String>>);

impl Written {
    pub fn add(&mut self, name: String, hash: String) {
        self.0.entry(name).or_default().insert(hash);
    }

    /// Whether the file of this name in `folder` is tempter's own, and unchanged.
    pub fn is_intact(&self, folder: &Path, name: &str) -> bool {
        self.hash_if_intact(folder, name).is_some()
    }

    fn hash_if_intact(&self, folder: &Path, name: &str) -> Option<String> {
        let hashes = self.0.get(name)?;
        hash_of_plain_file(folder, name).filter(|hash| hashes.contains(hash))
    }
}

pub struct NewFolder {
    target: PathBuf,
    written: Written,
    secret: Option<&'static str>,
    // Declared first, so that it is gone when a folder that was made in vain is removed.
    staging: Scratch,
    _made: Undo,
}

/// Whether the folder holds a file that is not hidden. It need not exist.
pub fn holds_files(folder: &Path) -> Result<bool> {
    swap::finish_interrupted(folder)?;
    let first = visible_files(folder).next().transpose()?;
    Ok(first.is_some())
}

/// The relative path of everything but folders. Hidden things, such as `.git`, are no obstacle.
fn visible_files(folder: &Path) -> impl Iterator<Item = Result<String>> {
    let walk = walkdir::WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    let visible =
        walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    visible
        .take_while(|_| folder.is_dir())
        .filter_map(move |entry| match entry.at("read", folder) {
            Ok(entry) if entry.file_type().is_dir() => None,
            Ok(entry) => {
                let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
                Some(Ok(name.to_string_lossy().into_owned()))
            }
            Err(error) => Some(Err(error)),
        })
}

impl NewFolder {
    /// Accepts a new or empty folder, and with `force` one that holds only what is `written`.
    /// Anything else would either be lost, or be taken for a part of the new contents.
    pub fn claim(target: &Path, force: bool, written: Written, inputs: &Inputs) -> Result<Self> {
        let shown = escape::path(target);
        if target.exists() && !target.is_dir() {
            return Err(Error::Occupied(format!(
                "{shown} exists and is not a folder"
            )));
        }
        swap::finish_interrupted(target)?;
        for name in visible_files(target) {
            let name = name?;
            let refusal = if !force {
                format!("{shown} is not empty; pass --force to replace what tempter wrote there")
            } else if target
                .join(&name)
                .metadata()
                .is_ok_and(|file| inputs.hold(&file))
            {
                format!(
                    "{shown} holds {}, one of this command's inputs",
                    escape::visible(name)
                )
            } else if !written.is_intact(target, &name) {
                not_ours(target, &name, &written)
            } else {
                continue;
            };
            return Err(Error::Occupied(refusal));
        }
        Self::open(target, written).at("write", target)
    }

    fn open(target: &Path, written: Written) -> io::Result<Self> {
        let ((), made) = cleanup::guarded(|| {
            let is_new = !target.exists();
            fs::create_dir_all(target)?;
            let target = target.to_owned();
            let remove_if_unused = move || {
                if is_new {
                    let _ = fs::remove_dir(target);
                }
            };
            Ok(((), remove_if_unused))
        })?;
        Ok(Self {
            target: target.into(),
            written,
            secret: None,
            staging: Scratch::within(target)?,
            _made: made,
        })
    }

    /// Names the file that only its owner may read.
    pub fn with_secret(mut self, name: &'static str) -> Self {
        self.secret = Some(name);
        self
    }

    /// Swaps the files in for tempter's earlier ones. What has come into the folder, or has been
    /// edited, since it was claimed stays.
    pub fn commit(self, tree: &Tree) -> Result<()> {
        let mut swap = Swap::default();
        for name in self.written.0.keys() {
            if let Some(hash) = self.written.hash_if_intact(&self.target, name) {
                swap.old.insert(name.clone(), hash);
            }
        }
        let staged = self.staging.path().join("new");
        let ready = fs::create_dir(&staged).and_then(|()| make_private(&staged));
        ready.at("write", &self.target)?;
        for (index, (name, bytes)) in tree.iter().enumerate() {
            let (new, place) = (staged.join(index.to_string()), self.target.join(name));
            fs::write(&new, bytes).at("write", &place)?;
            if let Ok(existing) = place.symlink_metadata() {
                if !swap.old.contains_key(name) {
                    return Err(Error::Occupied(not_ours(&self.target, name, &self.written)));
                }
                take_over_access(&new, &existing).at("write", &place)?;
            }
            if self.secret == Some(name) {
                make_private(&new).at("write", &place)?;
            }
            swap.new.push(name.clone());
        }
        swap.carry_out(&staged, &self.target)
            .at("write", &self.target)
    }
}

fn not_ours(folder: &Path, name: &str, written: &Written) -> String {
    let reason = if written.0.contains_key(name) {
        "has changed since tempter wrote it"
    } else {
        "tempter has no record of writing"
    };
    let (folder, name) = (escape::path(folder), escape::visible(name));
    format!("{folder} holds {name}, which {reason}; move it away, or choose another folder")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::sha256;

    #[test]
    fn what_arrives_or_changes_during_the_work_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let claim = || {
            let mut written = Written::default();
            for name in ["edited", "stale"] {
                written.add(name.into(), sha256("ours"));
            }
            NewFolder::claim(folder.path(), true, written, &Inputs::default()).unwrap()
        };
        fs::write(path("edited"), "ours").unwrap();
        fs::write(path("stale"), "ours").unwrap();
        let (first, second) = (claim(), claim());
        fs::write(path("edited"), "theirs").unwrap();
        fs::write(path("arrived"), "theirs").unwrap();

        let tree = |name: &str| Tree::from([(name.into(), b"new".into())]);
        assert!(matches!(
            first.commit(&tree("arrived")),
            Err(Error::Occupied(_))
        ));
        assert!(path("stale").exists());
        second.commit(&tree("fresh")).unwrap();
        let read = |name| fs::read_to_string(path(name)).unwrap_or_default();
        assert_eq!(
            ["edited", "arrived", "stale", "fresh"].map(read),
            ["theirs", "theirs", "", "new"]
        );
    }
}
