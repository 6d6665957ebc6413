//! What a run of `grade` gives: all that the terminal, the JSON and the folder's files show.

use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use serde::Serialize;

use crate::changes::Change;
use crate::doubt::Unsettled;
use crate::download::Layout;
use crate::options::Options;
use crate::record::Moves;
use crate::rows::Row;
use crate::upload::Upload;
use tempter_judge::Enforced;
use tempter_judge::run::Skipped;
use tempter_plumbing::json;
use tempter_problem::Subtask;

pub const REPORT_FILE: &str = "report.html";
pub const MARKS_FILE: &str = "marks.csv";
pub const FEEDBACK_ZIP: &str = "feedback.zip";

/// That of a site's whole sheet, and that of its sheet of changes.
pub fn sheet_names(site: Layout) -> [String; 2] {
    ["", "-changes"].map(|kind| format!("{}{kind}.csv", site.title().to_lowercase()))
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
    /// The marks that differ from those of the last run.
    pub changed: Vec<Change>,
    /// How the download, the roster and the record were read.
    pub evidence: Vec<String>,
    /// Where the files for the site lie, within the output folder.
    pub upload: Places,
    #[serde(skip)]
    pub view: View,
}

/// What only the text and the files need.
pub struct View {
    pub output: PathBuf,
    /// Where the teacher's page lies within it.
    pub report: String,
    pub title: String,
    /// In the language of their pages.
    pub students_title: String,
    pub subtasks: Vec<Subtask>,
    /// What each subtask asks for.
    pub skills: Vec<String>,
    pub max_score: u32,
    /// The path of a language table is within the output folder.
    pub options: Options,
    /// Where the marks go back to.
    pub site: Layout,
    pub sheets: Option<Upload>,
    /// A row for the page of each group.
    pub groups: Vec<Row>,
    /// What earlier runs have moved, the oldest first.
    pub history: Vec<Moves>,
    /// `false` if a fault of this machine or of the folder kept a student from a mark.
    pub is_complete: bool,
}

#[derive(Serialize)]
pub struct Places {
    pub sheet: Option<String>,
    pub changes: Option<String>,
    pub feedback: Option<String>,
}

/// A mark that is in no sheet for a site.
#[derive(Serialize)]
pub struct LeftOut {
    pub id: String,
    pub name: String,
    pub score: Option<u32>,
    #[serde(flatten)]
    pub doubt: Unsettled,
}

impl LeftOut {
    pub fn of(row: &Row) -> Option<Self> {
        Some(Self {
            doubt: row.left_out.clone()?,
            id: row.id.clone(),
            name: row.name.clone(),
            score: row.score,
        })
    }
}
