//! The files that are fitted to an edition's subtasks.

use rayon::prelude::*;

use super::Plan;
use super::plan::Filling;
use crate::{Edition, Subtask};
use tempter_faults::{FilledFile, Quota};
use tempter_generators::{FilePlan, Fit, Key};
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_plumbing::error::Result;

pub fn fit(edition: &Edition, stage: &Subtask) -> Fit {
    Fit {
        bounds: stage.bounds,
        intended: stage.goal.intended.unwrap_or(ReferenceSolution::Plain),
        time_limit: edition.time_limit(),
    }
}

/// The suite that is fitted to one of the edition's stages, before any search for what it misses.
pub fn fitted_files(edition: &Edition, stage: &Subtask) -> Result<Vec<FilePlan>> {
    let mut files = fit(edition, stage).files()?;
    files.extend(timing_files(edition, stage)?);
    for file in &mut files {
        file.name = name_within(edition, stage, &file.name);
    }
    Ok(files)
}

fn name_within(edition: &Edition, stage: &Subtask, name: &str) -> String {
    if edition.subtasks.is_empty() {
        name.into()
    } else {
        format!("{}-{name}", stage.name)
    }
}

fn timing_files(edition: &Edition, stage: &Subtask) -> Result<Vec<FilePlan>> {
    let fit = fit(edition, stage);
    let no_parity = ReferenceSolution::NoParity;
    Ok(match stage.goal.too_slow {
        // The no-parity DFS counts the open cells, so what stops the plain one need not stop it.
        Some(plain @ ReferenceSolution::Plain) => {
            vec![
                fit.timing_file("timing", plain, true)?,
                fit.timing_file("parity", no_parity, false)?,
            ]
        }
        Some(too_slow) => vec![fit.timing_file("timing", too_slow, true)?],
        // Missing parity pruning is what the problem is about, so it is punished where it can be.
        None if edition.subtasks.is_empty() && fit.intended != no_parity => {
            vec![fit.timing_file("timing", no_parity, false)?]
        }
        None => Vec::new(),
    })
}

/// The files for each of the plan's fillings. Spare ones are left out until a contest site has room.
pub fn fill(plan: &Plan, key: Key) -> Result<Vec<Vec<FilledFile>>> {
    let edition = &plan.edition;
    let is_scored = |subtask: Option<usize>| subtask.is_some() || edition.subtasks.is_empty();
    let listed = plan
        .files
        .iter()
        .filter(|file| is_scored(file.subtask))
        .count();
    let room = edition.room_on_sites().saturating_sub(listed);
    let stated: usize = plan
        .fillings
        .iter()
        .filter_map(|filling| filling.files)
        .sum();
    let sharers = plan
        .fillings
        .iter()
        .filter(|filling| filling.files.is_none())
        .count();
    let limit = room.saturating_sub(stated);

    let fill_one = |filling: &Filling| -> Result<Vec<FilledFile>> {
        let stage = edition.stage(filling.subtask);
        let quota = match filling.files {
            Some(files) => Quota::Exactly(files),
            None => Quota::Free {
                share: limit / sharers,
                limit,
            },
        };
        let timing = timing_files(edition, &stage)?;
        let mut files = tempter_faults::fill(
            &fit(edition, &stage),
            &timing,
            quota,
            key.child(&stage.name),
        )
        .map_err(|error| error.within(&filling.place))?;
        for file in &mut files {
            file.name = name_within(edition, &stage, &file.name);
        }
        Ok(files)
    };
    // Collected in full first, so that the error reported is the plan's first at any `--jobs`.
    let filled: Vec<_> = plan
        .fillings
        .par_iter()
        .with_max_len(1)
        .map(fill_one)
        .collect();
    let mut filled = filled.into_iter().collect::<Result<Vec<_>>>()?;

    while filled.iter().map(Vec::len).sum::<usize>() > room {
        let with_spare = filled
            .iter_mut()
            .filter(|files| files.iter().any(|file| file.is_spare));
        let Some(longest) = with_spare.max_by_key(|files| files.len()) else {
            break;
        };
        if let Some(index) = longest.iter().position(|file| file.is_spare) {
            longest.remove(index);
        }
    }
    Ok(filled)
}
