//! Gives the tests that a folder has to a plan whose story, solutions or limits have changed, or that has
//! new hacks.

use std::path::Path;

use super::build::checked;
use super::plan::{PlannedFile, Seeding};
use super::{Built, Dataset, Ladder, Manifest, Plan, Test, gather, load, manifest_in};
use crate::Edition;
use tempter_generators::{Key, Origin, make_file};
use tempter_maze::Case;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::notes::Silent;

/// Nothing is generated, so it does not matter which version of tempter built the folder. It has been
/// claimed, so each of its files is as it was built.
pub fn restate(plan: &Plan, folder: &Path) -> Result<Built> {
    let mut kept =
        manifest_in(folder).map_err(|error| error.within("this needs an earlier dataset"))?;
    let mut dataset = load(&gather(folder, &Silent)?, &Silent)?;
    let has_file = |name: &str| dataset.tests.iter().any(|test| test.name == name);
    if let Some(lost) = kept.files.iter().find(|file| !has_file(&file.name)) {
        return Err(Error::Invalid(format!(
            "{} has lost {}.in, so its tests cannot be kept. To replace them, use `build --force`",
            escape::path(folder),
            escape::visible(&lost.name)
        )));
    }
    let edition = plan.edition_for(&dataset.edition);
    if let Some(change) = change_of_tests(plan, &edition, &dataset) {
        return Err(Error::Impossible(format!(
            "the plan now asks for other tests, because {change}. Nothing was changed. To replace them, use `build --force`"
        )));
    }
    for file in &plan.files {
        let is_kept = |cases: &[Case]| {
            dataset
                .tests
                .iter()
                .any(|test| test.subtask == file.subtask && test.cases == cases)
        };
        if file.hack().is_some_and(|cases| !is_kept(cases)) {
            let name = format!("{:02}-{}", kept.files.len() + 1, file.plan.name);
            let made = make_file(&file.plan, Key::new(kept.seed))?;
            let (entry, test) = checked(&edition, name, file.subtask, made)?;
            kept.files.push(entry);
            dataset.tests.push(test);
        }
    }
    let ladder = Ladder::if_promised(&edition, &dataset.tests);
    if let Some(ladder) = &ladder {
        ladder.check(&edition)?;
    }
    Ok(Built {
        manifest: Manifest::new(&edition, &plan.name, plan.revision, kept.seed, kept.files),
        tests: dataset.tests,
        ladder,
    })
}

fn change_of_tests(plan: &Plan, edition: &Edition, kept: &Dataset) -> Option<String> {
    if !edition.has_stages_of(&kept.edition) {
        return Some("its bounds or its subtasks have changed".into());
    }
    if edition.io != kept.edition.io {
        return Some("its I/O style has changed".into());
    }
    if plan.has_own_sample && kept.tests.iter().all(|it| it.cases != edition.sample) {
        return Some("its sample has changed".into());
    }
    // A steady file is left out if no case is found for it.
    let listed = plan
        .files
        .iter()
        .filter(|it| it.seeding != Seeding::Steady && it.hack().is_none());
    let mut lacking = listed.filter(|file| !kept.tests.iter().any(|test| could_be(test, file)));
    let file = lacking.next()?;
    Some(format!("its file `{}` is new or changed", file.plan.name))
}

fn could_be(test: &Test, file: &PlannedFile) -> bool {
    let name = test.name.split_once('-').map(|(_number, name)| name);
    let has_its_cases = |part: &Origin| match part {
        Origin::HandMade(cases) => cases.iter().all(|case| test.cases.contains(case)),
        _ => true,
    };
    name == Some(&file.plan.name)
        && test.subtask == file.subtask
        && file.plan.parts.iter().all(has_its_cases)
}
