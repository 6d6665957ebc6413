//! Keeps built-in suites on disk, so that only the first use pays for making one.

use std::path::Path;

use super::manifest::Manifest;
use super::{Dataset, Destination, Plan, build, load, plan};
use crate::plumbing::error::Result;
use crate::plumbing::files::{self, NewFolder};
use crate::plumbing::notes::Notes;

/// The dataset of a built-in suite or a plan file.
pub fn suite(name: &Path, seed: u64, notes: &dyn Notes) -> Result<Dataset> {
    let plan = Plan::find(name)?;
    let mut folder = None;
    if plan::built_in(name).is_some()
        && let Some(cache) = files::cache_dir()
    {
        folder = Some(cache.join(format!(
            "suites/{}@{}-seed-{seed}",
            plan.name, plan.revision
        )));
    }
    if let Some(folder) = &folder
        && let Some(dataset) = load_if_intact(folder, &plan, seed, notes)
    {
        return Ok(dataset);
    }

    notes.remark("making the suite".into());
    let built = build(&plan, seed)?;
    // A cache that cannot be written only costs time.
    if let Some(folder) = &folder
        && let Ok(folder) = NewFolder::create(folder)
    {
        let _ = Destination(folder).write(&built);
    }
    Ok(Dataset {
        edition: plan.edition,
        tests: built.tests,
    })
}

fn load_if_intact(folder: &Path, plan: &Plan, seed: u64, notes: &dyn Notes) -> Option<Dataset> {
    let manifest = Manifest::read(folder)?;
    if manifest.seed != seed
        || manifest.suite != plan.name
        || manifest.first_change(folder).is_some()
    {
        return None;
    }
    let dataset = load(folder, notes).ok()?;
    (dataset.tests.len() == plan.files.len()).then_some(dataset)
}
