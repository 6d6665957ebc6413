//! A table that a teacher has, as CSV or as an Excel workbook.

mod workbook;

use std::fmt::Display;
use std::path::Path;

use bytesize::ByteSize;
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use super::names;
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::{escape, input};

/// Moodle's worksheet holds every online text.
const FILE_LIMIT: ByteSize = ByteSize::mib(32);
const MAX_ROWS: usize = 20_000;
const MAX_COLUMNS: usize = 1000;
/// Names and ids are looked for in so many columns from the left.
pub const COLUMNS_SEARCHED: usize = 12;
pub const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const DELIMITERS: [u8; 3] = *b";\t,";

#[derive(Clone, Serialize, Deserialize)]
pub struct Sheet {
    /// The file's name, safe to print.
    pub label: String,
    /// At least one, and none that is blank. The headings are among them.
    pub rows: Vec<Row>,
    pub delimiter: u8,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Row {
    /// Its tab, in a workbook that shows several.
    pub tab: Option<String>,
    /// As a spreadsheet shows it.
    pub number: usize,
    pub cells: Vec<String>,
}

impl Row {
    fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.trim().is_empty())
    }

    /// Trimmed, and empty if the row is too short.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    /// A spreadsheet that takes an id for a number may add `.0` to it.
    pub fn id(&self, column: usize) -> &str {
        let cell = self.cell(column);
        cell.strip_suffix(".0")
            .filter(|whole| whole.parse::<u64>().is_ok())
            .unwrap_or(cell)
    }

    /// tempter's own sheets put an apostrophe before what looks like a formula.
    pub fn unguarded(&self, column: usize) -> &str {
        let cell = self.id(column);
        cell.strip_prefix('\'')
            .filter(|rest| rest.starts_with(FORMULA_SIGNS))
            .unwrap_or(cell)
    }

    /// The words of these columns, with one space between each two.
    pub fn joined(&self, columns: &[usize]) -> String {
        let words = columns
            .iter()
            .flat_map(|&column| self.id(column).split_whitespace());
        words.collect::<Vec<_>>().join(" ")
    }

    /// The first column that has one of these headings, in their order.
    pub fn column_of(&self, headings: &[&str]) -> Option<usize> {
        let column = |heading: &&str| {
            (0..self.cells.len()).find(|&at| names::key(self.cell(at)) == names::key(heading))
        };
        headings.iter().find_map(column)
    }
}

impl Sheet {
    /// `encoding` is for text that is not UTF-8 and has no byte order mark.
    pub fn read(path: &Path, encoding: &'static Encoding) -> Result<Self> {
        let bytes = input::read(path, FILE_LIMIT).at("read", path)?;
        let label = escape::path(path);
        if bytes.starts_with(ZIP_SIGNATURE) {
            let rows = workbook::rows(&bytes).map_err(|cause| {
                Error::Invalid(format!(
                    "{label} cannot be read as an .xlsx workbook: {}",
                    escape::visible(cause.to_string())
                ))
            })?;
            return Self::new(label, rows, b',');
        }
        let is_utf8 = encoding.is_ascii_compatible() && str::from_utf8(&bytes).is_ok();
        let encoding = if is_utf8 {
            encoding_rs::UTF_8
        } else {
            encoding
        };
        let (text, used, is_malformed) = encoding.decode(&bytes);
        if is_malformed {
            let line = 1 + text
                .split(char::REPLACEMENT_CHARACTER)
                .next()
                .unwrap_or_default()
                .matches('\n')
                .count();
            return Err(Error::Invalid(format!(
                "{label}: row {line}: it is not {} text. Save it as .xlsx, or name its encoding, as in --encoding gbk",
                used.name()
            )));
        }
        Self::parse(label, &text)
    }

    pub fn parse(label: String, text: &str) -> Result<Self> {
        let text = &text.replace("\r\n", "\n").replace('\r', "\n");
        let delimiter = delimiter_of(text);
        let mut reader = csv_reader(text, delimiter);
        let mut rows = Vec::new();
        // A line break within a cell starts no row.
        let mut breaks = 0;
        for record in reader.records() {
            let record =
                record.map_err(|error| Error::Invalid(error.to_string()).within(&label))?;
            let start = record.position().map_or(0, |at| at.byte() as usize);
            let blank_lines = text[start..]
                .bytes()
                .take_while(|&byte| byte == b'\n')
                .count();
            let line = record.position().map_or(1, |at| at.line() as usize) + blank_lines;
            let row = Row {
                tab: None,
                number: line - breaks,
                cells: record
                    .iter()
                    .take(MAX_COLUMNS + 1)
                    .map(String::from)
                    .collect(),
            };
            breaks += record.as_slice().matches('\n').count();
            rows.extend(Some(row).filter(|row| !row.is_blank()));
            if rows.len() > MAX_ROWS {
                break;
            }
        }
        // Excel's own note of the delimiter.
        rows.retain(|row| !row.cell(0).starts_with("sep="));
        let sheet = Self::new(label, rows, delimiter)?;
        if text.matches('"').count() % 2 == 1
            && let Some(row) = sheet
                .rows
                .iter()
                .rfind(|row| row.cells.iter().any(|cell| cell.contains('\n')))
        {
            return Err(sheet.error(row, "a quote is not closed"));
        }
        Ok(sheet)
    }

    fn new(label: String, rows: Vec<Row>, delimiter: u8) -> Result<Self> {
        if rows.len() > MAX_ROWS || rows.iter().any(|row| row.cells.len() > MAX_COLUMNS) {
            return Err(Error::Invalid(format!(
                "{label} is over the limit of {MAX_ROWS} rows or {MAX_COLUMNS} columns"
            )));
        }
        if rows.is_empty() {
            return Err(Error::Invalid(format!("{label} is empty")));
        }
        Ok(Self {
            label,
            rows,
            delimiter,
        })
    }

    /// Each tab by itself.
    pub fn tabs(&self) -> impl Iterator<Item = Self> {
        self.rows.chunk_by(|a, b| a.tab == b.tab).map(|rows| Self {
            label: self.label.clone(),
            rows: rows.into(),
            delimiter: self.delimiter,
        })
    }

    /// The file, and the row's tab if it has one.
    pub fn place_of(&self, row: &Row) -> String {
        match &row.tab {
            Some(tab) => format!("{}, sheet `{}`", self.label, escape::visible(tab)),
            None => self.label.clone(),
        }
    }

    pub fn error(&self, row: &Row, cause: impl Display) -> Error {
        Error::Invalid(format!(
            "{}: row {}: {}",
            self.place_of(row),
            row.number,
            escape::visible(cause.to_string())
        ))
    }
}

fn csv_reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
}

/// The one that splits the most of the first rows, and then into the most cells.
fn delimiter_of(text: &str) -> u8 {
    const ROWS_TRIED: usize = 20;
    let splits = |&delimiter: &u8| {
        let records = csv_reader(text, delimiter)
            .into_records()
            .take(ROWS_TRIED)
            .flatten();
        let widths: Vec<usize> = records
            .map(|record| record.len())
            .filter(|&width| width > 1)
            .collect();
        (widths.len(), widths.iter().sum::<usize>())
    };
    DELIMITERS.into_iter().max_by_key(splits).unwrap_or(b',')
}

/// With a decimal point or a decimal comma.
pub fn number(cell: &str) -> Option<f64> {
    cell.trim()
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_keep_their_numbers_under_any_delimiter() {
        for (text, expected) in [
            ("a,b\r\n\r\nc,\"d\ne\"\r\nf,g", "1 a|b; 3 c|d\ne; 4 f|g"),
            (
                "Week 3, Monday\nid;name\n1;Lee, Ann\n2;Wu",
                "1 Week 3, Monday; 2 id|name; 3 1|Lee, Ann; 4 2|Wu",
            ),
            ("sep=\t\na\tb\n\t\n", "2 a|b"),
            ("a\rb", "1 a; 2 b"),
            ("a,5\" disk", "1 a|5\" disk"),
            (
                "a,b\n\"Lee, Ann,1\nWu,2\n",
                "sheet: row 2: a quote is not closed",
            ),
            (" \n", "sheet is empty"),
        ] {
            let shown = |row: &Row| format!("{} {}", row.number, row.cells.join("|"));
            let found = match Sheet::parse("sheet".into(), text) {
                Ok(sheet) => sheet.rows.iter().map(shown).collect::<Vec<_>>().join("; "),
                Err(error) => error.to_string(),
            };
            assert_eq!(found, expected);
        }
    }
}
