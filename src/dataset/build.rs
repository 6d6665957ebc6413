//! From a plan and a seed to checked files on disk.

use std::path::Path;

use rayon::prelude::*;

use super::manifest::{self, FileEntry, Manifest, RecordedLimits};
use super::{DataFile, Plan, Test};
use crate::generators::{Key, MadeFile, make_file};
use crate::maze::{self, answer_text};
use crate::plumbing::error::{Context, Error, Result};
use crate::plumbing::escape;
use crate::plumbing::folder::{self, NewFolder, Tree, Written};
use crate::plumbing::hash::sha256;
use crate::plumbing::input::{Inputs, SETTINGS_LIMIT};
use crate::solve::frontier;

pub struct Built {
    pub manifest: Manifest,
    pub tests: Vec<Test>,
}

/// Makes every file, validates it, and has both engines answer it.
pub fn build(plan: &Plan, seed: u64) -> Result<Built> {
    // Collected in full first, so that the error reported is the plan's first at any `--jobs`.
    let made: Vec<Result<_>> = (0..plan.files.len())
        .into_par_iter()
        .with_max_len(1)
        .map(|index| build_file(plan, index, seed))
        .collect();
    let (files, tests) = made.into_iter().collect::<Result<_>>()?;
    let manifest = Manifest {
        format: manifest::FORMAT,
        suite: plan.name.clone(),
        revision: plan.revision,
        seed,
        limits: RecordedLimits::of(&plan.edition),
        files,
    };
    Ok(Built { manifest, tests })
}

fn build_file(plan: &Plan, index: usize, seed: u64) -> Result<(FileEntry, Test)> {
    let file = &plan.files[index];
    let MadeFile { cases, families } = make_file(file, Key::new(seed))?;
    let width = plan.files.len().to_string().len().max(2);
    let test = Test::new(format!("{:0width$}-{}", index + 1, file.name), cases);
    maze::read_strictly(
        test.input.as_bytes(),
        &format!("{}.in", test.name),
        &plan.edition.bounds,
    )?;
    cross_check(&test)?;

    let entry = FileEntry {
        name: test.name.clone(),
        families,
        cases: test.cases.len(),
        yes: test.yes(),
        input_sha256: sha256(test.input.as_bytes()),
        answer_sha256: sha256(answer_text(&test.answers).as_bytes()),
    };
    Ok((entry, test))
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

/// Accepts a new or empty folder, and with `force` one that holds a dataset as it was built.
pub fn claim_folder(folder: &Path, force: bool, inputs: &Inputs) -> Result<NewFolder> {
    let mut written = Written::default();
    if folder::holds_files(folder)? {
        let file = DataFile::at(&folder.join(manifest::FILE_NAME));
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
    NewFolder::claim(folder, force, written, inputs)
}

impl Built {
    pub fn files(&self) -> Result<Tree> {
        let mut manifest =
            serde_json::to_vec_pretty(&self.manifest).trying("write the manifest")?;
        manifest.push(b'\n');
        let mut tree = Tree::from([(manifest::FILE_NAME.into(), manifest)]);
        for test in &self.tests {
            tree.insert(format!("{}.in", test.name), test.input.clone().into());
            tree.insert(
                format!("{}.ans", test.name),
                answer_text(&test.answers).into(),
            );
        }
        Ok(tree)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_that_the_second_engine_disputes_stops_the_build() {
        let mut test = Test::new("t".into(), maze::shorthand("2 2 3 SD/.. + 2 2 3 SD/.X"));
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
