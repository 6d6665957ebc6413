//! The programs that the paths given to `judge` hold: files, folders and archives.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::plumbing::archive::{Packing, Unpacker};
use crate::plumbing::error::{Context, Error, Result};
use crate::plumbing::escape;
use crate::plumbing::notes::Notes;
use crate::plumbing::scratch::Scratch;
use crate::run::{Languages, Skipped, Submission};

#[derive(Default)]
pub struct Programs {
    pub submissions: Vec<Submission>,
    pub skipped: Vec<Skipped>,
    /// Each archive's path, and where its sources lie for now.
    unpacked: Vec<(PathBuf, Scratch)>,
}

impl Programs {
    pub fn add(&mut self, path: &Path, languages: &Languages, notes: &dyn Notes) -> Result<()> {
        let skipped_before = self.skipped.len();
        let found = match Packing::of(&path.to_string_lossy()).filter(|_| path.is_file()) {
            Some(packing) => self.unpack(path, packing, languages)?,
            None => Submission::find(path, languages, &mut self.skipped),
        };
        for Skipped { path, reason } in &self.skipped[skipped_before..] {
            notes.remark(format!("skipped {path}: {reason}"));
        }
        if found.is_empty() {
            return Err(Error::Invalid(format!(
                "no programs in {}",
                escape::path(path)
            )));
        }
        self.submissions.extend(found);
        Ok(())
    }

    fn unpack(
        &mut self,
        archive: &Path,
        packing: Packing,
        languages: &Languages,
    ) -> Result<Vec<Submission>> {
        let is_source = |name: &str, _| languages.for_file(name.as_ref()).is_some();
        let unpacked = File::open(archive)
            .and_then(|file| Unpacker::new().unpack(packing, file, &is_source))
            .at("read", archive)?;
        let scratch = Scratch::new()?;
        let mut skip = |name: &str, reason: &str| {
            let path = format!("{}/{}", escape::path(archive), escape::visible(name));
            self.skipped.push(Skipped {
                path,
                reason: reason.into(),
            });
        };
        for (name, bytes) in &unpacked.files {
            if scratch.write(name, bytes)?.is_none() {
                skip(name, "its name is not one that a file can have");
            }
        }
        let is_hidden = |name: &str| {
            name.split('/')
                .any(|part| part.starts_with('.') || part == "__MACOSX")
        };
        for name in unpacked.left_out.iter().chain(&unpacked.broken_links) {
            if !name.ends_with('/') && !is_hidden(name) {
                skip(name, "not source in a known language");
            }
        }
        let found = Submission::find(scratch.path(), languages, &mut self.skipped);
        self.unpacked.push((archive.into(), scratch));
        Ok(found)
    }

    /// A program from an archive is shown as if the archive were a folder.
    pub fn as_shown(&self, submission: &Submission) -> Submission {
        for (archive, scratch) in &self.unpacked {
            if let Submission::File(path) = submission
                && let Ok(inner) = path.strip_prefix(scratch.path())
            {
                return Submission::File(archive.join(inner));
            }
        }
        submission.clone()
    }
}
