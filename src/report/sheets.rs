//! The files of a graded folder: the sheets of marks, and the pages.

use super::spreadsheet::{self, BYTE_ORDER_MARK, Column, as_text};
use super::{cell, html};
use crate::grade::{Entered, Layout, Worksheet};
use crate::grade::{GradeResult, Row};
use crate::plumbing::error::{Context, Result};
use crate::plumbing::folder::Tree;

const COLUMNS: [Column<Row>; 11] = [
    ("id", |row| row.id.clone()),
    ("name", |row| row.name.clone()),
    ("score", |row| cell(row.score)),
    ("max_score", |row| row.max_score.to_string()),
    ("verdict", |row| cell(row.verdict)),
    ("late", |row| cell(row.late.then_some("late"))),
    ("mistake", |row| cell(row.mistake.as_ref())),
    ("not_judged", |row| cell(row.not_judged.as_ref())),
    ("files", |row| row.files.join(" | ")),
    ("same_as", |row| row.same_as.join(" | ")),
    ("notes", |row| row.notes.join(" | ")),
];

/// These came later, so they stand after the subtasks, where they move no other column.
const LATER_COLUMNS: [Column<Row>; 6] = [
    ("judged_score", |row| cell(row.judged_score)),
    ("comment", |row| cell(row.comment.as_ref())),
    ("group", |row| cell(row.group.as_ref())),
    ("roster_id", |row| cell(row.roster_id.as_ref())),
    ("left_out", |row| {
        cell(row.left_out.as_ref().map(|doubt| &doubt.reason))
    }),
    ("forgiven_score", |row| cell(row.forgiven_score)),
];

pub fn sheet_name(site: Layout) -> String {
    format!("{}.csv", site.title().to_lowercase())
}

pub fn files(result: &GradeResult) -> Result<Tree> {
    let csv = |rows: &[Vec<String>], delimiter| {
        spreadsheet::write(rows, delimiter, BYTE_ORDER_MARK).trying("write the marks")
    };
    let mut marks = spreadsheet::rows(&result.students, &COLUMNS, &result.subtasks, |row| {
        &row.subtasks
    });
    for (row, more) in marks.iter_mut().zip(spreadsheet::rows(
        &result.students,
        &LATER_COLUMNS,
        &[],
        |_| &[],
    )) {
        row.extend(more);
    }
    let mut files = Tree::new();
    files.insert("report.html".into(), html::teacher::page(result).into());
    files.insert("marks.csv".into(), csv(&marks, b',')?);
    files.insert(
        sheet_name(Layout::Canvas),
        csv(&new_canvas_column(result), b',')?,
    );
    if let Some(worksheet) = &result.worksheet {
        let (rows, delimiter) = filled(worksheet, result);
        files.insert(sheet_name(worksheet.site), csv(&rows, delimiter)?);
    }
    for row in result.students.iter().chain(&result.groups) {
        let page = html::student::page(row, result);
        files.insert(row.feedback.clone(), page.into());
    }
    Ok(files)
}

/// Those with a mark that is sure.
pub fn uploaded(result: &GradeResult) -> impl Iterator<Item = (&Row, u32)> {
    let sure = result.students.iter().filter(|row| row.left_out.is_none());
    sure.filter_map(|row| Some((row, row.score?)))
}

fn filled(worksheet: &Worksheet, result: &GradeResult) -> (Vec<Vec<String>>, u8) {
    let by_id: std::collections::HashMap<&str, _> = uploaded(result)
        .map(|(row, score)| (row.id.as_str(), (row, score)))
        .collect();
    worksheet.filled(|id| {
        let (row, score) = by_id.get(id)?;
        let lines = row
            .changes
            .iter()
            .map(String::as_str)
            .chain(row.comment.iter().flat_map(|it| it.lines()));
        // The site shows a comment as HTML.
        let comment = maud::html! { (lines.collect::<Vec<_>>().join(" ")) }.into_string();
        Some(Entered {
            share: f64::from(*score) / f64::from(result.max_score),
            comment: as_text(&comment),
        })
    })
}

/// For Canvas without its gradebook. A blank cell would remove a mark there, so only marks get a row.
fn new_canvas_column(result: &GradeResult) -> Vec<Vec<String>> {
    let row = |cells: [&str; 4]| cells.map(as_text).to_vec();
    let mut rows = vec![
        row(["Student", "ID", "Section", &result.title]),
        row(["Points Possible", "", "", &result.max_score.to_string()]),
    ];
    for (student, score) in uploaded(result) {
        let id = student
            .roster_id
            .as_ref()
            .filter(|_| result.layout != Layout::Canvas);
        rows.push(row([
            &student.name,
            id.unwrap_or(&student.id),
            "",
            &score.to_string(),
        ]));
    }
    rows
}
