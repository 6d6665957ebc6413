//! The result of `grade`: on the terminal, and as the files of its folder.

use super::mismatch::verdict;
use super::table::Table;
use super::{Report, html, or_blank, sheets};
use crate::commands::grade::GradeResult;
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
                or_blank(row.score, |score| score.to_string()),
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

pub fn files(result: &GradeResult) -> Result<Tree> {
    let mut files = Tree::new();
    files.insert("report.html".into(), html::teacher::page(result).into());
    files.insert(
        "marks.csv".into(),
        sheets::marks(result).trying("write the marks")?,
    );
    files.insert(
        "canvas.csv".into(),
        sheets::canvas(result).trying("write the marks")?,
    );
    if let Some(sheet) = &result.worksheet {
        files.insert(
            "moodle.csv".into(),
            sheets::written(&sheet.rows, sheet.delimiter).trying("write the marks")?,
        );
    }
    for row in &result.students {
        files.insert(
            row.feedback.clone(),
            html::student::page(row, &result.title, result.suite.starts_with("course@")).into(),
        );
    }
    Ok(files)
}
