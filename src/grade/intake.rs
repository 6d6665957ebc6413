//! The first step of `grade`: from a download to the class list. It writes nothing.

use serde::Serialize;

use super::GradeOptions;
use crate::files::Junk;
use crate::grade::{
    Adjustments, ClassList, Doubt, Download, Hints, KeptClass, Layout, Lists, Sheet, Worksheet,
};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::notes::Notes;
use crate::plumbing::wording::count;
use crate::plumbing::{encoding, escape};
use crate::run::{Languages, Skipped};

pub struct Class {
    pub list: ClassList,
    pub worksheet: Option<Worksheet>,
    pub adjustments: Adjustments,
    /// For the next run.
    pub kept: KeptClass,
    /// Whether this adds to the class that the output folder holds.
    pub continues: bool,
}

/// The result of `--dry-run`.
#[derive(Serialize)]
pub struct DryRun {
    pub layout: Layout,
    pub evidence: Vec<String>,
    pub students: Vec<Listed>,
    pub skipped: Vec<Skipped>,
}

#[derive(Serialize)]
pub struct Listed {
    pub id: String,
    pub name: String,
    pub roster_id: Option<String>,
    pub group: Option<String>,
    pub late: bool,
    pub evidence: Vec<String>,
    /// The files of each candidate.
    pub programs: Vec<Vec<String>>,
    pub other_files: Vec<String>,
    pub not_judged: Option<String>,
    pub doubt: Option<Doubt>,
}

pub fn dry_run(options: &GradeOptions, notes: &dyn Notes) -> Result<DryRun> {
    let Class { list, .. } = read(options, &options.run.languages()?, notes)?;
    let mut students = Vec::new();
    for student in list.students {
        let candidates = options.attempt.candidates(&student.attempts);
        let programs: Vec<Vec<String>> = candidates.iter().map(|it| it.names().into()).collect();
        students.push(Listed {
            name: student.title().into(),
            late: student.was_late(candidates.last().copied(), options.due),
            other_files: student.files_besides(&programs.concat()),
            programs,
            id: student.id,
            roster_id: student.roster_id,
            group: student.group,
            evidence: student.evidence,
            not_judged: student.no_program,
            doubt: student.doubt,
        });
    }
    Ok(DryRun {
        layout: list.layout,
        evidence: list.evidence,
        students,
        skipped: list.skipped,
    })
}

pub fn read(options: &GradeOptions, languages: &Languages, notes: &dyn Notes) -> Result<Class> {
    let class_path = options.class.canonicalize().ok();
    if class_path.is_some() && class_path == options.output.canonicalize().ok() {
        return Err(Error::Occupied(
            "the output folder cannot be the class's own".into(),
        ));
    }
    let encoding = options.run.encoding.unwrap_or(encoding_rs::UTF_8);
    let sheet_at = |path: &Option<std::path::PathBuf>| {
        path.as_ref()
            .map(|path| Sheet::read(path, encoding))
            .transpose()
    };
    let mut kept = KeptClass {
        layout: Layout::Plain,
        senders: Vec::new(),
        roster: sheet_at(&options.roster)?,
        worksheet: sheet_at(&options.worksheet)?,
        column: options.column.clone(),
        due: options.due,
        late_penalty: options.late_penalty,
        forgive: options.forgive,
    };
    let has_output = options.output.is_dir();
    let earlier = if has_output {
        KeptClass::read(&options.output)?
    } else {
        None
    };
    let mut hints = Hints::from_classes([&kept].into_iter().chain(&earlier));
    hints.required = options.layout;
    hints.own_name = encoding::path_name(
        class_path
            .unwrap_or_default()
            .file_name()
            .unwrap_or_default()
            .as_ref(),
    );
    let files = super::read_download(
        &options.class,
        &options.output,
        languages,
        options.run.encoding,
    )?;
    let mut download = super::sort(files, &hints, languages);
    if download.senders.is_empty() {
        return Err(Error::Invalid(format!(
            "no student's work is in {}",
            escape::path(&options.class)
        )));
    }
    if kept.worksheet.is_none() {
        kept.worksheet = kept
            .roster
            .take_if(|sheet| Worksheet::is_moodles(sheet, &download));
    }
    let earlier = earlier.filter(|earlier| is_same_class(earlier, &download, options));
    let continues = earlier.is_some();
    if let Some(earlier) = earlier {
        take_over(earlier, &mut kept, &mut download, notes);
    }

    let worksheet = kept
        .worksheet
        .as_ref()
        .map(|sheet| Worksheet::read(sheet, kept.column.as_deref(), &download.senders))
        .transpose()?;
    let adjustments = if has_output {
        Adjustments::read(&options.output, encoding)?
    } else {
        Adjustments::default()
    };
    let lists = Lists {
        roster: kept.roster.as_ref(),
        worksheet: worksheet.as_ref(),
        adjustments: &adjustments,
        has_due_time: options.due.is_some(),
    };
    let list = ClassList::new(&download, lists, languages)?;
    tell_of(&list, options, notes);
    (kept.layout, kept.senders) = (download.layout, download.senders);
    Ok(Class {
        list,
        worksheet,
        adjustments,
        kept,
        continues,
    })
}

/// A few files that came by e-mail belong to the class that is there. Another site's download does not.
fn is_same_class(earlier: &KeptClass, download: &Download, options: &GradeOptions) -> bool {
    let known = Hints::from_classes([earlier]);
    let is_an_addition = download.senders.len() < earlier.senders.len()
        || download
            .senders
            .iter()
            .any(|sender| known.knows_part_of(&sender.id));
    earlier.layout == download.layout
        || (download.layout == Layout::Plain && options.layout.is_none() && is_an_addition)
}

/// Keeps the students and the lists of the earlier run that this one was not given.
fn take_over(earlier: KeptClass, kept: &mut KeptClass, download: &mut Download, notes: &dyn Notes) {
    if download.layout != earlier.layout {
        (download.layout, download.evidence) =
            (earlier.layout, "the earlier download had it".into());
    }
    let given = download.senders.len();
    download.keep(earlier.senders);
    if download.senders.len() > given {
        let kept = count(download.senders.len() - given, "submission");
        notes.remark(format!("kept {kept} from an earlier download"));
    }
    if kept.worksheet.is_none() {
        kept.column = kept.column.take().or(earlier.column);
    }
    for (sheet, before) in [
        (&mut kept.roster, earlier.roster),
        (&mut kept.worksheet, earlier.worksheet),
    ] {
        if let (None, Some(before)) = (&sheet, before) {
            notes.remark(format!(
                "using {} as it was in an earlier run",
                before.label
            ));
            *sheet = Some(before);
        }
    }
    if let (Some(points), None) = (earlier.forgive, kept.forgive) {
        notes.warn(format!(
            "the earlier run had --forgive {points}, and this one has not, so marks may change"
        ));
    }
    if (earlier.late_penalty > 0 && kept.late_penalty == 0)
        || (earlier.due.is_some() && kept.due.is_none())
    {
        let due = earlier
            .due
            .map(|due| format!("--due \"{due}\" "))
            .unwrap_or_default();
        notes.warn(format!(
            "the earlier run had {due}--late-penalty {}, and this one has not, so marks may change",
            earlier.late_penalty
        ));
    }
}

fn tell_of(list: &ClassList, options: &GradeOptions, notes: &dyn Notes) {
    for line in &list.evidence {
        notes.status(line.clone());
    }
    for Skipped { path, reason } in list
        .skipped
        .iter()
        .filter(|it| it.reason != Junk::Hidden.reason())
    {
        notes.remark(format!("skipped {path}: {reason}"));
    }
    let mut students = list.students.iter();
    let has_times = students
        .any(|it| it.time_sent.is_some() || it.attempts.iter().any(|it| it.time_sent.is_some()));
    if options.due.is_some() && !has_times {
        notes.warn("--due has no effect: only Moodle's worksheet and Blackboard's download say when work was sent".into());
    }
    if options.late_penalty > 0
        && !(options.due.is_some() && has_times)
        && list.students.iter().all(|it| !it.is_late)
    {
        notes.warn("--late-penalty has no effect: nobody is known to be late".into());
    }
}
