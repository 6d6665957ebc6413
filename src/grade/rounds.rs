//! When the kept marks hold, and when a new round judges every program again.

use bytesize::ByteSize;

use crate::intake::Intake;
use crate::record::{Conditions, Record};
use tempter_judge::run::{Runner, SandboxMode};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::notes::Notes;
use tempter_plumbing::wording::count;
use tempter_problem::Edition;

pub const NO_TESTS: &str =
    "this folder has no tests; pass the --suite or the --data that it was first graded with";

/// Begins a round if the teacher asks for one, or if anything that a mark depends on is new.
pub fn choose(
    record: &mut Record,
    earlier_seed: Option<u64>,
    rejudge: bool,
    edition: &Edition,
    runner: &Runner,
    notes: &dyn Notes,
) -> Result<()> {
    let Some(conditions) = conditions(record, runner) else {
        return if rejudge {
            Err(Error::Invalid(NO_TESTS.into()))
        } else {
            Ok(())
        };
    };
    let is_same = match &record.conditions {
        Some(kept) => *kept == conditions,
        None => record.seed == earlier_seed && has_migrated_conditions(record, edition, runner),
    };
    if rejudge || !is_same {
        record.round += 1;
    }
    if !is_same && record.standings.is_some() {
        notes.remark("the tests or the limits are new, so every program is judged again".into());
    }
    record.conditions = Some(conditions);
    Ok(())
}

/// `None` while there are no tests.
fn conditions(record: &Record, runner: &Runner) -> Option<Conditions> {
    let (run, limits) = (&record.options.run, runner.settings.limits);
    Some(Conditions {
        tests: record.tests.as_ref()?.content.clone(),
        time_limit: limits.cpu,
        memory_limit_bytes: limits.memory.as_u64(),
        output_limit_bytes: limits.output.as_u64(),
        is_unconfined: run.sandbox == Some(SandboxMode::Off),
        allow_fork: run.allow_fork,
        allow_read: run.allow_read.clone(),
        languages: record.languages.clone(),
        language: run.language.clone(),
        strict: run.strict,
        encoding: run.encoding.map(|it| it.name().into()),
    })
}

/// Where a migrated folder's limits are not those of its tests, flags gave them.
pub fn keep_migrated_limits(intake: &mut Intake, edition: &Edition) {
    let record = &mut intake.record;
    let migration = record
        .migration
        .as_ref()
        .filter(|it| record.tests.is_none() && it.has_subtasks_of(edition));
    if let Some((time, memory)) = migration.and_then(|it| it.limits) {
        for run in [&mut record.options.run, &mut intake.run] {
            run.time_limit = run
                .time_limit
                .or(Some(time).filter(|it| *it != edition.time_limit()));
            run.memory_limit = run
                .memory_limit
                .or(Some(ByteSize(memory)).filter(|it| *it != edition.memory_limit()));
        }
    }
}

/// Whether a migrated folder's marks came from such subtasks and limits as these.
fn has_migrated_conditions(record: &Record, edition: &Edition, runner: &Runner) -> bool {
    let limits = runner.settings.limits;
    record.migration.as_ref().is_some_and(|it| {
        it.has_subtasks_of(edition)
            && it
                .limits
                .is_none_or(|kept| kept == (limits.cpu, limits.memory.as_u64()))
    })
}

/// While marks from before a migration stand.
pub fn migration_note(record: &Record) -> Option<String> {
    let marks = record
        .migration
        .as_ref()
        .filter(|_| record.round == 0)?
        .students
        .iter()
        .filter(|it| it.mark.is_some());
    let kept = format!(
        "{} came from an earlier tempter, which kept no tests",
        count(marks.count(), "mark")
    );
    Some(match record.tests {
        Some(_) => format!(
            "{kept}. Tests were made again for new work, and --rejudge judges all work on them"
        ),
        None => format!("{kept}. To judge new work, pass the --suite or the --data that it had"),
    })
}
