//! Blackboard's Grade Centre: last name, first name, username and student id, in any language, and
//! `TITLE [Total Pts: 100 Score] |ID` for each assignment.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Assignment, Participant, Worksheet, cells_of, check_maximum, choose};
use crate::grade::roster::Entry;
use crate::grade::sender::Layout;
use crate::grade::sheet::Sheet;
use crate::plumbing::error::Result;

const LAST_NAME: usize = 0;
const FIRST_NAME: usize = 1;
const USERNAME: usize = 2;
const STUDENT_ID: usize = 3;
/// In a column that is shown as one of these, a number does not mean points.
const OTHER_DISPLAYS: [&str; 4] = ["Percentage", "Letter", "Text", "Complete/Incomplete"];

static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?<title>.*?)\s*\[(?<label>[^\[0-9]*)(?<points>[0-9.,]+)\s*(?<display>[^\[]*)\]\s*\|(?<id>[0-9]+)$")
        .expect("the pattern is valid")
});

fn heading(sheet: &Sheet, column: usize) -> Option<Captures<'_>> {
    HEADING.captures(sheet.rows[0].cell(column))
}

pub fn fits(sheet: &Sheet) -> bool {
    (0..sheet.rows[0].cells.len()).any(|column| heading(sheet, column).is_some())
}

pub fn read(sheet: &Sheet, wanted: Option<&str>) -> Result<Worksheet> {
    let headings = &sheet.rows[0];
    let part = |column, name| {
        heading(sheet, column)
            .and_then(|it| it.name(name))
            .map_or("", |it| it.as_str())
    };
    let mut assignments = Vec::new();
    for column in 0..headings.cells.len() {
        // A total is worth "up to" its points.
        if !part(column, "id").is_empty() && !part(column, "label").contains("up to") {
            assignments.push(Assignment {
                column,
                title: part(column, "title"),
                id: part(column, "id"),
            });
        }
    }
    let grade_column = choose(sheet, &assignments, wanted)?;
    let display = part(grade_column, "display");
    if OTHER_DISPLAYS.contains(&display) {
        return Err(sheet.error(
            headings,
            format!("the column is shown as {display}. On the site, have it shown as Score"),
        ));
    }
    Ok(Worksheet {
        site: Layout::Blackboard,
        sheet: sheet.clone(),
        participants: participants(sheet),
        grade_column,
        comment_column: headings.column_of(&["feedback to learner"]),
        maximum: check_maximum(sheet, headings, part(grade_column, "points"))?,
    })
}

pub fn participants(sheet: &Sheet) -> Vec<Participant> {
    let headings = &sheet.rows[0];
    let username = headings.column_of(&["username"]).unwrap_or(USERNAME);
    let names = [FIRST_NAME, LAST_NAME]
        .into_iter()
        .filter(|&column| column < username);
    let student_id =
        Some(STUDENT_ID).filter(|&column| column > username && heading(sheet, column).is_none());
    let mut participants = Vec::new();
    for (index, row) in sheet.rows.iter().enumerate().skip(1) {
        let entry = Entry {
            id: row.cell(username).into(),
            name: cells_of(row, names.clone()).join(" "),
            other_ids: cells_of(row, student_id),
        };
        participants.push(Participant {
            row: index,
            entry,
            ..Participant::default()
        });
    }
    participants
}
