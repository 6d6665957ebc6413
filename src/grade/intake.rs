//! The first step of a run: reads the record, adds what is new, and lists the class. It writes nothing.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::adjustments::Adjustments;
use crate::class::Class;
use crate::contents::Contents;
use crate::download::{self, Download, Hints, Layout, Sender};
use crate::lateness::Clock;
use crate::list::{self, ClassList, Lists};
use crate::names;
use crate::newest_worksheet::{self, NEW_FOLDER};
use crate::options::{Kept, Request};
use crate::record::{Carried, Migration, Record, Store};
use crate::roster::Entry;
use crate::sheet::Sheet;
use crate::worksheet::Worksheet;
use tempter_judge::RunOptions;
use tempter_judge::run::{Languages, Skipped};
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::files::Junk;
use tempter_plumbing::input::{self, SETTINGS_LIMIT};
use tempter_plumbing::notes::Notes;
use tempter_plumbing::wording::count;
use tempter_plumbing::{encoding, escape};

const NAMES_SHOWN: usize = 5;

pub struct Intake {
    /// With what is new.
    pub record: Record,
    pub contents: Contents,
    /// How programs are run, from the record's options.
    pub run: RunOptions,
    pub languages: Languages,
    pub worksheet: Option<Worksheet>,
    pub adjustments: Adjustments,
    pub list: ClassList,
    /// How the download and the roster were read. It is safe to print.
    pub evidence: Vec<String>,
    pub skipped: Vec<Skipped>,
}

impl Intake {
    pub fn read(request: &Request, store: &Store, notes: &dyn Notes) -> Result<Self> {
        let mut contents = store.contents();
        let mut record = match store.format()? {
            None if request.class.is_none() => {
                let folder = escape::path(&store.folder);
                return Err(Error::Invalid(format!(
                    "{folder} holds no graded class; name the download to grade"
                )));
            }
            None => Record::default(),
            Some(1) => Migration::read(store, &mut contents, request.options.run.encoding)?,
            Some(_) => store.record()?,
        };
        let run = update_options(request, &mut record, &mut contents)?;
        let languages = languages(&run, &record, &contents)?;
        let encoding = run.encoding.unwrap_or(encoding_rs::UTF_8);
        let adjustments = match &request.output {
            Some(folder) => Adjustments::read(folder, encoding)?,
            None => Adjustments::default(),
        };
        let sheet_at = |path: &Path| {
            if record.written.has(path) {
                let path = escape::path(path);
                return Err(Error::Invalid(format!(
                    "{path} is a file that tempter wrote; give the site's own"
                )));
            }
            Sheet::read(path, encoding)
        };
        let mut roster = request.roster.as_deref().map(sheet_at).transpose()?;
        let mut sheet = request
            .worksheet
            .as_deref()
            .map(|path| Worksheet::table_in(sheet_at(path)?))
            .transpose()?;

        let class = &mut record.class;
        class
            .roster
            .take_if(|_| request.reset.contains(&Kept::Roster));
        if request.reset.contains(&Kept::Worksheet) {
            class.forget_worksheet();
        }
        let mut download = None;
        if let Some(path) = &request.class {
            let mut hints = hints(class, &sheet, &roster);
            hints.required = record.options.layout;
            download = Some(read_download(
                path,
                store,
                hints,
                &languages,
                &run,
                &mut contents,
            )?);
        }
        let new_senders = download.as_ref().map_or(&[][..], |it| &it.senders);
        let all_senders = [&record.class.senders, new_senders].concat();
        if sheet.is_none() {
            sheet = roster.take_if(|sheet| Worksheet::is_moodles(sheet, &all_senders));
        }
        record.class.roster = roster.or(record.class.roster.take());
        let given = sheet.map(|sheet| {
            let path = request.worksheet.as_ref().or(request.roster.as_ref());
            (
                sheet,
                path.map_or(UNIX_EPOCH, |path| download::time_saved(path, &store.folder)),
            )
        });
        newest_worksheet::choose(
            given,
            request.column.as_deref(),
            &all_senders,
            &mut record,
            notes,
        )?;

        let (mut evidence, mut skipped) = ("the record has it".to_owned(), Vec::new());
        if let Some((download, path)) = download.zip(request.class.as_ref()) {
            if download.layout != Layout::Plain || record.class.layout == Layout::Plain {
                evidence = download.evidence;
            }
            skipped = download.skipped;
            add_senders(
                download.layout,
                download.senders,
                download::time_saved(path, &store.folder),
                &adjustments,
                &mut record.class,
                notes,
            )?;
        }
        let worksheet = record.class.read_worksheet()?;
        if let Some(worksheet) = &worksheet {
            record.class.date(worksheet);
        }
        let marked_before = marked_before(&record);
        let lists = Lists {
            marked_before: &marked_before,
            ..lists(&record.class, worksheet.as_ref())
        };
        let list = ClassList::new(lists, &adjustments, &contents, &languages)?;
        let layout = format!("the layout is {}: {evidence}", record.class.layout.title());
        skipped.extend(list.skipped.clone());
        let intake = Self {
            evidence: [layout].into_iter().chain(list.readings.clone()).collect(),
            record,
            contents,
            run,
            languages,
            worksheet,
            adjustments,
            list,
            skipped,
        };
        intake.tell(notes);
        Ok(intake)
    }

    pub fn clock(&self) -> Clock {
        Clock::new(
            &self.record.options,
            self.record.class.layout,
            self.worksheet.as_ref(),
        )
    }

    /// Where the marks go back to.
    pub fn site(&self) -> Layout {
        self.worksheet
            .as_ref()
            .map_or(self.record.class.layout, |it| it.site)
    }

    fn tell(&self, notes: &dyn Notes) {
        for line in &self.evidence {
            notes.status(line.clone());
        }
        for Skipped { path, reason } in self
            .skipped
            .iter()
            .filter(|it| it.reason != Junk::Hidden.reason())
        {
            notes.remark(format!("skipped {path}: {reason}"));
        }
        let options = &self.record.options;
        if !options.shell_words().is_empty() {
            notes.status(format!("options: {}", options.shell_words().join(" ")));
        }
        if options.due.is_some() && !self.clock().has_times() {
            notes.warn("--due has no effect: only Moodle's worksheet, Blackboard and Gradescope say when work was sent".into());
        }
        if options.counts_lateness() && !self.clock().is_running() {
            notes.warn("the late penalty has no effect: nobody can be known to be late".into());
        }
    }
}

fn update_options(
    request: &Request,
    record: &mut Record,
    contents: &mut Contents,
) -> Result<RunOptions> {
    record.options = std::mem::take(&mut record.options).updated(&request.options, &request.reset);
    for path in &mut record.options.run.allow_read {
        *path = path.canonicalize().at("grant", path)?;
    }
    record
        .languages
        .take_if(|_| request.reset.contains(&Kept::Languages));
    if let Some(path) = &request.options.run.languages {
        // Here an error can name the user's own file.
        Languages::load(Some(path), None)?;
        record.languages = Some(contents.add(input::read(path, SETTINGS_LIMIT).at("read", path)?));
    }
    Ok(RunOptions {
        lang: record.options.lang(),
        languages: record.languages.as_ref().map(|hash| contents.path(hash)),
        ..record.options.run.clone()
    })
}

fn languages(run: &RunOptions, record: &Record, contents: &Contents) -> Result<Languages> {
    let table = record
        .languages
        .as_ref()
        .map(|hash| contents.get(hash))
        .transpose()?;
    Languages::with_table(
        table.map(|bytes| encoding::source_text(&bytes)).as_deref(),
        run.language.as_deref(),
    )
}

fn hints(class: &Class, worksheet: &Option<Sheet>, roster: &Option<Sheet>) -> Hints {
    let mut hints = Hints::default();
    let site = worksheet
        .iter()
        .chain(&class.worksheet)
        .find_map(Worksheet::site_of);
    hints.expected = Some(class.layout)
        .filter(|it| *it != Layout::Plain)
        .or(site);
    for sheet in [worksheet, roster, &class.worksheet, &class.roster]
        .into_iter()
        .flatten()
    {
        hints.learn_sheet(sheet);
        for entry in Worksheet::entries_of(sheet).unwrap_or_default() {
            hints.learn_site_id(&entry.id);
        }
    }
    for sender in &class.senders {
        hints.learn_sender(sender);
    }
    hints
}

fn read_download(
    path: &Path,
    store: &Store,
    mut hints: Hints,
    languages: &Languages,
    run: &RunOptions,
    contents: &mut Contents,
) -> Result<Download> {
    let real = path.canonicalize().at("read", path)?;
    if store
        .folder
        .canonicalize()
        .is_ok_and(|output| output == real)
    {
        return Err(Error::Occupied(
            "the output folder cannot be the class's own".into(),
        ));
    }
    hints.own_name = encoding::file_name(
        real.file_name().unwrap_or_default().as_encoded_bytes(),
        run.encoding,
    );
    let files = download::read(path, &store.folder, languages, run.encoding)?;
    let download = download::sort(files, &hints, languages, contents)
        .map_err(|error| error.within(escape::path(path)))?;
    if download.senders.is_empty() {
        return Err(Error::Invalid(format!(
            "no student's work is in {}",
            escape::path(path)
        )));
    }
    Ok(download)
}

/// Files that came by e-mail belong to the class that is there. Another site's download does not.
fn add_senders(
    layout: Layout,
    senders: Vec<Sender>,
    saved: SystemTime,
    adjustments: &Adjustments,
    class: &mut Class,
    notes: &dyn Notes,
) -> Result<()> {
    if ![layout, class.layout].contains(&Layout::Plain) && layout != class.layout {
        let (new, kept) = (layout.title(), class.layout.title());
        return Err(Error::Invalid(format!(
            "the download is {new}'s, but the earlier ones were {kept}'s. {NEW_FOLDER}"
        )));
    }
    let worksheet = class.read_worksheet()?;
    if layout == Layout::Moodle && has_other_ids(&senders, class, worksheet.as_ref()) {
        return Err(Error::Invalid(format!(
            "the download has this folder's students under other ids, so it is another assignment's. {NEW_FOLDER}"
        )));
    }
    let mut unproven = HashSet::new();
    if class.senders.iter().any(|sender| !sender.is_from_site) {
        unproven = list::unproven_labels(lists(class, worksheet.as_ref()), adjustments)?;
    }
    if layout != Layout::Plain {
        class.layout = layout;
    }
    let mut outdated = class.add(senders, saved, worksheet.as_ref(), &unproven);
    let kept = class
        .senders
        .iter()
        .filter(|sender| !sender.is_in_download)
        .count();
    if kept > 0 {
        notes.remark(format!(
            "kept {} from an earlier download",
            count(kept, "submission")
        ));
    }
    if !outdated.is_empty() {
        let students = count(outdated.len(), "student");
        outdated.truncate(NAMES_SHOWN);
        let names = escape::visible(outdated.join(", "));
        notes.warn(format!("this download has older work of {students} than an earlier one had, so the newer counts: {names}"));
    }
    Ok(())
}

/// Moodle numbers the participants afresh for each assignment. One known name with a new id may be a namesake's.
fn has_other_ids(new: &[Sender], class: &Class, worksheet: Option<&Worksheet>) -> bool {
    let kept: Vec<&Sender> = class.senders.iter().filter(|it| it.is_from_site).collect();
    let ids: BTreeSet<&String> = kept.iter().map(|it| &it.id).collect();
    let known: BTreeSet<String> = kept.iter().map(|it| names::key(&it.name)).collect();
    !new.iter().any(|it| it.is_from_site && ids.contains(&it.id))
        && !worksheet.is_some_and(|it| it.has_some_of(new))
        && new
            .iter()
            .filter(|it| it.is_from_site && known.contains(&names::key(&it.name)))
            .count()
            > 1
}

fn lists<'a>(class: &'a Class, worksheet: Option<&'a Worksheet>) -> Lists<'a> {
    Lists {
        layout: class.layout,
        senders: &class.senders,
        roster: class.roster.as_ref(),
        worksheet,
        marked_before: &[],
    }
}

/// The students of a migrated folder who are in no class that it kept.
fn marked_before(record: &Record) -> Vec<Entry> {
    let students = record.migration.iter().flat_map(|it| &it.students);
    let entry = |it: &Carried| Entry {
        id: it.id.clone(),
        name: it.name.clone(),
        other_ids: Vec::new(),
    };
    students
        .filter(|it| it.contents.is_empty())
        .map(entry)
        .collect()
}
