//! Reads a folder of format 1. Nothing of it is removed.
//!
//! That format kept no tests, and filed each mark under a hash that needs them. So `marks.csv` says whose each
//! mark is. The first release of it kept no class and no sources either.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use bytesize::ByteSize;
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use super::old_class::take_class;
use super::old_marks::{OldRow, old_marks};
use super::old_report::OldReport;
use super::store::RECORD;
use super::{Record, Store, Written};
use crate::adjustments::{Adjustment, Adjustments};
use crate::changes::Standing;
use crate::contents::Contents;
use crate::list::program_hash;
use crate::mark::Mark;
use crate::options::Options;
use crate::pages::{self, Stems};
use crate::result::{MARKS_FILE, REPORT_FILE};
use crate::sheet::Sheet;
use crate::sum::Sum;
use crate::upload::{Offer, in_one_line};
use tempter_plumbing::error::Result;
use tempter_plumbing::input::{self, SETTINGS_LIMIT};
use tempter_plumbing::messages::Lang;
use tempter_problem::Edition;
use tempter_problem::dataset::{DataSource, without_revision};

const PAGE_LIMIT: ByteSize = ByteSize::mib(64);

/// What is still known of a folder's time in format 1.
#[derive(Default, Serialize, Deserialize)]
pub struct Migration {
    pub title: Option<String>,
    pub label: Option<String>,
    /// Where its tests may still be found.
    pub source: Option<DataSource>,
    /// The time, and the memory in bytes.
    pub limits: Option<(Duration, u64)>,
    /// The name and the points of each.
    pub subtasks: Vec<(String, u32)>,
    pub students: Vec<Carried>,
    /// By the hash of the program, until the record is saved.
    #[serde(skip)]
    unsaved: BTreeMap<String, Mark>,
    #[serde(skip)]
    original: Option<serde_json::Value>,
}

/// A row of `marks.csv`. Its mark stands as long as its program cannot be judged.
#[derive(Serialize, Deserialize)]
pub struct Carried {
    pub id: String,
    pub name: String,
    pub late: bool,
    pub mistake: Option<String>,
    pub files: Vec<String>,
    /// The hashes of those files, if they were kept.
    pub contents: Vec<String>,
    pub mark: Option<Mark>,
    /// The name and the hash of their page, where that cannot be drawn again.
    pub page: Option<(String, String)>,
}

#[derive(Deserialize)]
struct OldRecord {
    seed: Option<u64>,
    suite: Option<String>,
    written: Written,
}

impl Migration {
    /// It writes nothing. `encoding` is that of this run.
    pub fn read(
        store: &Store,
        contents: &mut Contents,
        encoding: Option<&'static Encoding>,
    ) -> Result<Record> {
        let old: OldRecord = store.load(RECORD)?;
        let newest = |name: &str| {
            let aside = format!("new/{name}");
            let is_aside =
                !old.written.is_ours(&store.folder, name) && store.folder.join(&aside).exists();
            store.folder.join(if is_aside { &aside } else { name })
        };
        let (mut report, sheet) = (OldReport::read(&newest(REPORT_FILE)), newest(MARKS_FILE));
        let table = report
            .run
            .languages
            .take()
            .and_then(|path| input::read(&path, SETTINGS_LIMIT).ok());
        report.run.allow_read = report
            .run
            .allow_read
            .iter()
            .flat_map(|path| path.canonicalize())
            .collect();
        let encoding = encoding
            .or(report.run.encoding)
            .unwrap_or(encoding_rs::UTF_8);
        let mut record = Record {
            options: Options {
                lang: language_of_pages(store, &old.written),
                run: report.run,
                ..Options::default()
            },
            languages: table.map(|bytes| contents.add(bytes)),
            seed: old.seed,
            written: old.written,
            ..Record::default()
        };
        let has_class = store.own().join("class.json").exists();
        if has_class {
            take_class(store.load("class.json")?, &mut record, contents)?;
        }
        let label = report
            .label
            .or(old.suite)
            .or(old.seed.map(|_| "course@1".into()));
        let source = |label: &String| match old.seed {
            Some(_) => DataSource::Suite(label.into()),
            None => DataSource::Data(label.into()),
        };
        let source = report.source.or(label.as_ref().map(source));
        let mut migration = Self {
            title: report.title,
            source: source.map(todays_source),
            label,
            limits: report.limits.map(|(time, memory)| (time, memory.as_u64())),
            original: Some(store.load(RECORD)?),
            ..Self::default()
        };
        if sheet.exists() {
            let adjustments = Adjustments::read(&store.folder, encoding)?;
            migration.take_marks(
                &Sheet::read(&sheet, encoding)?,
                &adjustments,
                store,
                contents,
                &mut record,
            );
        }
        migration
            .students
            .retain(|it| !has_class || !it.contents.is_empty());
        record.migration = Some(migration);
        Ok(record)
    }

    /// Whether its marks could have come from this edition.
    pub fn has_subtasks_of(&self, edition: &Edition) -> bool {
        let stages = edition
            .stages()
            .into_iter()
            .map(|(_, stage)| (stage.name, stage.points));
        self.subtasks.is_empty() || stages.eq(self.subtasks.iter().cloned())
    }

    /// Comes before the record is first saved in the present format.
    pub fn save(&mut self, store: &Store) -> Result<()> {
        if let Some(original) = self.original.take() {
            store.keep("record-1.json", &original)?;
        }
        for (hash, mark) in std::mem::take(&mut self.unsaved) {
            store.keep_mark(0, &hash, &mark)?;
        }
        Ok(())
    }

    fn take_marks(
        &mut self,
        sheet: &Sheet,
        adjustments: &Adjustments,
        store: &Store,
        contents: &mut Contents,
        record: &mut Record,
    ) {
        let marks = old_marks(store);
        let mut adjusted: HashMap<&String, Adjustment> = HashMap::new();
        for line in &adjustments.lines {
            // A line that is wrong gets its error when the class is listed.
            let _ = line.add_to(
                adjusted
                    .entry(line.belongs_to.as_ref().unwrap_or(&line.id))
                    .or_default(),
            );
        }
        let (mut stems, mut standings) = (Stems::default(), Vec::new());
        for row in &sheet.rows[1..] {
            let row = OldRow {
                headings: &sheet.rows[0],
                row,
            };
            let Some(id) = row.text("id") else {
                continue;
            };
            let name = row.text("name").unwrap_or_else(|| id.clone());
            let stem = stems.next(&name, &id);
            let sources = sources_in(&record.written, &stem);
            let mut pages = [true, false]
                .into_iter()
                .map(|on_moodle| pages::page(&stem, &id, on_moodle));
            let page = pages
                .find(|page| sources.is_empty() && record.written.is_ours(&store.folder, page));
            let page = page.and_then(|name| {
                Some((
                    input::read(&store.folder.join(&name), PAGE_LIMIT).ok()?,
                    name,
                ))
            });
            let mut mark = row.mark_among(&marks);
            let program = mark
                .as_ref()
                .filter(|_| !sources.is_empty())
                .map(|_| program_hash(sources.iter().cloned()));
            let (late, score) = (row.text("late").is_some(), row.number("score"));
            if let Some(mark) = &mut mark {
                self.subtasks = mark
                    .subtasks
                    .iter()
                    .map(|it| (it.name.clone(), it.points))
                    .collect();
                record.options.shows_fixes |= mark.feedback_shows_fixes;
                self.unsaved
                    .extend(program.clone().map(|hash| (hash, mark.clone())));
                mark.feedback = None;
            }
            record.options.attempt = record
                .options
                .attempt
                .or(row.attempt_rule(&id, &record.class));
            if let (Some(score), Some(most @ 1..), None) =
                (score, row.number("max_score"), row.text("left_out"))
            {
                let offer = Offer {
                    share: f64::from(score) / f64::from(most),
                    sentences: Vec::new(),
                    comment: row
                        .text("comment")
                        .map(|text| in_one_line(&text.replace("\\n", " "))),
                };
                record.ledger.offer(&id, offer, true);
            }
            let adjustment = adjusted.remove(&id).unwrap_or_default();
            let programs = Vec::from_iter(program.clone());
            standings.push(Standing {
                id: id.clone(),
                name: name.clone(),
                roster_id: row.text("roster_id"),
                score,
                program,
                scored: adjustment
                    .score
                    .map(|_| (programs.clone(), adjustment.comment.clone())),
                programs,
                sum: Sum {
                    judged: mark.as_ref().map(|mark| mark.score),
                    forgiven: mark
                        .as_ref()
                        .and_then(|mark| mark.forgiven(record.options.forgive)),
                    lacks_return: false,
                    penalty: if late {
                        record.options.penalties().0
                    } else {
                        0
                    },
                    score: adjustment.score,
                    change: adjustment.change.unwrap_or(0),
                },
            });
            self.students.push(Carried {
                id,
                name,
                late,
                mistake: row.text("mistake"),
                files: row
                    .text("files")
                    .iter()
                    .flat_map(|it| it.split(" | "))
                    .map(String::from)
                    .collect(),
                contents: sources.into_iter().map(|(_, hash)| hash).collect(),
                page: page
                    .filter(|_| mark.is_some())
                    .map(|(bytes, name)| (name, contents.add(bytes))),
                mark,
            });
        }
        if record.class.worksheet.is_some() {
            record.ledger.close_sheet();
        }
        record.standings = Some(standings);
    }
}

fn todays_source(source: DataSource) -> DataSource {
    match source {
        DataSource::Suite(name) => {
            DataSource::Suite(without_revision(&name.to_string_lossy()).into())
        }
        data => data,
    }
}

fn language_of_pages(store: &Store, written: &Written) -> Option<Lang> {
    let page = written
        .0
        .keys()
        .find(|name| name.starts_with("feedback/"))?;
    let bytes = input::read(&store.folder.join(page), PAGE_LIMIT).ok()?;
    bytes
        .starts_with(b"<!DOCTYPE html><html lang=\"zh\"")
        .then_some(Lang::Chinese)
}

/// The name and the hash of each file in this folder of `sources`.
fn sources_in(written: &Written, stem: &str) -> Vec<(String, String)> {
    let folder = format!("sources/{stem}/");
    let files = written.0.range(folder.clone()..);
    let files = files.map_while(|(name, hashes)| {
        Some((name.strip_prefix(&folder)?.into(), hashes.first()?.clone()))
    });
    files.collect()
}
