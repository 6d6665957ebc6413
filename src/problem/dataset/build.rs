//! From a plan and a seed to checked files on disk.

use std::path::Path;

use rayon::prelude::*;

use super::manifest::{self, FileEntry, Manifest};
use super::plan::{PlannedFile, Seeding};
use super::steady::{PINNED_SEED, steady_files};
use super::{DataFile, Ladder, Plan, Test, fitting};
use crate::Edition;
use tempter_generators::{Key, MadeFile, make_file};
use tempter_maze::solve::frontier;
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::folder::{self, NewFolder, Tree, Written};
use tempter_plumbing::hash::sha256;
use tempter_plumbing::input::{Inputs, SETTINGS_LIMIT};
use tempter_plumbing::notes::{Notes, Progress};

pub struct Built {
    pub manifest: Manifest,
    pub tests: Vec<Test>,
    pub ladder: Option<Ladder>,
}

/// A file that has passed its checks. It has no number yet.
type Checked = (FileEntry, Test);

/// Makes every file, validates it, has both engines answer it, and proves the edition's ladder.
pub fn build(plan: &Plan, seed: u64, notes: &dyn Notes) -> Result<Built> {
    let mut built = build_without_ladder(plan, seed, notes)?;
    notes.progress(Progress::Stage(
        "counting the reference solutions' cells".into(),
    ));
    built.ladder = Ladder::if_promised(&plan.edition, &built.tests);
    if let Some(ladder) = &built.ladder {
        ladder
            .check(&plan.edition)
            .map_err(|error| in_plan(plan, error))?;
    }
    Ok(built)
}

pub(super) fn build_without_ladder(plan: &Plan, seed: u64, notes: &dyn Notes) -> Result<Built> {
    let make = |file| listed_file(plan, file, seed);
    // Collected in full first, so that the error reported is the plan's first at any `--jobs`.
    let (chosen, listed): (_, Vec<Result<_>>) = rayon::join(
        || chosen_files(plan, Key::new(seed), notes),
        || plan.files.par_iter().with_max_len(1).map(make).collect(),
    );
    let (mut made, mut hacks) = (Vec::new(), Vec::new());
    for (file, built) in plan.files.iter().zip(listed) {
        let kind = if file.hack().is_some() {
            &mut hacks
        } else {
            &mut made
        };
        kind.extend(built.map_err(|error| in_plan(plan, error.within(&file.place)))?);
    }
    let chosen = chosen.map_err(|error| in_plan(plan, error))?;
    if !chosen.is_empty() {
        made.extend(chosen);
        made.sort_by_key(|(_, test)| test.subtask);
    }
    // The hacks come last, so that they change no other test's number.
    let width = made.len().to_string().len().max(2);
    let (mut files, mut tests): (Vec<_>, Vec<_>) = made.into_iter().chain(hacks).unzip();
    for (number, (entry, test)) in (1..).zip(files.iter_mut().zip(&mut tests)) {
        test.name = format!("{number:0width$}-{}", test.name);
        entry.name.clone_from(&test.name);
    }
    Ok(Built {
        manifest: Manifest::new(&plan.edition, &plan.name, plan.revision, seed, files),
        tests,
        ladder: None,
    })
}

fn in_plan(plan: &Plan, error: Error) -> Error {
    match &plan.path {
        Some(path) => error.within(escape::path(path)),
        None => error,
    }
}

/// `None` for a steady file, which is made with the others of its subtask.
fn listed_file(plan: &Plan, file: &PlannedFile, seed: u64) -> Result<Option<Checked>> {
    let key = match file.seeding {
        Seeding::Free => Key::new(seed),
        Seeding::Pinned => Key::new(PINNED_SEED),
        Seeding::Steady => return Ok(None),
    };
    let made = make_file(&file.plan, key)?;
    checked(&plan.edition, file.plan.name.clone(), file.subtask, made).map(Some)
}

/// Those whose cases are chosen by the faults that they catch: the steady files, and then the filled ones.
fn chosen_files(plan: &Plan, key: Key, notes: &dyn Notes) -> Result<Vec<Checked>> {
    let stages = plan.edition.stages();
    let draw = |&(subtask, _): &_| (subtask, steady_files(plan, subtask, key));
    let (filled, steady): (_, Vec<_>) = rayon::join(
        || fitting::fill(plan, key, notes),
        || stages.par_iter().with_max_len(1).map(draw).collect(),
    );
    let mut files = Vec::new();
    for (subtask, drawn) in steady {
        files.extend(drawn?.into_iter().map(|(name, made)| (name, subtask, made)));
    }
    for (filling, filled) in plan.fillings.iter().zip(filled?) {
        files.extend(
            filled
                .into_iter()
                .map(|it| (it.name, filling.subtask, it.made)),
        );
    }
    let check = |(name, subtask, made)| checked(&plan.edition, name, subtask, made);
    files.into_par_iter().with_max_len(1).map(check).collect()
}

pub(super) fn checked(
    edition: &Edition,
    name: String,
    subtask: Option<usize>,
    made: MadeFile,
) -> Result<Checked> {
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
