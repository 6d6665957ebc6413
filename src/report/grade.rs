//! The result of `grade`: on the terminal, and as the files of its folder.

use super::mismatch::verdict;
use super::spreadsheet::{self, BYTE_ORDER_MARK, Column, as_text};
use super::table::Table;
use super::{Report, cell, html, or_blank};
use crate::commands::grade::{GradeResult, Row};
use crate::plumbing::error::{Context, Result};
use crate::plumbing::escape;
use crate::plumbing::folder::Tree;
use crate::plumbing::wording::count;

impl Report for GradeResult {
    fn text(&self) -> String {
        let mut table = Table::new(&["student", ">score", "verdict", ""]);
        for row in &self.students {
            table.add([
                escape::clipped(row.name.as_bytes(), 40),
                cell(row.score),
                or_blank(row.verdict, |given| verdict(Some(given))),
                row.not_judged
                    .clone()
                    .or(row.mistake.clone())
                    .unwrap_or_default(),
            ]);
        }
        let marked = self
            .students
            .iter()
            .filter(|row| row.score.is_some())
            .count();
        let to_see = self
            .students
            .iter()
            .filter(|row| !row.needs_a_look.is_empty())
            .count();
        format!(
            "{}\n{marked} of {} marked out of {}, and {to_see} to look at. Start with {}.\n",
            table.text(),
            count(self.students.len(), "student"),
            self.max_score,
            escape::path(&self.output.join("report.html")),
        )
    }
}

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

pub fn files(result: &GradeResult) -> Result<Tree> {
    let csv = |rows: &[Vec<String>], delimiter| {
        spreadsheet::write(rows, delimiter, BYTE_ORDER_MARK).trying("write the marks")
    };
    let marks = spreadsheet::rows(&result.students, &COLUMNS, &result.subtasks, |row| {
        &row.subtasks
    });
    let mut files = Tree::new();
    files.insert("report.html".into(), html::teacher::page(result).into());
    files.insert("marks.csv".into(), csv(&marks, b',')?);
    files.insert("canvas.csv".into(), csv(&canvas(result), b',')?);
    if let Some(sheet) = &result.worksheet {
        files.insert("moodle.csv".into(), csv(&sheet.rows, sheet.delimiter)?);
    }
    for row in &result.students {
        let page = html::student::page(row, &result.title, result.suite.starts_with("course@"));
        files.insert(row.feedback.clone(), page.into());
    }
    Ok(files)
}

fn canvas(result: &GradeResult) -> Vec<Vec<String>> {
    let row = |cells: [&str; 4]| cells.map(as_text).to_vec();
    let mut rows = vec![
        row(["Student", "ID", "Section", &result.title]),
        row(["Points Possible", "", "", &result.max_score.to_string()]),
    ];
    for student in &result.students {
        rows.push(row([&student.name, &student.id, "", &cell(student.score)]));
    }
    rows
}
