//! An output file, which appears whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::error::{Context, Error, Result};
use crate::escape;
use crate::input::{FileId, Inputs};
use crate::scratch::Scratch;

/// A file that replaces its target only when committed. Creating one shows that the target can be
/// written, and that nothing is lost by it, so do that before any long work.
pub struct NewFile {
    file: File,
    target: PathBuf,
    /// `None` for a device, a pipe or an open descriptor, which is written directly.
    staging: Option<Scratch>,
}

impl NewFile {
    pub fn create(target: &Path, inputs: &Inputs) -> Result<Self> {
        let Ok(existing) = target.metadata() else {
            return Self::staged(target, None).at("write", target);
        };
        let shown = escape::path(target);
        if existing.is_file() && inputs.hold(&existing) {
            return Err(Error::Occupied(format!(
                "{shown} is one of this command's inputs, so it is not replaced"
            )));
        }
        if let Some(file) = as_stream(target, &existing).at("write", target)? {
            return Ok(Self {
                file,
                target: target.into(),
                staging: None,
            });
        }
        // A rename would replace it all the same.
        let may_write = rustix::fs::access(target, rustix::fs::Access::WRITE_OK).is_ok();
        if existing.permissions().readonly() || !may_write {
            return Err(Error::Occupied(format!(
                "{shown} is read-only, so it is not replaced"
            )));
        }
        Self::staged(target, Some(&existing)).at("write", target)
    }

    fn staged(target: &Path, existing: Option<&Metadata>) -> io::Result<Self> {
        // The file behind a link is replaced, and not the link.
        let target = target
            .canonicalize()
            .or_else(|_| std::path::absolute(target))?;
        let staging = Scratch::beside(&target)?;
        let path = staging.path().join("new");
        let file = File::create(&path)?;
        if let Some(existing) = existing {
            take_over_access(&path, existing)?;
        }
        Ok(Self {
            file,
            target,
            staging: Some(staging),
        })
    }

    /// Whether one of the two would replace the other.
    pub fn collides_with(&self, other: &Self) -> bool {
        self.staging.is_some() && self.target == other.target
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).at("write", &self.target)
    }

    /// A large value is never in memory as text.
    pub fn append_json(&mut self, value: &impl Serialize) -> Result<()> {
        let mut writer = BufWriter::new(&mut self.file);
        serde_json::to_writer(&mut writer, value).at("write", &self.target)?;
        writer.flush().at("write", &self.target)
    }

    /// Adds the last bytes and moves the file into place. A reader that has gone changes nothing,
    /// so the command's exit code still tells its result.
    pub fn commit(mut self, last: &[u8]) -> Result<()> {
        match self.append(last) {
            Ok(()) | Err(Error::OutputClosed) => {}
            Err(error) => return Err(error),
        }
        if let Some(staging) = &self.staging {
            self.file.sync_all().at("write", &self.target)?;
            fs::rename(staging.path().join("new"), &self.target).at("write", &self.target)?;
        }
        Ok(())
    }
}

/// Gives a new file the mode of the one that it replaces, and its owner if that is allowed.
pub fn take_over_access(new: &Path, old: &Metadata) -> io::Result<()> {
    let _ = std::os::unix::fs::chown(new, Some(old.uid()), Some(old.gid()));
    fs::set_permissions(new, old.permissions())
}

/// Takes away all access to a file or a folder but its owner's.
pub fn make_private(path: &Path) -> io::Result<()> {
    let mode = path.metadata()?.mode();
    if mode & 0o077 == 0 {
        return Ok(());
    }
    fs::set_permissions(path, fs::Permissions::from_mode(mode & !0o077))
}

/// Opens a target that is to be written to, and not replaced.
fn as_stream(target: &Path, existing: &Metadata) -> io::Result<Option<File>> {
    for descriptor in [io::stdout().as_fd(), io::stderr().as_fd()] {
        // Through the descriptor itself, so that both write at the same offset.
        let stream = File::from(descriptor.try_clone_to_owned()?);
        if FileId::of(&stream.metadata()?) == FileId::of(existing) {
            return Ok(Some(stream));
        }
    }
    let is_descriptor = target.starts_with("/dev/fd") || target.starts_with("/proc");
    if is_descriptor || !existing.is_file() {
        return File::options().append(true).open(target).map(Some);
    }
    Ok(None)
}
