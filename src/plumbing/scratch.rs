//! Temporary folders.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::cleanup::{self, Undo};
use crate::error::{Context, Result};

/// After a signal, other threads may still be adding files while a folder is being removed.
const REMOVAL_TRIES: u32 = 20;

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

    /// On the same file system as `target`, so that a rename can reach it.
    pub fn beside(target: &Path) -> io::Result<Self> {
        let parent = target.parent().unwrap_or(target);
        fs::create_dir_all(parent)?;
        Self::within(parent)
    }

    /// Hidden inside the folder.
    pub fn within(folder: &Path) -> io::Result<Self> {
        Self::inside(folder, ".tempter-")
    }

    fn inside(parent: &Path, prefix: &str) -> io::Result<Self> {
        let (path, undo) = cleanup::guarded(|| {
            let path = tempfile::Builder::new()
                .prefix(prefix)
                .permissions(Permissions::from_mode(0o700))
                .tempdir_in(parent.canonicalize()?)?
                .keep();
            Ok((path.clone(), move || remove_folder(&path)))
        })?;
        Ok(Self { path, _undo: undo })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

fn remove_folder(path: &Path) {
    for _ in 0..REMOVAL_TRIES {
        if fs::remove_dir_all(path).is_ok() {
            return;
        }
    }
}
