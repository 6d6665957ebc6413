//! The files of a graded folder: the sheets of marks, and the pages.

use super::spreadsheet::{self, BYTE_ORDER_MARK, Column, QuoteStyle};
use super::{cell, html, student};
use tempter_grade::{Drawn, GradeResult, Layout, MARKS_FILE, REPORT_FILE, Row, Table, sheet_names};
use tempter_plumbing::error::Context;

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

/// The teacher's page, and the sheets.
pub fn overview(result: &GradeResult) -> impl Iterator<Item = Drawn> {
    let mut files = vec![
        Ok((REPORT_FILE.into(), html::teacher::page(result).into())),
        marks(result),
    ];
    if let Some(upload) = &result.view.sheets {
        let tables = [Some(&upload.all), upload.changes.as_ref()]
            .into_iter()
            .flatten();
        let named = sheet_names(upload.site).into_iter().zip(tables);
        files.extend(
            named.map(|(name, table)| for_site(name, table, upload.site, upload.delimiter)),
        );
    }
    files.into_iter()
}

/// Those of the students and the groups, each drawn when it is asked for.
pub fn pages(result: &GradeResult) -> impl Iterator<Item = Drawn> {
    result
        .students
        .iter()
        .chain(&result.view.groups)
        .flat_map(|row| {
            let page = (
                row.feedback.clone(),
                html::student::page(row, &result.view).into(),
            );
            let text = row
                .feedback_text
                .clone()
                .map(|name| (name, student::text(row, &result.view).into()));
            [page].into_iter().chain(text).map(Ok)
        })
}

fn marks(result: &GradeResult) -> Drawn {
    let mut rows = spreadsheet::rows(&result.students, &COLUMNS, &result.view.subtasks, |row| {
        &row.subtasks
    });
    let later = spreadsheet::rows(&result.students, &LATER_COLUMNS, &[], |_| &[]);
    for (row, more) in rows.iter_mut().zip(later) {
        row.extend(more);
    }
    let bytes = spreadsheet::write(&rows, b',', QuoteStyle::Necessary, BYTE_ORDER_MARK);
    Ok((MARKS_FILE.into(), bytes.trying("write the marks")?))
}

fn for_site(name: String, table: &Table, site: Layout, delimiter: u8) -> Drawn {
    let (quotes, prefix) = match site {
        // Its importer would take a byte order mark for a part of the heading `LastName`.
        Layout::Canvas => (QuoteStyle::Necessary, ""),
        Layout::Blackboard => (QuoteStyle::Always, BYTE_ORDER_MARK),
        _ => (QuoteStyle::Necessary, BYTE_ORDER_MARK),
    };
    let bytes = spreadsheet::write(&table.rows, delimiter, quotes, prefix);
    Ok((name, bytes.trying("write the marks")?))
}
