//! `grade`: download → class list → marks → sheets and pages.

use super::upload::LeftOut;
use super::{Row, intake, rows, upload};
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use serde::Serialize;

use super::marks::{Grader, Marks};
use super::rows::Rules;
use crate::commands::options::{DataSource, Enforced, FoundData, RunOptions, seed_or_fresh};
use crate::commands::skills::skills;
use crate::dataset::Dataset;
use crate::generators::SUITES;
use crate::grade::{Attempt, AttemptRule, Layout, Moment, Store, Student, Worksheet};
use crate::judge::{Schedule, TestOptions};
use crate::maze::Bounds;
use crate::messages::Lang;
use crate::plumbing::error::Result;
use crate::plumbing::folder::Tree;
use crate::plumbing::hash::sha256;
use crate::plumbing::input::{self, SETTINGS_LIMIT};
use crate::plumbing::notes::{Notes, Silent};
use crate::plumbing::{escape, json};
use crate::problem::Edition;
use crate::problem::{Statement, Subtask};
use crate::run::{Runner, Skipped};

pub const FEEDBACK_ZIP: &str = "feedback.zip";

pub struct GradeOptions {
    /// An archive or a folder.
    pub class: PathBuf,
    pub output: PathBuf,
    pub data: DataSource,
    pub seed: Option<u64>,
    pub layout: Option<Layout>,
    pub attempt: AttemptRule,
    pub roster: Option<PathBuf>,
    /// The site's own sheet, which serves as a roster too.
    pub worksheet: Option<PathBuf>,
    /// The worksheet's assignment.
    pub column: Option<String>,
    pub due: Option<Moment>,
    pub late_penalty: u32,
    /// What it costs to have slips of input and output looked past, if they may be.
    pub forgive: Option<u32>,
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
    pub left_out: Vec<LeftOut>,
    /// How the download and the roster were read.
    pub evidence: Vec<String>,
    /// A row for the page of each group.
    #[serde(skip)]
    pub groups: Vec<Row>,
    #[serde(skip)]
    pub lang: Lang,
    /// What each subtask asks for.
    #[serde(skip)]
    pub skills: Vec<String>,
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
    #[serde(skip)]
    pub worksheet: Option<Worksheet>,
}

/// Turns a result into the files for people, by their paths in the output folder.
pub type Draw = fn(&GradeResult) -> Result<Tree>;

pub fn grade(options: &GradeOptions, notes: &dyn Notes, draw: Draw) -> Result<GradeResult> {
    let source = data_source(options, notes);
    let data = source.find(options.seed, notes)?;
    let runner = options
        .run
        .for_strangers()
        .runner(data.edition(), data.limits_from(), notes)?;
    let class = intake::read(options, &runner.settings.languages, notes)?;
    let students = &class.list.students;
    let mut rules = Rules {
        layout: class.list.layout,
        worksheet: class.worksheet.as_ref().map(|worksheet| worksheet.site),
        max_score: data.edition().max_score(),
        attempt: options.attempt,
        due: options.due,
        late_penalty: options.late_penalty,
        forgive: options.forgive,
        lang: options.run.lang,
        replay: String::new(),
        output: options.output.clone(),
    };
    class.adjustments.check_scores(rules.max_score)?;

    let mut store = Store::open(&options.output)?;
    let (suite, seed) = match (&data, &source) {
        (FoundData::Plan(plan), _) => (
            format!("{}@{}", plan.name, plan.revision),
            Some(choose_seed(options, &mut store, notes)?),
        ),
        (_, DataSource::Data(path) | DataSource::Suite(path)) => (escape::path(path), None),
    };
    let mut words = vec!["tempter judge".into(), source.shell_words()];
    if let FoundData::Plan(plan) = &data
        && plan.path.is_none()
    {
        store.keep_suite(&suite)?;
        words[1] = format!("--suite {suite}");
    }
    words.extend(seed.map(|seed| format!("--seed {seed}")));
    words.extend(
        RunOptions {
            project: true,
            ..options.run.clone()
        }
        .shell_words(),
    );
    rules.replay = words.join(" ");
    let mut dataset = data.load(seed, notes)?;
    let conditions = conditions(options, &runner, &dataset);
    let Dataset { edition, tests } = &mut dataset;
    if edition.subtasks.is_empty() {
        notes.warn("this data has no subtasks, so each mark is all or nothing".into());
    } else {
        tests.retain(|test| test.subtask.is_some());
    }
    let grader = Grader {
        schedule: Schedule {
            runner: &runner,
            edition,
            tests,
            options: TestOptions::default(),
            notes,
        },
        conditions,
        shows_fixes: options.shows_fixes,
        built: Default::default(),
    };
    let candidates: Vec<&Attempt> = students
        .iter()
        .flat_map(|it| rules.attempt.candidates(&it.attempts))
        .collect();
    let mut marks = grader.mark(&candidates, &store)?;
    grader.add_forgiven_scores(&candidates, &mut marks, &store)?;

    let mut result = GradeResult {
        version: env!("CARGO_PKG_VERSION"),
        suite,
        seed,
        time_limit: runner.settings.limits.cpu,
        memory_limit: runner.settings.limits.memory,
        sandbox: runner.confinement.into(),
        layout: class.list.layout,
        students: Vec::new(),
        skipped: class.list.skipped,
        left_out: Vec::new(),
        evidence: class.list.evidence,
        groups: Vec::new(),
        lang: options.run.lang,
        skills: skills(edition, data.is_course(), options.run.lang),
        title: Statement::first(edition).title,
        subtasks: edition
            .stages()
            .into_iter()
            .map(|(_, stage)| stage)
            .collect(),
        max_score: rules.max_score,
        is_complete: is_complete(&candidates, &marks, &runner),
        output: options.output.clone(),
        worksheet: class.worksheet,
    };
    let mut inputs = options.run.inputs_with(data.inputs(), &[]);
    for path in options
        .roster
        .iter()
        .chain(&options.worksheet)
        .chain([&options.class])
    {
        inputs.add(path);
    }

    result.fill(students, &marks, &rules);
    let mut files = result.files(draw, &store)?;
    if !class.continues && store.has_pages_besides(&files) {
        let aside = escape::path(&store.set_aside()?);
        notes.warn(format!(
            "this download lacks students of the earlier run, whose files are now in {aside}"
        ));
    }
    store.keep_class(&class.kept)?;
    store.start_adjustments()?;
    let chosen: Vec<&Attempt> = students
        .iter()
        .filter_map(|it| rows::choose(it, &marks, &rules))
        .collect();
    if chosen.iter().any(|it| {
        marks[&it.hash]
            .as_ref()
            .is_ok_and(|mark| mark.needs_feedback())
    }) {
        // The sheets are on disk before feedback starts, whatever happens to that.
        files.retain(|name, _| !name.contains('/') && name != FEEDBACK_ZIP);
        store.write(files, &inputs, &Silent)?;
        grader.add_feedback(&chosen, &mut marks, &store)?;
        result.fill(students, &marks, &rules);
        files = result.files(draw, &store)?;
    }
    let names = store.write(files, &inputs, notes)?;
    store.remove_all_but(&names)?;
    Ok(result)
}

impl GradeResult {
    fn fill(&mut self, students: &[Student], marks: &Marks, rules: &Rules) {
        self.students = rows::rows(students, marks, rules);
        self.groups = rows::group_rows(students, marks, rules);
        self.left_out = upload::left_out(&self.students);
    }

    /// The site that the marks go back to.
    pub fn site(&self) -> Layout {
        self.worksheet
            .as_ref()
            .map_or(self.layout, |worksheet| worksheet.site)
    }

    fn files(&self, draw: Draw, store: &Store) -> Result<Tree> {
        let mut files = draw(self)?;
        if self.site() == Layout::Moodle {
            files.insert(FEEDBACK_ZIP.into(), upload::feedback_zip(&files, store)?);
        }
        for row in &self.students {
            if let (Some(folder), Some(attempt)) = (&row.sources, &row.attempt) {
                files.extend(
                    attempt
                        .sources()
                        .iter()
                        .map(|(name, bytes)| (format!("{folder}/{name}"), bytes.clone())),
                );
            }
        }
        Ok(files)
    }
}

/// That one student has chosen a language which is not installed is a reason, and no failure of the run.
fn is_complete(attempts: &[&Attempt], marks: &Marks, runner: &Runner) -> bool {
    let has_any_mark = marks.values().any(|mark| mark.is_ok());
    attempts.iter().all(|attempt| {
        let language = runner.settings.languages.named(attempt.language_key());
        marks[&attempt.hash].is_ok() || (has_any_mark && !runner.is_installed(language))
    })
}

/// A folder that was graded with one revision of the course stays on it, unless another is named.
fn data_source(options: &GradeOptions, notes: &dyn Notes) -> DataSource {
    match (&options.data, Store::suite_of(&options.output)) {
        (DataSource::Suite(name), Some(kept))
            if kept
                .split_once('@')
                .is_some_and(|(own, _)| name.as_os_str() == own) =>
        {
            let is_newest = SUITES
                .iter()
                .rfind(|suite| name.as_os_str() == suite.name)
                .is_some_and(|suite| kept == format!("{}@{}", suite.name, suite.revision));
            if !is_newest {
                notes.remark(format!("this folder stays on {kept}"));
            }
            DataSource::Suite(kept.into())
        }
        (source, _) => source.clone(),
    }
}

fn choose_seed(options: &GradeOptions, store: &mut Store, notes: &dyn Notes) -> Result<u64> {
    if let (Some(given), Some(kept)) = (options.seed, store.seed())
        && given != kept
    {
        notes.warn(format!(
            "the earlier marks here were from seed {kept}, so some may change"
        ));
    }
    if options.seed.is_none() && store.has_lost_its_record() {
        notes.warn(format!(
            "{} has marks, but the record of their seed is gone. A new seed is drawn, so marks may change. To keep \
             them, run again with the --seed that report.html shows",
            escape::path(&options.output)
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
    let run = (
        runner.settings.limits.cpu,
        runner.settings.limits.memory.as_u64(),
        options.run.shell_words(),
    );
    let edition = edition_text(&dataset.edition);
    let (version, shows_fixes) = (env!("CARGO_PKG_VERSION"), options.shows_fixes);
    sha256(format!(
        "({version:?}, {tests:?}, {edition}, {run:?}, {table:?}, {shows_fixes})"
    ))
}

/// Graded folders keep a hash of this text, so an edition has to give the same one in every release.
fn edition_text(edition: &Edition) -> String {
    let bounds_text = |bounds: &Bounds| {
        let Bounds {
            rows,
            cols,
            time,
            max_cases,
            ..
        } = bounds;
        format!(
            "Bounds {{ rows: {rows:?}, cols: {cols:?}, time: {time:?}, max_cases: {max_cases} }}"
        )
    };
    let mut stages = Vec::new();
    for (index, stage) in edition.stages() {
        let Subtask {
            name, points, goal, ..
        } = &stage;
        let bounds = bounds_text(&stage.bounds);
        stages.push(format!(
            "({index:?}, Subtask {{ name: {name:?}, points: {points}, bounds: {bounds}, goal: {goal:?} }})"
        ));
    }
    let mut text = format!("[{}], {}", stages.join(", "), bounds_text(&edition.bounds));
    if !edition.io.is_original() {
        text += &format!(", {:?}", edition.io);
    }
    text
}
