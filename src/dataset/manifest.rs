//! `manifest.json`: what a built dataset holds, and how to make it again.

use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::generators::FamilyCount;
use crate::problem::Edition;

pub const FILE_NAME: &str = "manifest.json";
pub const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub suite: String,
    pub revision: u32,
    pub seed: u64,
    pub limits: RecordedLimits,
    pub files: Vec<FileEntry>,
}

#[derive(Serialize, Deserialize)]
pub struct RecordedLimits {
    time_ms: u64,
    memory_mib: u64,
    max_side: u64,
    max_time: u64,
    max_cases: usize,
}

impl RecordedLimits {
    pub fn of(edition: &Edition) -> Self {
        let bounds = &edition.bounds;
        Self {
            time_ms: edition.time_limit.as_millis() as u64,
            memory_mib: edition.memory_mib(),
            max_side: bounds.rows.high().max(bounds.cols.high()),
            max_time: bounds.time.high(),
            max_cases: bounds.max_cases,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct FileEntry {
    /// Without `.in` or `.ans`.
    pub name: String,
    pub families: Vec<FamilyCount>,
    pub cases: usize,
    pub yes: usize,
    pub input_sha256: String,
    pub answer_sha256: String,
}

impl Manifest {
    /// The manifest in `folder`, if there is one that this release understands.
    pub fn read(folder: &Path) -> Option<Self> {
        let manifest: Self =
            serde_json::from_slice(&std::fs::read(folder.join(FILE_NAME)).ok()?).ok()?;
        (manifest.format <= FORMAT).then_some(manifest)
    }

    /// Each data file's name and hash.
    pub fn hashes(&self) -> impl Iterator<Item = (String, &str)> {
        self.files.iter().flat_map(|file| {
            [("in", &file.input_sha256), ("ans", &file.answer_sha256)]
                .map(|(extension, hash)| (format!("{}.{extension}", file.name), hash.as_str()))
        })
    }

    /// The first listed file that is missing from `folder`, or has changed.
    pub fn first_change(&self, folder: &Path) -> Option<String> {
        let is_intact = |name: &str, hash| {
            std::fs::read(folder.join(name)).is_ok_and(|bytes| sha256(&bytes) == hash)
        };
        self.hashes()
            .find(|(name, hash)| !is_intact(name, *hash))
            .map(|(name, _)| name)
    }
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
