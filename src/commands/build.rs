//! `build`: a dataset on disk.

use std::path::PathBuf;

use serde::Serialize;

use super::options::seed_or_fresh;
use crate::dataset::{self, Ladder, Manifest, Plan};
use crate::plumbing::error::Result;
use crate::plumbing::escape;
use crate::plumbing::notes::Notes;
use crate::plumbing::wording::count;

pub struct BuildOptions {
    pub output: PathBuf,
    pub suite: PathBuf,
    pub seed: Option<u64>,
    pub force: bool,
}

#[derive(Serialize)]
pub struct BuildResult {
    pub manifest: Manifest,
    /// For an edition that names a reference solution.
    pub ladder: Option<Ladder>,
}

pub fn build(options: &BuildOptions, notes: &dyn Notes) -> Result<BuildResult> {
    let plan = Plan::find(&options.suite, notes)?;
    let folder = dataset::claim_folder(&options.output, options.force, &plan.inputs)?;
    let built = dataset::build(&plan, seed_or_fresh(options.seed, notes))?;
    folder.commit(&built.files()?)?;
    notes.status(format!(
        "wrote {} to {}",
        count(built.tests.len(), "test"),
        escape::path(&options.output)
    ));
    Ok(BuildResult {
        manifest: built.manifest,
        ladder: built.ladder,
    })
}
