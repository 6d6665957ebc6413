//! A dataset in a folder that is tempter's alone, such as its cache.

use std::fs;
use std::path::Path;

use bytesize::ByteSize;

use super::build::Built;
use super::manifest::{self, FileEntry, Manifest};
use super::{Dataset, data_files};
use crate::Subtask;
use tempter_plumbing::error::{Context, Result};
use tempter_plumbing::files::{Purpose, Reader};
use tempter_plumbing::hash::sha256;
use tempter_plumbing::notes::Silent;
use tempter_plumbing::output::make_private;
use tempter_plumbing::scratch::Scratch;

const MAX_NAME_CHARS: usize = 100;

impl Built {
    /// Tests from anywhere, in their order, under names that a dataset's files can have.
    pub fn of(
        Dataset {
            mut edition,
            mut tests,
        }: Dataset,
        suite: &str,
        seed: u64,
    ) -> Self {
        if tests
            .iter()
            .any(|test| test.name.is_empty() || !test.name.chars().all(Subtask::is_name_char))
        {
            for (number, test) in (1..).zip(&mut tests) {
                let plain: String = test
                    .name
                    .replace(|c| !Subtask::is_name_char(c), "-")
                    .chars()
                    .take(MAX_NAME_CHARS)
                    .collect();
                test.name = format!("{number}-{plain}");
            }
        }
        let files = tests
            .iter()
            .map(|test| FileEntry::of(test, &edition, Vec::new()))
            .collect();
        // A manifest has only whole mebibytes.
        let whole = |limit: ByteSize| ByteSize::mib(limit.as_u64().div_ceil(bytesize::MIB));
        edition.stated_memory_limit = edition.stated_memory_limit.map(whole);
        Self {
            manifest: Manifest::new(&edition, suite, 1, seed, files),
            tests,
            ladder: None,
        }
    }

    /// Its manifest has the hash of every other file.
    pub fn hash(&self) -> Result<String> {
        Ok(sha256(
            serde_json::to_vec(&self.manifest).trying("write the manifest")?,
        ))
    }

    /// The folder appears whole, in the place of whatever was there.
    pub fn replace(&self, folder: &Path) -> Result<()> {
        let files = self.files()?;
        let write = || {
            let staging = Scratch::beside(folder)?;
            let new = staging.path().join("new");
            fs::create_dir(&new)?;
            for (name, bytes) in &files {
                fs::write(new.join(name), bytes)?;
            }
            make_private(&new.join(manifest::FILE_NAME))?;
            let _ = fs::rename(folder, staging.path().join("old"));
            fs::rename(new, folder)
        };
        write().at("write", folder)
    }
}

/// `None` if any of its files is missing, or has changed.
pub fn manifest_if_intact(folder: &Path) -> Option<Manifest> {
    let listing = Reader::new(Purpose::Data, &data_files::limit_for)
        .read(folder)
        .ok()?;
    let listing = data_files::readable(listing, "", &Silent).ok()?;
    let manifest = Manifest::parse(listing.get(manifest::FILE_NAME)?).ok()?;
    manifest
        .first_change(&listing, "")
        .is_none()
        .then_some(manifest)
}
