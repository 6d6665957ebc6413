//! One run of `grade`, in steps between which its files are drawn.

use std::collections::HashMap;
use std::path::Path;
use std::time::SystemTime;

use crate::adjustments::{self, Adjustments};
use crate::changes::{Change, Earlier};
use crate::download::Layout;
use crate::intake::Intake;
use crate::list::Attempt;
use crate::marks::{Grader, Marks, Shelf};
use crate::options::Request;
use crate::pages::{self, Stems};
use crate::record::{Moves, Outputs, Store};
use crate::result::{FEEDBACK_ZIP, GradeResult, LeftOut, Places, REPORT_FILE, View, sheet_names};
use crate::rounds::{self, NO_TESTS};
use crate::rows::{self, Row, Rules};
use crate::test_data::TestData;
use crate::upload::{Gate, Upload};
use tempter_judge::run::Runner;
use tempter_judge::{RunOptions, Schedule, TestOptions, Verdict};
use tempter_plumbing::error::Result;
use tempter_plumbing::escape;
use tempter_plumbing::input::Inputs;
use tempter_plumbing::notes::{Notes, Silent};
use tempter_plumbing::output::NewFile;
use tempter_problem::dataset::DataSource;
use tempter_problem::{Statement, skills};

/// A file of the output folder: its name, and its bytes.
pub type Drawn = Result<(String, Vec<u8>)>;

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

    /// An attempt that does not compile gives way to the first of its fallbacks that does.
    fn mark(&mut self) -> Result<()> {
        let rule = self.intake.record.options.attempt();
        let students = self.intake.list.students.iter();
        let mut next: Vec<Attempt> = students
            .flat_map(|it| rule.candidates(&it.attempts))
            .cloned()
            .collect();
        let mut counts = self.notes;
        loop {
            self.mark_each(next.iter().collect(), counts)?;
            next.retain(|attempt| {
                !attempt.fallbacks.is_empty() && does_not_compile(attempt, &self.marks)
            });
            if next.is_empty() {
                break;
            }
            next.iter_mut().for_each(Attempt::fall_back);
            counts = &Silent;
        }
        for attempt in self
            .intake
            .list
            .students
            .iter_mut()
            .flat_map(|it| &mut it.attempts)
        {
            let built = attempt
                .selections()
                .find(|it| !does_not_compile(it, &self.marks));
            if let Some(built) = built.cloned() {
                *attempt = built;
            }
        }
        Ok(())
    }

    /// `counts` is told how many there are to judge.
    fn mark_each(&mut self, candidates: Vec<&Attempt>, counts: &dyn Notes) -> Result<()> {
        let record = &self.intake.record;
        let shelf = Shelf {
            store: &self.store,
            round: record.round,
        };
        self.marks
            .extend(self.grader.kept_marks(&candidates, shelf));
        let Some(kept) = &record.tests else {
            for attempt in candidates {
                self.marks
                    .entry(attempt.hash.clone())
                    .or_insert(Err(NO_TESTS.into()));
            }
            return Ok(());
        };
        let waiting = Grader::waiting(&candidates, &self.marks, &self.runner, counts);
        let lacks_forgiven_score = self
            .marks
            .values()
            .flatten()
            .any(|mark| mark.forgiven_score.is_none());
        if !waiting.is_empty() || lacks_forgiven_score {
            self.data.load(kept, &self.store)?;
            let schedule = schedule(&self.runner, &self.data, self.notes);
            self.marks
                .extend(self.grader.mark(schedule, &waiting, shelf)?);
            self.grader
                .add_forgiven_scores(schedule, &candidates, &mut self.marks, shelf)?;
        }
        Ok(())
    }

    fn result(&mut self, overwrite: bool) -> GradeResult {
        let (students, groups, changed) = self.rows(overwrite);
        let (site, edition) = (self.intake.site(), &self.data.edition);
        let is_complete = self.is_complete(&students);
        let Intake {
            record,
            worksheet,
            list,
            skipped,
            evidence,
            ..
        } = &mut self.intake;
        let lang = record.options.lang();
        let sheets = worksheet
            .as_ref()
            .map(|it| Upload::new(it, &list.students, &students, lang, &mut record.ledger));
        let place = |name: &str| record.written.place(&self.store.folder, name);
        let [sheet, changes] = sheet_names(site);
        let has_feedback =
            site == Layout::Moodle || students.iter().any(|row| row.feedback_text.is_some());
        let tests = record.tests.as_ref();
        let label = tests
            .map(|it| &it.label)
            .or(record.migration.as_ref().and_then(|it| it.label.as_ref()));
        GradeResult {
            version: env!("CARGO_PKG_VERSION"),
            suite: label.cloned().unwrap_or_default(),
            seed: tests.map_or(record.seed, |it| it.seed),
            time_limit: self.runner.settings.limits.cpu,
            memory_limit: self.runner.settings.limits.memory,
            sandbox: self.runner.confinement.into(),
            layout: record.class.layout,
            left_out: students.iter().filter_map(LeftOut::of).collect(),
            students,
            skipped: skipped.clone(),
            changed,
            evidence: evidence
                .iter()
                .cloned()
                .chain(rounds::migration_note(record))
                .collect(),
            upload: Places {
                sheet: sheets.as_ref().map(|_| place(&sheet)),
                changes: sheets
                    .as_ref()
                    .and_then(|it| it.changes.as_ref())
                    .map(|_| place(&changes)),
                feedback: has_feedback.then(|| place(FEEDBACK_ZIP)),
            },
            view: View {
                output: self.store.folder.clone(),
                report: place(REPORT_FILE),
                title: Statement::first(edition).title,
                students_title: Statement::title(edition, lang),
                subtasks: edition
                    .stages()
                    .into_iter()
                    .map(|(_, stage)| stage)
                    .collect(),
                skills: skills(edition, tests.is_some_and(|it| it.is_course), lang),
                max_score: edition.max_score(),
                options: record.options.clone(),
                site,
                sheets,
                groups,
                history: record.history.clone(),
                is_complete,
            },
        }
    }

    /// Those of the students and of the groups, and the marks that have moved.
    fn rows(&self, overwrite: bool) -> (Vec<Row>, Vec<Row>, Vec<Change>) {
        let Intake {
            record,
            list,
            worksheet,
            adjustments,
            ..
        } = &self.intake;
        let earlier = Earlier::new(record.standings.as_deref().unwrap_or_default());
        let migration = record
            .migration
            .iter()
            .filter(|it| it.has_subtasks_of(&self.data.edition));
        let carried: HashMap<_, _> = migration
            .flat_map(|it| &it.students)
            .map(|it| (it.id.as_str(), it))
            .collect();
        let rules = Rules {
            options: &record.options,
            marks: &self.marks,
            languages: &self.intake.languages,
            clock: self.intake.clock(),
            max_score: self.data.edition.max_score(),
            carried,
            earlier: &earlier,
        };
        let site = self.intake.site();
        let gate = Gate {
            site,
            worksheet: worksheet.as_ref(),
            ledger: &record.ledger,
            adjustments,
            overwrite,
        };
        let mut stems = Stems::default();
        let mut rows = Vec::new();
        for student in &list.students {
            let mut row = rules.row(student, &student.adjustment);
            row.left_out = gate.doubt(student, &row);
            row.name_files(
                student,
                site,
                &mut stems,
                &self.store.folder,
                |way, sources| self.replay(way, sources),
            );
            rows.push(row);
        }
        rows::find_copies(&mut rows);
        let groups = if site == Layout::Moodle {
            rules.group_rows(&list.students, &rows)
        } else {
            Vec::new()
        };
        let standings: Vec<_> = rows.iter().map(|row| row.standing.clone()).collect();
        let changed = if record.standings.is_some() {
            earlier.changes(&standings)
        } else {
            Vec::new()
        };
        (rows, groups, changed)
    }

    /// The command that judges a folder of sources on the kept tests. `way` leads to the output folder.
    fn replay(&self, way: &Path, sources: &str) -> Option<String> {
        let tests = self.store.tests(&self.intake.record.tests.as_ref()?.folder);
        let tests = way.join(tests.strip_prefix(&self.store.folder).ok()?);
        let run = RunOptions {
            project: true,
            ..self.intake.run.clone()
        };
        Some(format!(
            "tempter judge {} {} {}",
            DataSource::Data(tests).shell_words(),
            run.shell_words().join(" "),
            escape::shell_word(Path::new(".").join(way).join(sources).as_os_str())
        ))
    }

    /// That one student has chosen a language which is not installed is a reason, and no failure of the run.
    fn is_complete(&self, rows: &[Row]) -> bool {
        let has_any_mark = self.marks.values().any(|mark| mark.is_ok());
        let rule = self.intake.record.options.attempt();
        self.intake
            .list
            .students
            .iter()
            .zip(rows)
            .all(|(student, row)| {
                rule.candidates(&student.attempts)
                    .into_iter()
                    .all(|attempt| {
                        let language = self.runner.settings.languages.named(attempt.language_key());
                        let has_carried_mark = row.mark.is_some() && attempt.names() == row.files;
                        self.marks[&attempt.hash].is_ok()
                            || has_carried_mark
                            || (has_any_mark && !self.runner.is_installed(language))
                    })
            })
    }

    fn lacking_feedback<'r>(&self, result: &'r GradeResult) -> Vec<&'r Attempt> {
        let chosen = result
            .students
            .iter()
            .filter_map(|row| row.attempt.as_ref());
        let is_lacking = |it: &&Attempt| {
            self.marks[&it.hash]
                .as_ref()
                .is_ok_and(|mark| mark.needs_feedback())
        };
        chosen
            .filter(|it| self.intake.record.tests.is_some() && is_lacking(it))
            .collect()
    }

    pub fn needs_feedback(&self, result: &GradeResult) -> bool {
        !self.lacking_feedback(result).is_empty()
    }

    pub fn add_feedback(&mut self, result: &mut GradeResult) -> Result<()> {
        let record = &self.intake.record;
        if let Some(kept) = &record.tests {
            self.data.load(kept, &self.store)?;
        }
        let attempts = self.lacking_feedback(result);
        let shelf = Shelf {
            store: &self.store,
            round: record.round,
        };
        self.grader.add_feedback(
            schedule(&self.runner, &self.data, self.notes),
            &attempts,
            &mut self.marks,
            shelf,
        )?;
        for row in result.students.iter_mut().chain(&mut result.view.groups) {
            if let Some(Ok(mark)) = row.attempt.as_ref().map(|it| &self.marks[&it.hash]) {
                row.take_feedback(mark.clone());
            }
        }
        Ok(())
    }

    /// Writes the sheets and the report alone, so that they are there whatever becomes of the feedback.
    pub fn write_overview(
        &mut self,
        result: &GradeResult,
        files: impl Iterator<Item = Drawn>,
    ) -> Result<()> {
        let outputs = self.stage(files)?;
        self.commit(&outputs, |name| is_replaced_sheet(name, result))
    }

    /// Writes every file, and removes those of earlier runs that are no longer drawn.
    pub fn write(
        &mut self,
        result: &GradeResult,
        files: impl Iterator<Item = Drawn>,
    ) -> Result<()> {
        let sources = result.students.iter().flat_map(|row| {
            let sources = row.sources.iter().zip(&row.attempt);
            sources.flat_map(|(folder, it)| {
                it.sources()
                    .iter()
                    .map(move |(name, bytes)| Ok((format!("{folder}/{name}"), bytes.clone())))
            })
        });
        // A page from before a migration has feedback that cannot be made again. It serves while it is true.
        let unadjusted = result
            .students
            .iter()
            .filter(|row| row.changes.is_empty() && row.comment.is_none());
        let carried: HashMap<&String, &String> = unadjusted
            .filter_map(|row| Some((&row.feedback, &row.carried_page.as_ref()?.1)))
            .collect();
        let files = files.map(|file| {
            let (name, bytes) = file?;
            let old = carried
                .get(&name)
                .map(|hash| self.intake.contents.get(hash));
            Ok((name, old.unwrap_or(Ok(bytes))?))
        });
        let mut outputs = self.stage(files.chain(sources))?;
        if result.upload.feedback.is_some() {
            let rows = result.students.iter().chain(&result.view.groups);
            let files = rows.flat_map(|row| row.feedback_text.iter().chain([&row.feedback]));
            let mut members: Vec<_> = files
                .filter_map(|it| Some((it.clone(), pages::name_in_zip(it)?.into())))
                .collect();
            members.sort();
            outputs.add_zip(FEEDBACK_ZIP, &members, &self.intake.record.written)?;
        }
        for (name, place) in outputs.displaced() {
            let [name, place, adjustments] = [name, place, adjustments::FILE_NAME]
                .map(|it| escape::path(&self.store.folder.join(it)));
            self.notes.warn(format!(
                "{name} is not as tempter left it, so it is kept; the fresh one is {place}"
            ));
            if name.ends_with(".csv") {
                self.notes.warn(format!("a mark that is changed in {name} reaches no other file; change it in {adjustments}"));
            }
        }
        let can_draw_all = result
            .students
            .iter()
            .all(|row| row.mark.is_none() || row.attempt.is_some());
        self.commit(&outputs, |name| {
            can_draw_all || is_replaced_sheet(name, result)
        })
    }

    fn stage(&self, files: impl Iterator<Item = Drawn>) -> Result<Outputs> {
        let mut outputs = Outputs::new(&self.store.folder, &self.store.own())?;
        for file in files {
            let (name, bytes) = file?;
            outputs.add(name, &bytes, &self.intake.record.written)?;
        }
        Ok(outputs)
    }

    /// The ledger is saved before any sheet that it accounts for can be uploaded.
    fn commit(&mut self, outputs: &Outputs, is_whole: impl Fn(&str) -> bool) -> Result<()> {
        let record = &mut self.intake.record;
        outputs.announce(&mut record.written);
        self.store.save(record)?;
        outputs.commit(REPORT_FILE, &mut record.written)?;
        outputs.remove_others(is_whole, &mut record.written);
        Ok(())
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

fn does_not_compile(attempt: &Attempt, marks: &Marks) -> bool {
    matches!(marks.get(&attempt.hash), Some(Ok(mark)) if mark.verdict == Verdict::CompileError)
}

/// A sheet for a site goes as soon as there is a newer one, so that nobody uploads it.
fn is_replaced_sheet(name: &str, result: &GradeResult) -> bool {
    result.view.sheets.is_some() && name.ends_with(".csv")
}

fn schedule<'s>(runner: &'s Runner, data: &'s TestData, notes: &'s dyn Notes) -> Schedule<'s> {
    Schedule {
        runner,
        edition: &data.edition,
        tests: data.tests().unwrap_or_default(),
        options: TestOptions::default(),
        notes,
    }
}

fn start_adjustments(store: &Store) -> Result<()> {
    let path = store.folder.join(adjustments::FILE_NAME);
    if path.symlink_metadata().is_ok() {
        return Ok(());
    }
    NewFile::create(&path, &Inputs::default())?.commit(Adjustments::blank().as_bytes())
}
