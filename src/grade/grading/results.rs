//! From the marks and the record to the result of a run.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::Grading;
use crate::changes::{Change, Earlier};
use crate::download::Layout;
use crate::intake::Intake;
use crate::pages::Stems;
use crate::result::{FEEDBACK_ZIP, GradeResult, LeftOut, Places, REPORT_FILE, View, sheet_names};
use crate::rounds;
use crate::rows::{self, Row, Rules};
use crate::upload::{Gate, Upload};
use tempter_judge::RunOptions;
use tempter_plumbing::escape;
use tempter_problem::dataset::DataSource;
use tempter_problem::{Statement, skills};

impl Grading<'_> {
    pub(super) fn result(&mut self, overwrite: bool) -> GradeResult {
        let (students, groups, changed) = self.rows(overwrite);
        let (site, edition) = (self.intake.site(), &self.data.edition);
        let is_complete = self.is_complete(&students);
        let mut options = self.intake.record.options.clone();
        options.run.languages = self.language_table(Path::new(""));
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
                options,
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
        let tests = way.join(self.store.within(&tests)?);
        let run = RunOptions {
            project: true,
            languages: self.language_table(way),
            ..self.intake.run.clone()
        };
        let parts = [
            "tempter judge",
            &DataSource::Data(tests).shell_words(),
            &run.shell_words().join(" "),
            &escape::shell_word(Path::new(".").join(way).join(sources).as_os_str()),
        ];
        Some(parts.join(" "))
    }

    /// The folder's copy of the teacher's table. `way` leads to the output folder.
    fn language_table(&self, way: &Path) -> Option<PathBuf> {
        let table = self.intake.run.languages.as_ref()?;
        Some(way.join(self.store.within(table)?))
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
}
