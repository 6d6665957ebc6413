//! `grade`: from a class's download to a mark, or a reason, for each student.

mod marks;
mod rows;

pub use rows::Row;

use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use serde::Serialize;

use super::options::{DataSource, Enforced, FoundData, RunOptions, seed_or_fresh};
use crate::class::{self, Attempt, Layout, Sheet, Store, Worksheet};
use crate::dataset::Dataset;
use crate::judge::{Schedule, TestOptions};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::folder::Tree;
use crate::plumbing::hash::sha256;
use crate::plumbing::input::{self, Inputs, SETTINGS_LIMIT};
use crate::plumbing::notes::Notes;
use crate::plumbing::{escape, json};
use crate::problem::{Statement, Subtask};
use crate::run::{Runner, Skipped};
use marks::{Grader, Marks};

pub struct GradeOptions {
    /// An archive or a folder.
    pub class: PathBuf,
    pub output: PathBuf,
    pub data: DataSource,
    pub seed: Option<u64>,
    /// Of several attempts, the best counts and not the last.
    pub takes_best: bool,
    pub roster: Option<PathBuf>,
    /// Moodle's, which serves as a roster too.
    pub worksheet: Option<PathBuf>,
    pub shows_fixes: bool,
    pub run: RunOptions,
}

#[derive(Serialize)]
pub struct GradeResult {
    pub version: &'static str,
    /// The suite and its revision, or the path of the data.
    pub suite: String,
    /// `None` with data of the user's own.
    pub seed: Option<u64>,
    #[serde(rename = "time_limit_ms", serialize_with = "json::millis")]
    pub time_limit: Duration,
    #[serde(rename = "memory_limit_kib", serialize_with = "json::kibibytes")]
    pub memory_limit: ByteSize,
    pub sandbox: Enforced,
    pub layout: Layout,
    pub students: Vec<Row>,
    pub skipped: Vec<Skipped>,
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub subtasks: Vec<Subtask>,
    #[serde(skip)]
    pub max_score: u32,
    /// `false` if a fault of this machine kept a student from a mark.
    #[serde(skip)]
    pub is_complete: bool,
    #[serde(skip)]
    pub output: PathBuf,
    /// With the marks filled in.
    #[serde(skip)]
    pub worksheet: Option<Sheet>,
}

/// `draw` turns the result into the files for people, by their paths in the output folder.
pub fn grade(
    options: &GradeOptions,
    notes: &dyn Notes,
    draw: impl FnOnce(&GradeResult) -> Result<Tree>,
) -> Result<GradeResult> {
    let data = options.data.find(options.seed, notes)?;
    let runner = options
        .run
        .runner(data.edition(), data.limits_from(), notes)?;
    if options.output.canonicalize().is_ok_and(|output| {
        options
            .class
            .canonicalize()
            .is_ok_and(|class| class == output)
    }) {
        return Err(Error::Occupied(
            "the output folder cannot be the class's own".into(),
        ));
    }
    let mut class = class::read_class(&options.class, &options.output, &runner.settings.languages)?;
    for Skipped { path, reason } in &class.skipped {
        notes.remark(format!("skipped {path}: {reason}"));
    }
    let (mut worksheet, mut unlisted) = (None, Vec::new());
    for path in options.roster.iter().chain(&options.worksheet) {
        let sheet = Sheet::read(path)?;
        worksheet = Worksheet::of(&sheet);
        if worksheet.is_none() && options.worksheet.as_ref() == Some(path) {
            return Err(Error::Invalid(format!(
                "{} is not one of Moodle's grading worksheets, with a numeric grade",
                escape::path(path)
            )));
        }
        unlisted.extend(class::add_absent(&mut class.students, &sheet));
    }
    class.students.sort_by(|a, b| {
        natord::compare_ignore_case(&a.name, &b.name).then(natord::compare(&a.id, &b.id))
    });

    let mut store = Store::open(&options.output)?;
    let (suite, seed) = match (&data, &options.data) {
        (FoundData::Plan(plan), _) => (
            format!("{}@{}", plan.name, plan.revision),
            Some(choose_seed(options, &mut store, notes)?),
        ),
        (_, DataSource::Data(path) | DataSource::Suite(path)) => (escape::path(path), None),
    };
    let dataset = data.load(seed, notes)?;
    if dataset.edition.subtasks.is_empty() {
        notes.warn("this data has no subtasks, so each mark is all or nothing".into());
    }
    let mut tests = dataset.tests.clone();
    tests.retain(|test| test.subtask.is_some() || dataset.edition.subtasks.is_empty());
    let grader = Grader {
        schedule: Schedule {
            runner: &runner,
            edition: &dataset.edition,
            tests: &tests,
            options: TestOptions::default(),
            notes,
        },
        store: &store,
        conditions: conditions(options, &runner, &dataset),
        shows_fixes: options.shows_fixes,
        built: Default::default(),
    };
    let attempts: Vec<_> = class
        .students
        .iter()
        .map(|student| class::attempts(student, &runner.settings.languages))
        .collect();
    let counted = attempts.iter().flatten().flat_map(|own| {
        let first_counted = if options.takes_best { 0 } else { own.len() - 1 };
        &own[first_counted..]
    });
    let counted: Vec<&Attempt> = counted.collect();
    let mut marks = grader.mark(&counted)?;
    grader.add_feedback(&counted, &mut marks)?;
    let is_complete = is_complete(&counted, &marks, &runner);

    let max_score = dataset.edition.max_score();
    let students = rows::rows(
        &class.students,
        &attempts,
        &marks,
        &rows::Rules {
            layout: class.layout,
            max_score,
            takes_best: options.takes_best,
            unlisted,
        },
    );
    let share = |id: &str| {
        Some(f64::from(students.iter().find(|row| row.id == id)?.score?) / f64::from(max_score))
    };
    let result = GradeResult {
        version: env!("CARGO_PKG_VERSION"),
        suite,
        seed,
        time_limit: runner.settings.limits.cpu,
        memory_limit: runner.settings.limits.memory,
        sandbox: runner.confinement.into(),
        layout: class.layout,
        worksheet: worksheet.map(|worksheet| worksheet.filled(share)),
        students,
        skipped: class.skipped,
        title: Statement::first(&dataset.edition).title,
        subtasks: dataset
            .edition
            .stages()
            .into_iter()
            .map(|(_, stage)| stage)
            .collect(),
        max_score,
        is_complete,
        output: options.output.clone(),
    };

    let mut files = draw(&result)?;
    if class.layout == Layout::Moodle {
        files.insert("feedback.zip".into(), feedback_zip(&files, &store)?);
    }
    let mut inputs: Inputs = options.run.inputs_with(data.inputs(), &[]);
    for path in options
        .roster
        .iter()
        .chain(&options.worksheet)
        .chain([&options.class])
    {
        inputs.add(path);
    }
    store.publish(files, &inputs, notes)?;
    Ok(result)
}

/// That one student has chosen a language which is not installed is a reason, and no failure of the run.
fn is_complete(attempts: &[&Attempt], marks: &Marks, runner: &Runner) -> bool {
    let has_any_mark = marks.values().any(|mark| mark.is_ok());
    attempts.iter().all(|attempt| {
        let language = runner.settings.languages.named(attempt.language_key());
        marks[&attempt.hash()].is_ok() || (has_any_mark && !runner.is_installed(language))
    })
}

fn choose_seed(options: &GradeOptions, store: &mut Store, notes: &dyn Notes) -> Result<u64> {
    if let (Some(given), Some(kept)) = (options.seed, store.seed())
        && given != kept
    {
        notes.warn(format!(
            "the earlier marks here were from seed {kept}, so some may change"
        ));
    }
    let seed = seed_or_fresh(options.seed.or(store.seed()), notes);
    store.keep_seed(seed)?;
    Ok(seed)
}

/// A hash of all that a mark depends on, apart from the program.
fn conditions(options: &GradeOptions, runner: &Runner, dataset: &Dataset) -> String {
    let tests: Vec<_> = dataset
        .tests
        .iter()
        .map(|test| (test.subtask, sha256(&test.input)))
        .collect();
    let table = options
        .run
        .languages
        .as_ref()
        .map(|path| input::read(path, SETTINGS_LIMIT).ok());
    let edition = &dataset.edition;
    let run = (
        runner.settings.limits.cpu,
        runner.settings.limits.memory.as_u64(),
        options.run.shell_words(),
    );
    sha256(format!(
        "{:?}",
        (
            env!("CARGO_PKG_VERSION"),
            tests,
            edition.stages(),
            edition.bounds,
            run,
            table,
            options.shows_fixes
        )
    ))
}

/// Of the pages as they will be, the teacher's own edits included.
fn feedback_zip(files: &Tree, store: &Store) -> Result<Vec<u8>> {
    let mut pages = Tree::new();
    for (name, bytes) in files {
        if let Some(inner) = name.strip_prefix("feedback/") {
            pages.insert(
                inner.into(),
                store.edited(name).unwrap_or_else(|| bytes.clone()),
            );
        }
    }
    crate::export::zip(&pages, "")
}
