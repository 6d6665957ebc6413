//! Keeps built-in suites on disk, so that only the first use pays for making one.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use super::build::Built;
use super::manifest::{self, Manifest};
use super::{Dataset, Plan, build, data_files, gather, load};
use crate::files::{Purpose, Reader};
use crate::plumbing::error::Result;
use crate::plumbing::kept;
use crate::plumbing::notes::{Notes, Silent};
use crate::plumbing::scratch::Scratch;

/// Each takes about a megabyte.
const SUITES_KEPT: usize = 8;

/// The dataset of a plan. `may_keep` is whether the same seed is likely to be asked for again.
pub fn suite(plan: &Plan, seed: u64, may_keep: bool, notes: &dyn Notes) -> Result<Dataset> {
    let cache = if may_keep && plan.path.is_none() {
        kept::cache("suites")
    } else {
        None
    };
    // A later version may correct an answer.
    let version = env!("CARGO_PKG_VERSION");
    let entry = format!("{}@{}-seed-{seed}-v{version}", plan.name, plan.revision);
    if let Some(cache) = &cache
        && let Some(dataset) = load_if_intact(&cache.join(&entry), plan, seed)
    {
        return Ok(dataset);
    }

    notes.remark("making the suite".into());
    let built = build(plan, seed)?;
    if let Some(cache) = &cache {
        // A cache that cannot be written only costs time.
        let _ = store(&built, &cache.join(entry));
        kept::keep_newest(cache, SUITES_KEPT);
    }
    Ok(Dataset {
        edition: plan.edition.clone(),
        tests: built.tests,
    })
}

fn load_if_intact(folder: &Path, plan: &Plan, seed: u64) -> Option<Dataset> {
    let listing = Reader::new(Purpose::Data, &data_files::limit_for)
        .read(folder)
        .ok()?;
    let listing = data_files::readable(listing, "", &Silent).ok()?;
    let manifest = Manifest::parse(listing.get(manifest::FILE_NAME)?).ok()?;
    if manifest.seed != seed
        || manifest.suite != plan.name
        || manifest.first_change(&listing, "").is_some()
    {
        return None;
    }
    let dataset = load(&gather(folder, &Silent).ok()?, &Silent).ok()?;
    let _ = fs::File::open(folder).and_then(|folder| folder.set_modified(SystemTime::now()));
    (dataset.tests.len() == plan.files.len()).then_some(dataset)
}

fn store(built: &Built, folder: &Path) -> Option<()> {
    let staging = Scratch::beside(folder).ok()?;
    let new = staging.path().join("new");
    fs::create_dir(&new).ok()?;
    for (name, bytes) in built.files().ok()? {
        fs::write(new.join(name), bytes).ok()?;
    }
    let _ = fs::rename(folder, staging.path().join("damaged"));
    fs::rename(new, folder).ok()
}
