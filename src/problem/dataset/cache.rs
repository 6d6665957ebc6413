//! Keeps built-in suites on disk, so that only the first use pays for making one.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use super::build::build_without_ladder;
use super::{Dataset, Plan, build, gather, load, manifest_if_intact};
use tempter_plumbing::error::Result;
use tempter_plumbing::hash::sha256;
use tempter_plumbing::kept;
use tempter_plumbing::notes::{Notes, Progress, Silent};

/// Each takes about a megabyte.
const SUITES_KEPT: usize = 8;

/// The dataset of a plan. `may_keep` is whether the same seed is likely to be asked for again.
pub fn suite(plan: &Plan, seed: u64, may_keep: bool, notes: &dyn Notes) -> Result<Dataset> {
    let cache = if may_keep && plan.path.is_none() {
        kept::cache("suites")
    } else {
        None
    };
    // Another version, or another text of the plan, may make other tests.
    let version = env!("CARGO_PKG_VERSION");
    let text = sha256(tempter_generators::suite(&plan.name).map_or("", |suite| suite.plan));
    let entry = format!("{}-seed-{seed}-v{version}-{}", plan.name, &text[..8]);
    if let Some(cache) = &cache
        && let Some(dataset) = load_if_intact(&cache.join(&entry), plan, seed)
    {
        return Ok(dataset);
    }

    notes.remark("making the suite".into());
    let built = match plan.path {
        Some(_) => build(plan, seed, notes),
        // A built-in suite keeps its promises by a wide margin, and tests prove that at many seeds.
        None => build_without_ladder(plan, seed, notes),
    };
    notes.progress(Progress::Finished);
    let built = built?;
    if let Some(cache) = &cache {
        // A cache that cannot be written only costs time.
        let _ = built.replace(&cache.join(entry));
        kept::keep_newest(cache, SUITES_KEPT);
    }
    Ok(Dataset {
        edition: plan.edition.clone(),
        tests: built.tests,
    })
}

fn load_if_intact(folder: &Path, plan: &Plan, seed: u64) -> Option<Dataset> {
    let manifest =
        manifest_if_intact(folder).filter(|it| it.seed == seed && it.suite == plan.name)?;
    let dataset = load(&gather(folder, &Silent).ok()?, &Silent).ok()?;
    let _ = fs::File::open(folder).and_then(|folder| folder.set_modified(SystemTime::now()));
    (dataset.tests.len() == manifest.files.len()).then_some(dataset)
}
