//! A CSV file that a teacher has, and Moodle's grading worksheet in any language.

use std::path::Path;

use crate::plumbing::error::{Context, Error, Result};
use crate::plumbing::input::{self, SETTINGS_LIMIT};
use crate::plumbing::{encoding, escape};

#[derive(Clone)]
pub struct Sheet {
    /// The headings too, if it has any.
    pub rows: Vec<Vec<String>>,
    pub delimiter: u8,
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = encoding::decode(&input::read(path, SETTINGS_LIMIT).at("read", path)?);
        let invalid = |cause: String| Error::Invalid(cause).within(escape::path(path));
        let text = String::from_utf8(bytes)
            .map_err(|_| invalid("it is not UTF-8; save it as \"CSV UTF-8\"".into()))?;
        let first = text
            .lines()
            .find(|line| line.contains([';', '\t', ',']))
            .unwrap_or_default();
        let delimiter = [b';', b'\t', b',']
            .into_iter()
            .max_by_key(|&delimiter| first.matches(char::from(delimiter)).count())
            .unwrap_or(b',');
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(text.as_bytes());
        let mut rows = Vec::new();
        for record in reader.records() {
            let record = record.map_err(|error| invalid(error.to_string()))?;
            if record.iter().any(|cell| !cell.trim().is_empty()) {
                rows.push(record.iter().map(String::from).collect());
            }
        }
        if rows.is_empty() {
            return Err(invalid("it is empty".into()));
        }
        Ok(Self { rows, delimiter })
    }
}

/// Its headings are in the teacher's language, so its columns are known by what they hold.
#[derive(Clone)]
pub struct Worksheet {
    pub sheet: Sheet,
    /// The grade's column. The highest grade is in the next.
    grade: usize,
}

impl Worksheet {
    pub fn of(sheet: &Sheet) -> Option<Self> {
        let (headings, students) = sheet.rows.split_first()?;
        let first = students.first()?;
        let holds_maximum = |&column: &usize| {
            let cell = |row: &Vec<String>| row.get(column).cloned().unwrap_or_default();
            cell(first).contains(['.', ','])
                && number(&cell(first)).is_some()
                && students.iter().all(|row| cell(row) == cell(first))
        };
        let by_name = headings
            .iter()
            .position(|heading| heading == "Maximum Grade");
        let maximum = by_name.or((3..headings.len()).rev().find(holds_maximum))?;
        let has_identifiers = students
            .iter()
            .all(|row| participant(row).is_some() && row.len() > maximum);
        (has_identifiers && maximum >= 2).then(|| Self {
            sheet: sheet.clone(),
            grade: maximum - 1,
        })
    }

    /// Each participant's id and name.
    pub fn participants(&self) -> impl Iterator<Item = (&str, &str)> {
        self.sheet.rows[1..]
            .iter()
            .filter_map(|row| Some((participant(row)?, row[1].as_str())))
    }

    /// `share` gives a participant's part of the full mark. Every other cell stays as it is.
    pub fn filled(mut self, share: impl Fn(&str) -> Option<f64>) -> Sheet {
        for row in &mut self.sheet.rows[1..] {
            let maximum = &row[self.grade + 1];
            if let (Some(share), Some(most)) = (participant(row).and_then(&share), number(maximum))
            {
                let point = if maximum.contains(',') { "," } else { "." };
                row[self.grade] = format!("{:.2}", share * most).replace('.', point);
            }
        }
        self.sheet
    }
}

/// From a first cell such as `Participant 1041`.
fn participant(row: &[String]) -> Option<&str> {
    let cell = row.first()?.trim();
    let prefix = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    (!prefix.is_empty() && prefix.len() < cell.len()).then(|| &cell[prefix.len()..])
}

fn number(cell: &str) -> Option<f64> {
    cell.trim().replace(',', ".").parse().ok()
}
