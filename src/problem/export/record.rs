//! Remembers what has been exported into folders, so that it can be told from a user's own work.
//!
//! The record is not in the folder, where a contest system would stumble over it. It goes by each
//! file's name and hash, so a folder that has been moved or copied is still recognised.

use std::collections::BTreeMap;
use std::fs;

use tempter_plumbing::folder::{Tree, Written};
use tempter_plumbing::hash::sha256;
use tempter_plumbing::{input, kept};

/// Each takes a few kilobytes.
const EXPORTS_KEPT: usize = 500;

type Hashes = BTreeMap<String, String>;

/// `None` if there is nowhere to keep it.
pub fn remember(files: &Tree) -> Option<()> {
    let folder = kept::state("exports")?;
    let hashes: Hashes = files
        .iter()
        .map(|(name, bytes)| (name.clone(), sha256(bytes)))
        .collect();
    let record = serde_json::to_vec(&hashes).ok()?;
    fs::write(folder.join(format!("{}.json", sha256(&record))), record).ok()?;
    kept::keep_newest(&folder, EXPORTS_KEPT);
    Some(())
}

pub fn recall() -> Written {
    let mut written = Written::default();
    let Some(folder) = kept::state("exports") else {
        return written;
    };
    for path in kept::entries(&folder) {
        let record = input::read(&path, input::SETTINGS_LIMIT).unwrap_or_default();
        for (name, hash) in serde_json::from_slice::<Hashes>(&record).unwrap_or_default() {
            written.add(name, hash);
        }
    }
    written
}
