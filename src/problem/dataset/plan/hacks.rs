//! The inputs that `harden` has saved beside a plan, as `hacks/SUBTASK/NAME.in`. Every build takes them.

use std::path::{Path, PathBuf};

use super::document::Source;
use super::files::cases_in;
use super::{MAX_FILES, PlannedFile, Seeding};
use crate::dataset::data_files::{limit_for, readable};
use crate::{Edition, Subtask};
use tempter_generators::{Effort, FilePlan, Origin};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::files::{Purpose, Reader, extension};
use tempter_plumbing::input::Inputs;
use tempter_plumbing::{encoding, escape};

const FOLDER: &str = "hacks";

/// Where the hacks of this stage lie, for the plan in this file.
pub fn hacks_folder(plan: &Path, stage: &Subtask) -> PathBuf {
    plan.with_file_name(FOLDER).join(&stage.name)
}

pub fn read(edition: &Edition, source: &Source, inputs: &mut Inputs) -> Result<Vec<PlannedFile>> {
    let folder = source.folder.join(FOLDER);
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let listing = Reader::new(Purpose::Data, &limit_for).read(&folder)?;
    let stages = edition.stages();
    let mut hacks = Vec::new();
    for (name, file) in readable(listing, &encoding::path_name(&folder), source.notes)? {
        let shown = escape::visible(&file.label);
        let (stage_name, leaf) = name.split_once('/').unwrap_or_default();
        let stage = stages.iter().find(|(_, stage)| stage.name == stage_name);
        let Some((subtask, stage)) = stage.filter(|_| extension(leaf) == "in") else {
            let names: Vec<&str> = stages.iter().map(|(_, it)| it.name.as_str()).collect();
            source.notes.warn(format!(
                "left out {shown}: a hack ends in .in, and lies in the folder of a subtask ({})",
                names.join(", ")
            ));
            continue;
        };
        if hacks.len() == MAX_FILES {
            let folder = escape::path(&folder);
            return Err(Error::Invalid(format!(
                "{folder} is over the limit of {MAX_FILES} files"
            )));
        }
        let cases = cases_in(&file, &stage.bounds, &edition.io)?;
        if cases.is_empty()
            || !stage.bounds.allow_each(&cases)
            || cases.len() > stage.bounds.max_cases
        {
            return Err(Error::Invalid(format!(
                "{shown} needs at least one case, and has to be within the bounds of `{}`",
                stage.name
            )));
        }
        inputs.add(file.path().unwrap_or(&folder));
        let stem = leaf[..leaf.len() - ".in".len()].replace(|c| !Subtask::is_name_char(c), "-");
        hacks.push(PlannedFile {
            plan: FilePlan {
                name: edition.name_within(stage, &format!("hack-{stem}")),
                bounds: stage.bounds,
                budgets: Vec::new(),
                order: None,
                parts: vec![Origin::Hack(cases)],
                effort: Effort::Full,
            },
            subtask: *subtask,
            seeding: Seeding::Free,
            place: shown,
        });
    }
    Ok(hacks)
}
