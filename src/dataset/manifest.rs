//! `manifest.json`: what a built dataset holds, and how to make it again.

use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use super::DataFile;
use super::data_file::INPUT_LIMIT;
use super::listing::Listing;
use crate::generators::FamilyCount;
use crate::maze::{MAX_SIDE, Span};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::escape;
use crate::plumbing::hash::sha256;
use crate::plumbing::input::SETTINGS_LIMIT;
use crate::problem::{Edition, MEMORY_LIMITS, TIME_LIMITS};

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
    fn time(&self) -> Duration {
        Duration::from_millis(self.time_ms)
    }

    fn memory(&self) -> ByteSize {
        ByteSize(self.memory_mib.saturating_mul(bytesize::MIB))
    }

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

#[derive(Deserialize)]
struct Version {
    format: u32,
}

impl Manifest {
    pub fn parse(file: &DataFile) -> Result<Self> {
        let invalid =
            |cause: String| Error::Invalid(escape::visible(format!("{}: {cause}", file.label)));
        let text = file.text(SETTINGS_LIMIT)?;
        if let Ok(Version { format }) = serde_json::from_str(&text)
            && format > FORMAT
        {
            return Err(invalid(format!("format {format} needs a newer tempter")));
        }
        let manifest: Self =
            serde_json::from_str(&text).map_err(|error| invalid(error.to_string()))?;
        let limits = &manifest.limits;
        let is_usable = TIME_LIMITS.contains(&limits.time())
            && MEMORY_LIMITS.contains(&limits.memory())
            && (2..=MAX_SIDE.into()).contains(&limits.max_side)
            && (1..=1000).contains(&limits.max_time)
            && limits.max_cases > 0;
        if !is_usable {
            return Err(invalid("its `limits` are out of range".into()));
        }
        Ok(manifest)
    }

    pub fn edition(&self) -> Edition {
        let mut edition = Edition {
            time_limit: self.limits.time(),
            memory_limit: self.limits.memory(),
            ..Edition::default()
        };
        let bounds = &mut edition.bounds;
        bounds.rows = Span::new(2, self.limits.max_side);
        bounds.cols = bounds.rows;
        bounds.time = Span::new(1, self.limits.max_time);
        bounds.max_cases = self.limits.max_cases;
        edition
    }

    /// Each data file's name and hash.
    pub fn hashes(&self) -> Vec<(String, String)> {
        let mut hashes = Vec::new();
        for file in &self.files {
            hashes.push((format!("{}.in", file.name), file.input_sha256.clone()));
            hashes.push((format!("{}.ans", file.name), file.answer_sha256.clone()));
        }
        hashes
    }

    /// The first of its files that is missing from the listing, or has changed. `folder` stands
    /// before each name there.
    pub fn first_change(&self, listing: &Listing, folder: &str) -> Option<String> {
        for (name, hash) in self.hashes() {
            let bytes = listing
                .get(&format!("{folder}{name}"))
                .map(|file| file.bytes(INPUT_LIMIT));
            if !matches!(bytes, Some(Ok(bytes)) if sha256(&bytes) == hash) {
                return Some(name);
            }
        }
        None
    }
}
