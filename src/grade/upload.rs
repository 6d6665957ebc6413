//! What goes back to the site. No guess does.

use serde::Serialize;

use super::marks::Marks;
use super::rows::{Row, Rules};
use crate::grade::{Doubt, Layout, Store, Student, suggestion};
use crate::plumbing::error::Result;
use crate::plumbing::escape;
use crate::plumbing::folder::Tree;

const MOODLE_PAGE: &str = "_assignsubmission_file/feedback.html";

/// A mark that is in no sheet for a site.
#[derive(Serialize)]
pub struct LeftOut {
    pub id: String,
    pub name: String,
    pub score: Option<u32>,
    #[serde(flatten)]
    pub doubt: Doubt,
}

pub fn left_out(rows: &[Row]) -> Vec<LeftOut> {
    let of = |row: &Row| {
        Some(LeftOut {
            doubt: row.left_out.clone()?,
            id: row.id.clone(),
            name: row.name.clone(),
            score: row.score,
        })
    };
    rows.iter().filter_map(of).collect()
}

/// Why this student's mark cannot be uploaded unread.
pub fn doubt(student: &Student, row: &Row, marks: &Marks, rules: &Rules) -> Option<Doubt> {
    if student.doubt.is_some() {
        return student.doubt.clone();
    }
    let score = row.score?;
    if !student.is_on_site && rules.worksheet.unwrap_or(rules.layout) != Layout::Plain {
        return Some(Doubt {
            reason: "their id on the site is not known; a fresh worksheet may have it".into(),
            adjustment: suggestion(&student.id, "belongs_to", "ID"),
        });
    }
    let is_settled = student.adjustment.score.is_some() || student.adjustment.program.is_some();
    if is_settled || row.judged_score == Some(row.max_score) {
        return None;
    }
    let mut candidates = rules.attempt.candidates(&student.attempts).into_iter();
    let unjudged = candidates.find(|attempt| marks[&attempt.hash].is_err());
    let unjudged = unjudged.map(|attempt| {
        format!(
            "{} could not be judged",
            escape::visible(&attempt.names()[0])
        )
    });
    let cause = unjudged.or(student.unread.first().cloned())?;
    Some(Doubt {
        reason: format!("{score} may be too low, because {cause}"),
        adjustment: suggestion(&student.id, "program", &row.files[0]),
    })
}

/// `stem` ends in the id. Moodle takes a page back by that, and its default group has none.
pub fn page_name(stem: &str, id: &str, goes_to_moodle: bool) -> String {
    match id.parse::<u64>() {
        Ok(_) if goes_to_moodle && stem.contains('_') => format!("feedback/{stem}{MOODLE_PAGE}"),
        _ => format!("feedback/{stem}.html"),
    }
}

/// Of the pages as they will be, the teacher's own edits included.
pub fn feedback_zip(files: &Tree, store: &Store) -> Result<Vec<u8>> {
    let mut pages = Tree::new();
    for (name, bytes) in files {
        if let Some(inner) = name
            .strip_prefix("feedback/")
            .filter(|_| name.ends_with(MOODLE_PAGE))
        {
            pages.insert(
                inner.into(),
                store.edited(name).unwrap_or_else(|| bytes.clone()),
            );
        }
    }
    crate::export::zip(&pages, "")
}
