//! Output that appears whole or not at all.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::error::{Context, Error, Result};
use super::scratch::Scratch;
use super::{cleanup, escape};

/// Files by their path relative to some folder, with `/` between the parts.
pub type Tree = BTreeMap<String, Vec<u8>>;

/// Where tempter keeps what it can make again.
pub fn cache_dir() -> Option<PathBuf> {
    let root = match absolute_path_in("XDG_CACHE_HOME") {
        Some(root) => root,
        None => absolute_path_in("HOME")?.join(".cache"),
    };
    Some(root.join("tempter"))
}

fn absolute_path_in(variable: &str) -> Option<PathBuf> {
    let path = PathBuf::from(std::env::var_os(variable)?);
    path.is_absolute().then_some(path)
}

/// Follows links, so that the file behind one is replaced and not the link.
fn resolve(target: &Path) -> io::Result<PathBuf> {
    target
        .canonicalize()
        .or_else(|_| std::path::absolute(target))
}

/// A file that replaces its target only when committed. Creating one shows that the target can be
/// written, so do that before any long work.
pub struct NewFile {
    file: File,
    target: PathBuf,
    /// `None` for a device or a pipe, which is written directly.
    staging: Option<Scratch>,
}

impl NewFile {
    pub fn create(target: &Path) -> Result<Self> {
        Self::open(target).at("write", target)
    }

    fn open(target: &Path) -> io::Result<Self> {
        let existing = target.metadata().ok();
        if existing
            .as_ref()
            .is_some_and(|existing| !existing.is_file())
        {
            let file = File::options().write(true).open(target)?;
            return Ok(Self {
                file,
                target: target.into(),
                staging: None,
            });
        }
        let target = resolve(target)?;
        let staging = Scratch::beside(&target)?;
        let file = File::create(staging.path().join("new"))?;
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self {
            file,
            target,
            staging: Some(staging),
        })
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).at("write", &self.target)
    }

    /// Adds the last bytes and moves the file into place.
    pub fn commit(mut self, last: &[u8]) -> Result<()> {
        self.append(last)?;
        if let Some(staging) = &self.staging {
            self.file.sync_all().at("write", &self.target)?;
            fs::rename(staging.path().join("new"), &self.target).at("write", &self.target)?;
        }
        Ok(())
    }
}

/// A folder that replaces its target only when committed.
pub struct NewFolder {
    target: PathBuf,
    staging: Scratch,
}

impl NewFolder {
    pub fn create(target: &Path) -> Result<Self> {
        if target.exists() && !target.is_dir() {
            let shown = escape::path(target);
            return Err(Error::Occupied(format!(
                "{shown} exists and is not a folder"
            )));
        }
        let resolved = resolve(target).at("write", target)?;
        let staging = Scratch::beside(&resolved).at("write", target)?;
        Ok(Self {
            staging,
            target: resolved,
        })
    }

    /// Writes the files and swaps them in for whatever the target holds.
    pub fn commit(self, tree: &Tree) -> Result<()> {
        let new = self.staging.path().join("new");
        for (name, bytes) in tree {
            let path = new.join(name);
            let parent = path.parent().unwrap_or(&new);
            cleanup::uninterrupted(|| fs::create_dir_all(parent)).at("write", &self.target)?;
            fs::write(path, bytes).at("write", &self.target)?;
        }
        cleanup::uninterrupted(|| self.swap_in(&new)).at("write", &self.target)
    }

    fn swap_in(&self, new: &Path) -> io::Result<()> {
        let old = self.staging.path().join("old");
        if self.target.exists() {
            fs::rename(&self.target, &old)?;
        }
        let moved = fs::rename(new, &self.target);
        if moved.is_err() {
            let _ = fs::rename(&old, &self.target);
        }
        moved
    }
}

/// The relative path of everything but folders below `folder`, which need not exist.
pub fn listing(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    if !folder.is_dir() {
        return Ok(names);
    }
    for entry in walkdir::WalkDir::new(folder).min_depth(1) {
        let entry = entry.at("read", folder)?;
        if !entry.file_type().is_dir() {
            let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            names.push(name.to_string_lossy().into_owned());
        }
    }
    names.sort();
    Ok(names)
}
