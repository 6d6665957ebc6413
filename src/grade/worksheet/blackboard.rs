//! Blackboard's Grade Centre: last name, first name, username and student id, in any language, and
//! `TITLE [Total Pts: 100 Score] |ID` for each assignment.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{
    Assignment, DECIMALS, Grade, Participant, State, Worksheet, cells_of, check_maximum, choose,
};
use crate::download::Layout;
use crate::roster::Entry;
use crate::sheet::Sheet;
use tempter_plumbing::error::Result;

const LAST_NAME: usize = 0;
const FIRST_NAME: usize = 1;
const USERNAME: usize = 2;
const STUDENT_ID: usize = 3;
/// In a column that is shown as one of these, a number does not mean points.
const OTHER_DISPLAYS: [&str; 4] = ["Percentage", "Letter", "Text", "Complete/Incomplete"];

/// A cell may hold one of these, with the mark of an earlier attempt in brackets after it.
const AWAITING_A_MARK: [&str; 2] = ["Needs Grading", "Needs Marking"];
const UNFINISHED: &str = "In Progress";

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
    let chosen = choose(sheet, &assignments, wanted)?;
    let grade_column = chosen.column;
    let display = part(grade_column, "display");
    if OTHER_DISPLAYS.contains(&display) {
        return Err(sheet.error(
            headings,
            format!("the column is shown as {display}. On the site, have it shown as Score"),
        ));
    }
    let is_heading = |column: &usize| heading(sheet, *column).is_some();
    // An assignment's comments stand after it, and before the next one.
    let after = || (grade_column + 1..headings.cells.len()).take_while(|it| !is_heading(it));
    let own = |name: &str| after().find(|&column| headings.cell(column).eq_ignore_ascii_case(name));
    let comment_column = own("feedback to learner");
    let mut columns: Vec<usize> = (0..grade_column).take_while(|it| !is_heading(it)).collect();
    columns.extend(
        [Some(grade_column), comment_column, own("feedback format")]
            .into_iter()
            .flatten(),
    );

    let mut participants = participants(sheet);
    for participant in &mut participants {
        let row = &sheet.rows[participant.row];
        let cell = row.cell(grade_column);
        let mut states = AWAITING_A_MARK.iter().chain([&UNFINISHED]);
        let mark = states
            .find_map(|state| cell.strip_prefix(state))
            .unwrap_or(cell);
        participant.grade = Grade::read(mark.trim_matches([' ', '(', ')']));
        if cell.starts_with(UNFINISHED) {
            participant.status.state = State::Draft;
        }
        participant.comment = comment_column.map_or("", |column| row.cell(column)).into();
    }
    Ok(Worksheet {
        site: Layout::Blackboard,
        participants,
        assignment: Some((chosen.id.into(), chosen.title.into())),
        has_times: false,
        sheet: sheet.clone(),
        top_rows: vec![0],
        columns,
        grade_column,
        comment_column,
        maximum: check_maximum(sheet, headings, part(grade_column, "points"))?,
        decimals: DECIMALS,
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
    let rows = sheet.rows.iter().enumerate().skip(1);
    // A row of totals has no username.
    for (index, row) in rows.filter(|(_, row)| !row.cell(username).is_empty()) {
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
