//! Temporary folders, and output that appears whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::cleanup::{self, Undo};
use crate::error::{Context, Result, refused};
use crate::escape;

/// Files by their path relative to some folder, with `/` between the parts.
pub type Tree = std::collections::BTreeMap<String, Vec<u8>>;

/// A private folder that is removed on drop and on Ctrl-C.
pub struct Scratch {
    path: PathBuf,
    _undo: Undo,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let parent = std::env::temp_dir();
        Self::inside(&parent, "tempter-").at("make a temporary folder in", &parent)
    }

    fn inside(parent: &Path, prefix: &str) -> io::Result<Self> {
        let (path, undo) = cleanup::guarded(|| {
            let mut builder = tempfile::Builder::new();
            builder
                .prefix(prefix)
                .permissions(Permissions::from_mode(0o700));
            let path = builder.tempdir_in(parent.canonicalize()?)?.keep();
            let doomed = path.clone();
            // After a signal, other threads may still be adding files.
            Ok((path, move || {
                _ = (0..20).find(|_| fs::remove_dir_all(&doomed).is_ok())
            }))
        })?;
        Ok(Self { path, _undo: undo })
    }

    /// On the same file system as `target`, so that a rename can reach it.
    fn beside(target: &Path) -> io::Result<Self> {
        let parent = target.parent().unwrap_or(target);
        fs::create_dir_all(parent)?;
        Self::inside(parent, ".tempter-")
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// Where tempter keeps what it can make again.
pub fn cache_dir() -> Option<PathBuf> {
    let from = |name| {
        std::env::var_os(name)
            .map(PathBuf::from)
            .filter(|path| path.is_absolute())
    };
    let root = from("XDG_CACHE_HOME").or_else(|| Some(from("HOME")?.join(".cache")))?;
    Some(root.join("tempter"))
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
        let open = || {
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
            let file = File::create(staging.path.join("new"))?;
            existing.map_or(Ok(()), |existing| {
                file.set_permissions(existing.permissions())
            })?;
            io::Result::Ok(Self {
                file,
                target,
                staging: Some(staging),
            })
        };
        open().at("write", target)
    }

    /// Adds the last bytes and moves the file into place.
    pub fn commit(mut self, last: &[u8]) -> Result<()> {
        self.file.write_all(last).at("write", &self.target)?;
        let Some(staging) = &self.staging else {
            return Ok(());
        };
        let moved = self
            .file
            .sync_all()
            .and_then(|()| fs::rename(staging.path.join("new"), &self.target));
        moved.at("write", &self.target)
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).at("write", &self.target)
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
            return Err(refused!(
                "{} exists and is not a folder",
                escape::path(target)
            ));
        }
        let resolved = resolve(target).at("write", target)?;
        Ok(Self {
            staging: Scratch::beside(&resolved).at("write", target)?,
            target: resolved,
        })
    }

    /// Writes the files and swaps them in for whatever the target holds.
    pub fn commit(self, tree: &Tree) -> Result<()> {
        let (new, old) = (self.staging.path.join("new"), self.staging.path.join("old"));
        let write = || {
            for (name, bytes) in tree {
                let path = new.join(name);
                cleanup::uninterrupted(|| fs::create_dir_all(path.parent().unwrap_or(&new)))?;
                fs::write(path, bytes)?;
            }
            cleanup::uninterrupted(|| {
                if self.target.exists() {
                    fs::rename(&self.target, &old)?;
                }
                fs::rename(&new, &self.target).inspect_err(|_| drop(fs::rename(&old, &self.target)))
            })
        };
        write().at("write", &self.target)
    }
}

/// The relative path of everything but folders below `folder`, which need not exist.
pub fn listing(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in walkdir::WalkDir::new(folder)
        .min_depth(1)
        .into_iter()
        .filter(|_| folder.is_dir())
    {
        let entry = entry.at("read", folder)?;
        if !entry.file_type().is_dir() {
            names.push(
                entry
                    .path()
                    .strip_prefix(folder)
                    .unwrap_or(entry.path())
                    .to_string_lossy()
                    .into_owned(),
            );
        }
    }
    names.sort();
    Ok(names)
}
