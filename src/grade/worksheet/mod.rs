//! A site's own sheet of marks, which goes back to the site filled in.

mod blackboard;
mod canvas;
mod moodle;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use super::Moment;
use super::roster::Entry;
use super::sender::{Download, Layout, Sender};
use super::sheet::{Row, Sheet, number};
use crate::plumbing::error::{Error, Result};

pub struct Worksheet {
    pub site: Layout,
    sheet: Sheet,
    pub(super) participants: Vec<Participant>,
    grade_column: usize,
    comment_column: Option<usize>,
    /// As the site writes it, which shows its decimal sign.
    maximum: String,
}

#[derive(Default)]
pub(super) struct Participant {
    /// An index into the sheet's rows.
    row: usize,
    pub entry: Entry,
    pub group: Option<String>,
    /// When the work was sent, in the site's words.
    sent: Option<String>,
    pub is_late: bool,
}

/// What goes into a student's row.
pub struct Entered {
    /// Of the full mark.
    pub share: f64,
    /// As the cell is to hold it.
    pub comment: String,
}

impl Worksheet {
    /// The site whose sheet this is.
    pub fn site_of(sheet: &Sheet) -> Option<Layout> {
        if blackboard::fits(sheet) {
            Some(Layout::Blackboard)
        } else if canvas::fits(sheet) {
            Some(Layout::Canvas)
        } else {
            moodle::fits(sheet).then_some(Layout::Moodle)
        }
    }

    /// `column` names the assignment, where the sheet has several.
    pub fn read(sheet: &Sheet, column: Option<&str>, senders: &[Sender]) -> Result<Self> {
        let worksheet = match Self::site_of(sheet) {
            Some(Layout::Blackboard) => blackboard::read(sheet, column)?,
            Some(Layout::Canvas) => canvas::read(sheet, column)?,
            Some(_) => moodle::read(sheet, senders)?,
            None => {
                return Err(Error::Invalid(format!(
                    "{} is not Moodle's grading worksheet, Canvas's gradebook or Blackboard's Grade Centre. For a \
                     list of students, use --roster",
                    sheet.label
                )));
            }
        };
        let mut rows_by_id = HashMap::new();
        for participant in &worksheet.participants {
            let (row, id) = (&sheet.rows[participant.row], &participant.entry.id);
            if let Some(other) = rows_by_id.insert(id.to_lowercase(), row.number) {
                return Err(sheet.error(row, format!("`{id}` is in row {other} too")));
            }
            // Its cells would be in the wrong columns.
            if row
                .cells
                .iter()
                .skip(sheet.rows[0].cells.len())
                .any(|cell| !cell.is_empty())
            {
                return Err(sheet.error(row, "it has more cells than there are headings"));
            }
        }
        Ok(worksheet)
    }

    /// Whether a roster is really Moodle's worksheet: it says so, or it has the download's participants.
    pub fn is_moodles(sheet: &Sheet, download: &Download) -> bool {
        let Ok(worksheet) = Self::read(sheet, None, &download.senders) else {
            return false;
        };
        let ids = || worksheet.participants.iter().map(|it| &it.entry.id);
        let has_senders = download.layout == Layout::Moodle
            && download
                .senders
                .iter()
                .any(|sender| ids().any(|id| *id == sender.id));
        worksheet.site == Layout::Moodle
            && (has_senders || sheet.rows[0].column_of(&["maximum grade"]).is_some())
    }

    /// The students of a gradebook that is used only as a roster.
    pub(super) fn entries_of(sheet: &Sheet) -> Option<Vec<Entry>> {
        let participants = match Self::site_of(sheet)? {
            Layout::Canvas => canvas::participants(sheet),
            Layout::Blackboard => blackboard::participants(sheet),
            _ => return None,
        };
        Some(participants.into_iter().map(|it| it.entry).collect())
    }

    pub fn maximum(&self) -> f64 {
        number(&self.maximum).unwrap_or_default()
    }

    pub(super) fn time_sent(&self, participant: &Participant) -> Result<Option<Moment>> {
        let Some(text) = &participant.sent else {
            return Ok(None);
        };
        let cause = format!(
            "--due needs the time `{text}`, which cannot be read. Download the worksheet in English"
        );
        Moment::read(text)
            .map(Some)
            .ok_or_else(|| self.sheet.error(&self.sheet.rows[participant.row], cause))
    }

    /// The rows, and their delimiter. A row for whose id `entered` gives nothing keeps what it held.
    pub fn filled(&self, entered: impl Fn(&str) -> Option<Entered>) -> (Vec<Vec<String>>, u8) {
        let mut rows: Vec<Vec<String>> = self
            .sheet
            .rows
            .iter()
            .map(|row| row.cells.clone())
            .collect();
        let width = rows[0].len();
        for participant in &self.participants {
            let Some(Entered { share, comment }) = entered(&participant.entry.id) else {
                continue;
            };
            let cells = &mut rows[participant.row];
            cells.resize(width, String::new());
            cells[self.grade_column] = grade_text(share * self.maximum(), &self.maximum);
            if let Some(cell) = self.comment_column.map(|column| &mut cells[column])
                && !cell.contains(&comment)
            {
                *cell = format!("{cell} {comment}").trim().into();
            }
        }
        // Blackboard takes tabs only in a file that is called `.xls`.
        let delimiter = if self.site == Layout::Blackboard {
            b','
        } else {
            self.sheet.delimiter
        };
        (rows, delimiter)
    }
}

/// In the manner of `maximum`, and never rounded to a whole number.
fn grade_text(grade: f64, maximum: &str) -> String {
    let text = format!("{grade:.2}");
    if maximum.contains(',') {
        text.replace('.', ",")
    } else if maximum.contains('.') {
        text
    } else {
        text.trim_end_matches('0').trim_end_matches('.').into()
    }
}

/// A column of a gradebook.
struct Assignment<'a> {
    column: usize,
    title: &'a str,
    id: &'a str,
}

/// The one that `wanted` names, by its title, its id or its whole heading; or else the only one.
fn choose(sheet: &Sheet, assignments: &[Assignment], wanted: Option<&str>) -> Result<usize> {
    let headings = &sheet.rows[0];
    let is_named = |it: &&Assignment| {
        let names = [it.title, it.id, headings.cell(it.column)];
        wanted.is_none_or(|wanted| {
            names
                .iter()
                .any(|name| name.to_lowercase() == wanted.trim().to_lowercase())
        })
    };
    let named: Vec<&Assignment> = assignments.iter().filter(is_named).collect();
    if let [only] = named[..] {
        return Ok(only.column);
    }
    if assignments.is_empty() {
        return Err(sheet.error(
            headings,
            "no heading is an assignment's; make the assignment, and export again",
        ));
    }
    let listed: Vec<String> = assignments
        .iter()
        .map(|it| format!("\"{}\" ({})", it.title, it.id))
        .collect();
    Err(sheet.error(
        headings,
        format!(
            "--column has to give the title or the id of one of: {}",
            listed.join(", ")
        ),
    ))
}

fn check_maximum(sheet: &Sheet, row: &Row, text: &str) -> Result<String> {
    if number(text).is_some_and(|maximum| maximum > 0.0) {
        return Ok(text.into());
    }
    let found = if text.is_empty() {
        "empty".into()
    } else {
        format!("`{text}`")
    };
    Err(sheet.error(
        row,
        format!("the maximum grade is {found}. On the site, have this assignment graded in points"),
    ))
}

fn cells_of(row: &Row, columns: impl IntoIterator<Item = usize>) -> Vec<String> {
    let cells = columns.into_iter().map(|column| row.cell(column));
    cells
        .filter(|cell| !cell.is_empty())
        .map(String::from)
        .collect()
}
