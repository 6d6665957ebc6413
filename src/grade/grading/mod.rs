//! One run of `grade`, in steps between which its files are drawn.

mod marking;
mod results;
mod writing;

use std::time::SystemTime;

use crate::adjustments::{self, Adjustments};
use crate::intake::Intake;
use crate::marks::{Grader, Marks};
use crate::options::Request;
use crate::record::{Moves, Store};
use crate::result::GradeResult;
use crate::rounds;
use crate::test_data::TestData;
use tempter_judge::run::Runner;
use tempter_plumbing::error::Result;
use tempter_plumbing::input::Inputs;
use tempter_plumbing::notes::Notes;
use tempter_plumbing::output::NewFile;

pub use writing::Drawn;

pub struct Grading<'a> {
    store: Store,
    intake: Intake,
    data: TestData,
    runner: Runner,
    grader: Grader,
    marks: Marks,
    notes: &'a dyn Notes,
}

impl<'a> Grading<'a> {
    /// Puts what is new into the record, and gives every student their mark.
    pub fn start(request: &Request, notes: &'a dyn Notes) -> Result<(Self, GradeResult)> {
        let mut store = Store::open(&request.output.clone().unwrap_or_default())?;
        let mut intake = Intake::read(request, &store, notes)?;
        let mut data = TestData::find(request, &intake.record, &store, notes)?;
        intake.adjustments.check_scores(data.edition.max_score())?;
        rounds::keep_migrated_limits(&mut intake, &data.edition);
        let run = intake.run.for_strangers();
        let runner = run.runner_with(
            intake.languages.clone(),
            &data.edition,
            data.limits_from.clone(),
            notes,
        )?;

        let record = &mut intake.record;
        let earlier_seed = record.seed;
        data.keep(request, record, &mut store, notes)?;
        intake.contents.save()?;
        if let Some(migration) = &mut record.migration {
            migration.save(&store)?;
        }
        rounds::choose(
            record,
            earlier_seed,
            request.rejudge,
            &data.edition,
            &runner,
            notes,
        )?;
        if let Some(note) =
            rounds::migration_note(record).filter(|_| store.format().is_ok_and(|it| it == Some(1)))
        {
            notes.remark(note);
        }
        store.save(record)?;
        start_adjustments(&store)?;

        let mut grading = Self {
            grader: Grader::new(record.options.shows_fixes),
            marks: Marks::new(),
            store,
            intake,
            data,
            runner,
            notes,
        };
        grading.mark()?;
        let result = grading.result(request.overwrite);
        Ok((grading, result))
    }

    /// Comes after the result has been shown. Until then, the next run lists the same changes.
    pub fn finish(mut self, result: GradeResult) -> Result<()> {
        let record = &mut self.intake.record;
        record.standings = Some(
            result
                .students
                .into_iter()
                .map(|row| row.standing)
                .collect(),
        );
        if !result.changed.is_empty() {
            let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
            let date = now.split('T').next().unwrap_or_default().into();
            record.history.push(Moves {
                date,
                changes: result.changed,
            });
        }
        self.store.save(record)
    }
}

fn start_adjustments(store: &Store) -> Result<()> {
    let path = store.folder.join(adjustments::FILE_NAME);
    if path.symlink_metadata().is_ok() {
        return Ok(());
    }
    NewFile::create(&path, &Inputs::default())?.commit(Adjustments::blank().as_bytes())
}
