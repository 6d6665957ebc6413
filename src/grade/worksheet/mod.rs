//! A site's own sheet of marks, which goes back to the site filled in.

mod blackboard;
mod canvas;
mod moodle;
mod participant;
mod status;
#[cfg(test)]
mod tests;

pub use participant::{Grade, Participant};
pub use status::{State, Status};

use std::collections::HashMap;

use super::download::{Layout, Sender};
use super::names;
use super::roster::Entry;
use super::sheet::{Row, Sheet, number};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::hash::sha256;

/// Marks go to the site with so many decimals.
const DECIMALS: usize = 2;

pub struct Worksheet {
    pub site: Layout,
    pub participants: Vec<Participant>,
    /// The site's id of the assignment, and its title, where the sheet has columns for several.
    pub assignment: Option<(String, String)>,
    /// Whether it has a column for the time at which work was sent.
    pub has_times: bool,
    sheet: Sheet,
    /// The rows and the columns that an upload needs besides the students' rows, as indices.
    top_rows: Vec<usize>,
    columns: Vec<usize>,
    grade_column: usize,
    comment_column: Option<usize>,
    /// As the site writes it, which shows its decimal sign.
    maximum: String,
    /// To which the site has rounded the marks in this sheet.
    decimals: usize,
}

/// What goes into a student's row.
#[derive(Clone)]
pub struct Entered<'a> {
    pub participant: &'a Participant,
    /// Of the full mark.
    pub share: f64,
    /// As the cell is to hold it.
    pub comment: String,
}

impl Worksheet {
    /// The worksheet in a workbook, which may have a tab for each section, and others beside them.
    pub fn table_in(sheet: Sheet) -> Result<Sheet> {
        let mut tabs = sheet.tabs().filter(|tab| Self::site_of(tab).is_some());
        let Some(mut table) = tabs.next() else {
            drop(tabs);
            return Ok(sheet);
        };
        for tab in tabs {
            if tab.rows[0].cells != table.rows[0].cells {
                let cause = "it is a worksheet too, but has other headings. Hide the sheet that is not meant";
                return Err(tab.error(&tab.rows[0], cause));
            }
            table.rows.extend(tab.rows.into_iter().skip(1));
        }
        Ok(table)
    }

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
    pub fn is_moodles(sheet: &Sheet, senders: &[Sender]) -> bool {
        Self::read(sheet, None, senders).is_ok_and(|worksheet| {
            let ids = worksheet.by_id();
            let has_senders = senders
                .iter()
                .any(|it| it.is_from_site && ids.contains_key(it.id.as_str()));
            worksheet.site == Layout::Moodle
                && (has_senders || sheet.rows[0].column_of(&["maximum grade"]).is_some())
        })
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

    pub fn has_comments(&self) -> bool {
        self.comment_column.is_some()
    }

    /// Whether this is how the sheet would show that share of the full mark.
    pub fn shows(&self, grade: &Grade, share: f64) -> bool {
        let uploaded = number(&grade_text(share * self.maximum(), "")).unwrap_or_default();
        let rounding = 0.501 / 10f64.powi(self.decimals as i32);
        matches!(grade, Grade::Points(points) if (points - uploaded).abs() <= rounding)
    }

    /// Equal for two sheets that say the same of this assignment, however each was saved.
    pub fn fingerprint(&self) -> String {
        let mut rows = Vec::new();
        for it in &self.participants {
            let cell = self.sheet.rows[it.row].cell(self.grade_column);
            let grade = number(cell).map_or_else(|| cell.into(), |points| points.to_string());
            let status = (
                [State::Draft, State::Reopened].map(|state| it.status.state == state),
                it.status.extension,
                it.status.days_late,
                it.is_locked,
            );
            rows.push((
                &it.entry.id,
                grade,
                &it.comment,
                &it.sent,
                &it.graded,
                &it.group,
                status,
            ));
        }
        rows.sort();
        sha256(serde_json::json!([self.maximum(), rows]).to_string())
    }

    /// Whether its times show that it was downloaded before the other.
    pub fn is_older_than(&self, other: &Self) -> bool {
        let others = other.by_id();
        let (mut is_behind, mut is_ahead) = (false, false);
        for own in &self.participants {
            if let Some(other) = others.get(own.entry.id.as_str()) {
                let ([own_sent, own_graded], [sent, graded]) = (own.times(), other.times());
                // Work can be taken back, so a missing time of it shows nothing.
                is_behind |= own_sent.is_some() && own_sent < sent;
                // A reopened attempt has not been marked.
                is_behind |= own_graded < graded
                    && own.status.state != State::Reopened
                    && (own_graded.is_some() || own.graded.is_none());
                is_ahead |= own_sent > sent || own_graded > graded;
            }
        }
        is_behind && !is_ahead
    }

    pub fn by_id(&self) -> HashMap<&str, &Participant> {
        self.participants
            .iter()
            .map(|it| (it.entry.id.as_str(), it))
            .collect()
    }

    /// The time at which each of the site's senders sent their work, where the sheet has it.
    pub fn times_sent<'a>(&'a self) -> impl Fn(&Sender) -> Option<String> + 'a {
        let by_id = self.by_id();
        let in_groups = self.participants.iter().filter(|it| it.sent.is_some());
        let by_group: HashMap<String, &Participant> = in_groups
            .filter_map(|it| Some((names::key(it.group.as_ref()?), it)))
            .collect();
        move |sender| {
            let alone = || {
                by_id
                    .get(sender.id.as_str())
                    .filter(|it| it.group.is_none())
            };
            by_group
                .get(&names::key(&sender.name))
                .or_else(alone)?
                .sent
                .clone()
        }
    }

    /// Whether it has some of these senders, under their ids and names.
    pub fn has_some_of(&self, senders: &[Sender]) -> bool {
        let by_id = self.by_id();
        let mut from_site = senders.iter().filter(|sender| sender.is_from_site);
        from_site.any(|sender| {
            let participant = by_id.get(sender.id.as_str());
            participant.is_some_and(|it| names::are_compatible(&it.entry.name, &sender.name))
        })
    }

    /// Why it cannot be of the same assignment as the kept worksheet, and the kept senders.
    pub fn difference_from(&self, kept: &Self, senders: &[Sender]) -> Option<String> {
        let ids = kept.by_id();
        let shares_an_id = self
            .participants
            .iter()
            .any(|it| ids.contains_key(it.entry.id.as_str()));
        match (&self.assignment, &kept.assignment) {
            _ if self.site != kept.site => Some(format!(
                "is {}'s, but the earlier worksheet was {}'s",
                self.site.title(),
                kept.site.title()
            )),
            (Some((id, title)), Some((kept_id, kept_title))) if id != kept_id => Some(format!(
                "would get the marks in \"{title}\" ({id}), but they are those of \"{kept_title}\" ({kept_id})"
            )),
            (None, None) if !shares_an_id && !self.has_some_of(senders) => {
                Some("has none of the earlier participants, so it is another assignment's".into())
            }
            _ => None,
        }
    }

    /// The file to upload: the headings, and only these rows.
    pub fn filled<'a>(
        &self,
        entries: impl IntoIterator<Item = &'a Entered<'a>>,
    ) -> Vec<Vec<String>> {
        let needed = |cells: &[String]| -> Vec<String> {
            let cell = |&column: &usize| cells.get(column).cloned().unwrap_or_default();
            self.columns.iter().map(cell).collect()
        };
        let top = self
            .top_rows
            .iter()
            .map(|&row| needed(&self.sheet.rows[row].cells));
        let mut rows: Vec<Vec<String>> = top.collect();
        for entered in entries {
            let mut cells = self.sheet.rows[entered.participant.row].cells.clone();
            cells.resize(self.sheet.rows[0].cells.len(), String::new());
            cells[self.grade_column] = grade_text(entered.share * self.maximum(), &self.maximum);
            if let Some(column) = self.comment_column {
                cells[column].clone_from(&entered.comment);
            }
            rows.push(needed(&cells));
        }
        rows
    }

    /// Blackboard takes tabs only in a file that is called `.xls`.
    pub fn delimiter(&self) -> u8 {
        if self.site == Layout::Blackboard {
            b','
        } else {
            self.sheet.delimiter
        }
    }
}

/// In the manner of `maximum`, and never rounded to a whole number.
fn grade_text(grade: f64, maximum: &str) -> String {
    let text = format!("{grade:.DECIMALS$}");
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
fn choose<'a>(
    sheet: &Sheet,
    assignments: &'a [Assignment],
    wanted: Option<&str>,
) -> Result<&'a Assignment<'a>> {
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
        return Ok(only);
    }
    // A title may be a number.
    if let Some(by_id) = named.iter().find(|it| Some(it.id) == wanted) {
        return Ok(by_id);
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
