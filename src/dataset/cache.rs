//! Keeps built-in suites on disk, so that only the first use pays for making one.

use std::path::Path;

use super::manifest::Manifest;
use super::{Dataset, Destination, Plan, build, load};
use crate::plumbing::error::Result;
use crate::plumbing::files::{self, NewFolder};

/// The dataset of a built-in suite or a plan file. `on_build` is called if it has to be made.
pub fn suite(name: &Path, seed: u64, on_build: impl FnOnce()) -> Result<Dataset> {
    let plan = Plan::find(name)?;
    let is_built_in = name.to_str().and_then(Plan::built_in).is_some();
    let entry = format!("{}@{}-seed-{seed}", plan.name, plan.revision);
    let folder = files::cache_dir()
        .filter(|_| is_built_in)
        .map(|cache| cache.join("suites").join(entry));
    if let Some(dataset) = folder
        .as_deref()
        .and_then(|folder| intact(folder, &plan, seed))
    {
        return Ok(dataset);
    }
    on_build();
    let built = build(&plan, seed)?;
    if let Some(folder) = folder {
        // A cache that cannot be written only costs time.
        let _ = NewFolder::create(&folder).and_then(|folder| Destination(folder).write(&built));
    }
    Ok(Dataset {
        tests: built.tests,
        notes: Vec::new(),
    })
}

fn intact(folder: &Path, plan: &Plan, seed: u64) -> Option<Dataset> {
    Manifest::read(folder)
        .filter(|manifest| manifest.seed == seed && manifest.suite == plan.name)?;
    // Loading notes any file whose hash has changed.
    load(folder)
        .ok()
        .filter(|dataset| dataset.notes.is_empty() && dataset.tests.len() == plan.files.len())
}
