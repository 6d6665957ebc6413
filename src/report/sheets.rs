//! A class's marks, for a spreadsheet and for a site's import.

use std::io;

use super::csv::as_text;
use super::or_blank;
use crate::commands::grade::{GradeResult, Row};

/// With a byte order mark, without which Excel takes UTF-8 for the system's code page.
pub fn written(rows: &[Vec<String>], delimiter: u8) -> io::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .flexible(true)
        .from_writer(Vec::from("\u{feff}"));
    for row in rows {
        writer.write_record(row)?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

fn score(row: &Row) -> String {
    or_blank(row.score, |score| score.to_string())
}

pub fn marks(result: &GradeResult) -> io::Result<Vec<u8>> {
    let headings = [
        "id",
        "name",
        "score",
        "max_score",
        "verdict",
        "late",
        "mistake",
        "not_judged",
        "files",
        "same_as",
        "notes",
    ];
    let mut headings: Vec<String> = headings.map(String::from).into();
    headings.extend(
        result
            .subtasks
            .iter()
            .map(|subtask| format!("subtask_{}", subtask.name)),
    );
    let mut rows = vec![headings];
    for row in &result.students {
        let mut cells = vec![
            as_text(&row.id),
            as_text(&row.name),
            score(row),
            row.max_score.to_string(),
            or_blank(row.verdict, |verdict| verdict.code().into()),
            if row.late {
                "late".into()
            } else {
                String::new()
            },
            row.mistake.clone().unwrap_or_default(),
            or_blank(row.not_judged.as_deref(), as_text),
            as_text(&row.files.join(" | ")),
            as_text(&row.same_as.join(" | ")),
            as_text(&row.notes.join(" | ")),
        ];
        cells.extend(row.subtasks.iter().map(|subtask| subtask.score.to_string()));
        cells.resize(rows[0].len(), String::new());
        rows.push(cells);
    }
    written(&rows, b',')
}

pub fn canvas(result: &GradeResult) -> io::Result<Vec<u8>> {
    let mut rows = vec![
        vec![
            "Student".into(),
            "ID".into(),
            "Section".into(),
            as_text(&result.title),
        ],
        vec![
            "Points Possible".into(),
            String::new(),
            String::new(),
            result.max_score.to_string(),
        ],
    ];
    for row in &result.students {
        rows.push(vec![
            as_text(&row.name),
            as_text(&row.id),
            String::new(),
            score(row),
        ]);
    }
    written(&rows, b',')
}
