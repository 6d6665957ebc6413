//! The one writer of CSV files.

use std::io;

pub use csv::QuoteStyle;

use tempter_judge::SubtaskResult;
use tempter_plumbing::escape;
use tempter_problem::Subtask;

/// Without it, Excel takes UTF-8 for the system's code page.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A column's heading, and how to get its cell.
pub type Column<T> = (&'static str, fn(&T) -> String);

/// The headings and a row for each item, with a column for each subtask at the end.
pub fn rows<T>(
    items: &[T],
    columns: &[Column<T>],
    subtasks: &[Subtask],
    results: fn(&T) -> &[SubtaskResult],
) -> Vec<Vec<String>> {
    let mut headings: Vec<String> = columns.iter().map(|(name, _)| name.to_string()).collect();
    headings.extend(subtasks.iter().map(|it| format!("subtask_{}", it.name)));
    let mut rows = vec![headings];
    for item in items {
        let mut row: Vec<_> = columns
            .iter()
            .map(|(_, cell)| as_text(&cell(item)))
            .collect();
        row.extend(results(item).iter().map(|it| it.score.to_string()));
        row.resize(rows[0].len(), String::new());
        rows.push(row);
    }
    rows
}

/// `prefix` is a byte order mark, or nothing.
pub fn write(
    rows: &[Vec<String>],
    delimiter: u8,
    quotes: QuoteStyle,
    prefix: &str,
) -> io::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .quote_style(quotes)
        .flexible(true)
        .from_writer(Vec::from(prefix));
    for row in rows {
        writer.write_record(row)?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

/// An apostrophe keeps a spreadsheet from taking a cell for a formula. In many countries it splits
/// cells at semicolons, so what follows one is treated in the same way.
pub fn as_text(cell: &str) -> String {
    let mut text = String::new();
    for piece in escape::visible(cell).split_inclusive(';') {
        let opening = piece.trim_start_matches([' ', '"']);
        if opening.starts_with(['=', '+', '-', '@']) {
            text.push('\'');
        }
        text += piece;
    }
    text
}
