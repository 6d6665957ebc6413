//! `build`: a dataset on disk.

mod weaknesses;

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::own_solutions::{self, OwnSolution};
use tempter_plumbing::error::Result;
use tempter_plumbing::escape;
use tempter_plumbing::notes::{Notes, Progress, WarningLog};
use tempter_plumbing::wording::count;
use tempter_problem::dataset::seed_or_fresh;
use tempter_problem::dataset::{self, Ladder, Manifest, Plan};

pub struct BuildOptions {
    pub output: PathBuf,
    pub suite: PathBuf,
    pub seed: Option<u64>,
    pub force: bool,
    /// Whether the folder's tests have to stay as they are.
    pub keeps_data: bool,
}

#[derive(Serialize)]
pub struct BuildResult {
    pub manifest: Manifest,
    /// For an edition that names a reference solution.
    pub ladder: Option<Ladder>,
    pub solutions: Vec<OwnSolution>,
    pub warnings: Vec<String>,
    /// Whether a solution did not earn its verdict.
    #[serde(skip)]
    pub has_failed: bool,
}

pub fn build(options: &BuildOptions, notes: &dyn Notes) -> Result<BuildResult> {
    let notes = WarningLog::new(notes);
    let plan = Plan::find(&options.suite, &notes)?;
    let folder = dataset::claim_folder(
        &options.output,
        options.force || options.keeps_data,
        &plan.inputs,
    )?;
    let mut replaced = None;
    let mut built = if options.keeps_data {
        dataset::restate(&plan, &options.output)?
    } else {
        replaced = dataset::manifest_in(&options.output).ok();
        let seed = seed_or_fresh(options.seed, &notes);
        notes.progress(Progress::Stage("making the data".into()));
        let built = dataset::build(&plan, seed);
        notes.progress(Progress::Finished);
        built?
    };
    built.manifest.plan = plan
        .path
        .as_deref()
        .and_then(|path| way_from(&options.output, path));
    folder.commit(&built.files()?)?;
    notes.status(format!(
        "wrote {} to {}",
        count(built.tests.len(), "test"),
        escape::path(&options.output)
    ));
    if let Some(old) = replaced.filter(|_| options.seed.is_none()) {
        notes.warn(format!(
            "these tests are new, and replace those of seed {0}. With the tempter that built those, `--force --seed {0}` makes them again. --keep-data always keeps them",
            old.seed
        ));
    }

    if plan.path.is_some() {
        let is_filled = !options.keeps_data && plan.fillings.len() == plan.edition.stages().len();
        let mut weaknesses = weaknesses::of(&plan, &built.tests, built.ladder.as_ref());
        if !is_filled {
            weaknesses.extend(weaknesses::survivors(
                &plan.edition,
                &built.tests,
                &options.output,
            ));
        }
        for weakness in weaknesses {
            notes.warn(weakness);
        }
    }
    let solutions =
        own_solutions::judge(&plan.edition, &built.tests, &notes).unwrap_or_else(|error| {
            notes.warn(format!("the plan's solutions could not be judged: {error}"));
            Vec::new()
        });
    for complaint in solutions
        .iter()
        .filter_map(|solution| solution.complaint.clone())
    {
        notes.warn(complaint);
    }
    Ok(BuildResult {
        manifest: built.manifest,
        ladder: built.ladder,
        has_failed: solutions.iter().any(OwnSolution::breaks_promise),
        solutions,
        warnings: notes.into_warnings(),
    })
}

/// A relative path, so that the two can be moved together. The folder need not exist yet.
fn way_from(folder: &Path, file: &Path) -> Option<String> {
    let folder = std::path::absolute(folder).ok()?;
    let mut existing = folder
        .ancestors()
        .filter_map(|above| Some((above, above.canonicalize().ok()?)));
    let (above, real) = existing.next()?;
    let folder = real.join(folder.strip_prefix(above).ok()?);
    pathdiff::diff_paths(file.canonicalize().ok()?, folder)?
        .into_os_string()
        .into_string()
        .ok()
}
