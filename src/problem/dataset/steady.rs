//! Subtasks that the same faults lose at every seed.

use rayon::prelude::*;

use super::plan::{PlannedFile, Seeding};
use super::{Plan, Test};
use tempter_faults::{Spared, SteadyFile};
use tempter_generators::{Key, MadeFile, make_file};
use tempter_plumbing::error::{Error, Result};

pub const PINNED_SEED: u64 = 0;

/// The subtask's steady files with their names, and any more that its `catches` needs. Beside pinned files, one for which no case
/// is found is left out.
pub fn steady_files(
    plan: &Plan,
    subtask: Option<usize>,
    key: Key,
) -> Result<Vec<(String, MadeFile)>> {
    let with = |seeding| -> Vec<&PlannedFile> {
        let own = plan.files.iter().filter(|file| file.subtask == subtask);
        own.filter(|file| file.seeding == seeding).collect()
    };
    let (steady, catches) = (with(Seeding::Steady), plan.catches.get(&subtask));
    let Some(first) = steady.first() else {
        return Ok(Vec::new());
    };
    let spared = match catches {
        Some(faults) => Spared::all_but(faults),
        None => {
            let test = |file: &&PlannedFile| {
                Ok(Test::unnamed(
                    make_file(&file.plan, Key::new(PINNED_SEED))?.cases,
                ))
            };
            Spared::by(
                &with(Seeding::Pinned)
                    .iter()
                    .map(test)
                    .collect::<Result<Vec<_>>>()?,
            )
        }
    };
    let drawn: Vec<_> = steady
        .par_iter()
        .with_max_len(1)
        .map(|file| spared.make_file(&file.plan, key))
        .collect();
    let mut files = Vec::new();
    for (file, made) in steady.iter().zip(drawn) {
        match made.map_err(|error| error.within(&file.place))? {
            Some(made) => files.push(SteadyFile {
                kind: &file.plan,
                made,
            }),
            None if catches.is_none() => {}
            None => {
                let cause = format!(
                    "too few cases of `{}` spare the faults that `catches` leaves out",
                    file.plan.name
                );
                return Err(Error::Invalid(cause).within(&file.place));
            }
        }
    }
    if catches.is_some() {
        // Two subtasks may list the same faults.
        let key = key.child(&first.plan.name);
        spared
            .complete(&mut files, key)
            .map_err(|error| error.within(&first.place))?;
    }
    Ok(files
        .into_iter()
        .map(|file| (file.kind.name.clone(), file.made))
        .collect())
}
