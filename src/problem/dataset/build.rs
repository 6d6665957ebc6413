//! From a plan and a seed to checked files on disk.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::Path;

use rayon::prelude::*;

use super::manifest::{self, FileEntry, Manifest};
use super::plan::{PlannedFile, Seeding};
use super::{DataFile, Ladder, Plan, Test, fitting};
use crate::Edition;
use tempter_faults::{FilledFile, Spared};
use tempter_generators::{Key, MadeFile, make_file};
use tempter_maze::solve::frontier;
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::folder::{self, NewFolder, Tree, Written};
use tempter_plumbing::hash::sha256;
use tempter_plumbing::input::{Inputs, SETTINGS_LIMIT};
use tempter_plumbing::notes::{Notes, Progress};

const PINNED_SEED: u64 = 0;

pub struct Built {
    pub manifest: Manifest,
    pub tests: Vec<Test>,
    pub ladder: Option<Ladder>,
}

/// Makes every file, validates it, has both engines answer it, and proves the edition's ladder.
pub fn build(plan: &Plan, seed: u64, notes: &dyn Notes) -> Result<Built> {
    let in_plan = |error: Error| match &plan.path {
        Some(path) => error.within(escape::path(path)),
        None => error,
    };
    let spared = spared(plan).map_err(in_plan)?;
    let make = |file| build_file(plan, file, &spared, seed);
    // Collected in full first, so that the error reported is the plan's first at any `--jobs`.
    let (filled, listed): (_, Vec<Result<_>>) = rayon::join(
        || fitting::fill(plan, Key::new(seed), notes),
        || plan.files.par_iter().with_max_len(1).map(make).collect(),
    );
    let (mut made, mut hacks) = (Vec::new(), Vec::new());
    for (file, built) in plan.files.iter().zip(listed) {
        let kind = if file.hack().is_some() {
            &mut hacks
        } else {
            &mut made
        };
        kind.extend(built.map_err(|error| in_plan(error.within(&file.place)))?);
    }
    for (filling, files) in plan.fillings.iter().zip(filled.map_err(in_plan)?) {
        let check =
            |file: FilledFile| checked(&plan.edition, file.name, filling.subtask, file.made);
        made.extend(
            files
                .into_par_iter()
                .with_max_len(1)
                .map(check)
                .collect::<Result<Vec<_>>>()?,
        );
    }
    if !plan.fillings.is_empty() {
        made.sort_by_key(|(_, test)| test.subtask);
    }
    // The hacks come last, so that they change no other test's number.
    let width = made.len().to_string().len().max(2);
    let (mut files, mut tests): (Vec<_>, Vec<_>) = made.into_iter().chain(hacks).unzip();
    for (number, (entry, test)) in (1..).zip(files.iter_mut().zip(&mut tests)) {
        test.name = format!("{number:0width$}-{}", test.name);
        entry.name.clone_from(&test.name);
    }

    let edition = &plan.edition;
    notes.progress(Progress::Stage(
        "counting the reference solutions' cells".into(),
    ));
    let ladder = Ladder::if_promised(edition, &tests);
    if let Some(ladder) = &ladder {
        ladder.check(edition).map_err(in_plan)?;
    }
    let manifest = Manifest::new(edition, &plan.name, plan.revision, seed, files);
    Ok(Built {
        manifest,
        tests,
        ladder,
    })
}

/// For each subtask with steady files, the faults that its pinned ones let through.
fn spared(plan: &Plan) -> Result<BTreeMap<Option<usize>, Spared>> {
    let mut spared = BTreeMap::new();
    for file in plan
        .files
        .iter()
        .filter(|file| file.seeding == Seeding::Steady)
    {
        if let Entry::Vacant(entry) = spared.entry(file.subtask) {
            let pinned = plan
                .files
                .iter()
                .filter(|other| other.seeding == Seeding::Pinned && other.subtask == file.subtask);
            let tests = pinned.map(|pinned| {
                Ok(Test::unnamed(
                    make_file(&pinned.plan, Key::new(PINNED_SEED))?.cases,
                ))
            });
            entry.insert(Spared::by(&tests.collect::<Result<Vec<_>>>()?));
        }
    }
    Ok(spared)
}

/// `None` for a steady file for which no case was found. It has no number yet.
fn build_file(
    plan: &Plan,
    file: &PlannedFile,
    spared: &BTreeMap<Option<usize>, Spared>,
    seed: u64,
) -> Result<Option<(FileEntry, Test)>> {
    let made = match file.seeding {
        Seeding::Free => Some(make_file(&file.plan, Key::new(seed))?),
        Seeding::Pinned => Some(make_file(&file.plan, Key::new(PINNED_SEED))?),
        Seeding::Steady => spared[&file.subtask].make_file(&file.plan, Key::new(seed))?,
    };
    let Some(made) = made else {
        return Ok(None);
    };
    checked(&plan.edition, file.plan.name.clone(), file.subtask, made).map(Some)
}

pub(super) fn checked(
    edition: &Edition,
    name: String,
    subtask: Option<usize>,
    made: MadeFile,
) -> Result<(FileEntry, Test)> {
    let MadeFile { cases, families } = made;
    let test = Test {
        subtask,
        ..Test::new(name, cases, &edition.io)
    };
    let label = format!("{}.in", test.name);
    tempter_maze::read_strictly(
        test.input.as_bytes(),
        &label,
        edition.bounds_of(subtask),
        &edition.io,
    )?;
    cross_check(&test)?;

    Ok((FileEntry::of(&test, edition, families), test))
}

fn cross_check(test: &Test) -> Result<()> {
    for (number, (case, answer)) in (1..).zip(test.answered()) {
        if frontier::solve(case) != answer {
            let name = &test.name;
            return Err(Error::Bug(format!(
                "{name}, case {number}: the two engines disagree on `{case:?}`"
            )));
        }
    }
    Ok(())
}

fn manifest_file(folder: &Path) -> DataFile {
    DataFile::at(&folder.join(manifest::FILE_NAME))
}

/// That of the dataset in this folder.
pub fn manifest_in(folder: &Path) -> Result<Manifest> {
    Manifest::parse(&manifest_file(folder))
}

/// Accepts a new or empty folder, and with `force` one that holds a dataset as it was built.
pub fn claim_folder(folder: &Path, force: bool, inputs: &Inputs) -> Result<NewFolder> {
    let mut written = Written::default();
    if folder::holds_files(folder)? {
        let file = manifest_file(folder);
        let Ok(manifest) = Manifest::parse(&file) else {
            let shown = escape::path(folder);
            return Err(Error::Occupied(format!(
                "{shown} is not a dataset that tempter built, so it is never replaced"
            )));
        };
        for (name, hash) in manifest.hashes() {
            written.add(name, hash);
        }
        written.add(
            manifest::FILE_NAME.into(),
            sha256(file.bytes(SETTINGS_LIMIT)?),
        );
    }
    // Its seed gives every test.
    Ok(NewFolder::claim(folder, force, written, inputs)?.with_secret(manifest::FILE_NAME))
}

impl Built {
    pub fn files(&self) -> Result<Tree> {
        let mut manifest =
            serde_json::to_vec_pretty(&self.manifest).trying("write the manifest")?;
        manifest.push(b'\n');
        if manifest.len() as u64 > SETTINGS_LIMIT.as_u64() {
            return Err(Error::Invalid(format!(
                "the stories, images and solutions together are over a manifest's limit of {SETTINGS_LIMIT}"
            )));
        }
        let mut tree = Tree::from([(manifest::FILE_NAME.into(), manifest)]);
        for test in &self.tests {
            tree.insert(format!("{}.in", test.name), test.input.clone().into());
            tree.insert(format!("{}.ans", test.name), test.answer_text().into());
        }
        Ok(tree)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_that_the_second_engine_disputes_stops_the_build() {
        let mut test = Test::new(
            "t".into(),
            tempter_maze::shorthand("2 2 3 SD/.. + 2 2 3 SD/.X"),
            tempter_maze::IoStyle::original(),
        );
        assert!(cross_check(&test).is_ok());
        test.answers[1] = true;
        assert!(
            cross_check(&test)
                .unwrap_err()
                .to_string()
                .contains("t, case 2: the two engines disagree")
        );
    }
}
