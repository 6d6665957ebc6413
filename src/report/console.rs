//! The terminal: where text goes, its colours, tables and the progress bar.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Report;
use crate::plumbing::error::{Context, Result};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A report without colour, for a file.
pub fn plain(report: &impl Report, as_json: bool) -> String {
    if as_json {
        super::document(report.json())
    } else {
        anstream::adapter::strip_str(&report.text()).to_string()
    }
}

/// Prints a report. A reader that has gone changes nothing, so the exit code still tells.
pub fn show(report: &impl Report, as_json: bool) -> Result<()> {
    let text = if as_json {
        super::document(report.json())
    } else {
        report.text()
    };
    let written = if as_json {
        io::stdout().write_all(text.as_bytes())
    } else {
        anstream::stdout().write_all(text.as_bytes())
    };
    written
        .or_else(|error| {
            if error.kind() == io::ErrorKind::BrokenPipe {
                Ok(())
            } else {
                Err(error)
            }
        })
        .trying(WRITE)
}

const WRITE: &str = "write to standard output";

/// Prints part of a stream of data.
pub fn data(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes)
        .and_then(|()| out.flush())
        .trying(WRITE)
}

/// A line on standard error. If that is closed, there is nobody to tell.
pub fn aside(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub fn note(message: impl Display) {
    aside(format!("{} {message}", paint(STRONG, "note:")));
}

pub fn warn(message: impl Display) {
    aside(format!("{} {message}", paint(CAUTION, "warning:")));
}

pub fn error(message: impl Display) {
    aside(format!("{} {message}", paint(BAD, "error:")));
}

/// A bar on standard error, if that is a terminal. It is wiped when dropped.
pub fn progress(steps: usize, message: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}")
        .expect("the template is valid");
    let bar = ProgressBar::new(steps as u64).with_style(style.progress_chars("=> "));
    bar.with_message(message)
        .with_finish(ProgressFinish::AndClear)
}

/// Like [`progress`], for work of no known length.
pub fn spinner() -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(std::time::Duration::from_millis(100));
    spinner
}

/// Aligned columns. A heading that begins with `>` is for a column aligned to the right.
pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let titles = headings
        .iter()
        .map(|heading| paint(STRONG, heading.trim_start_matches('>')))
        .collect();
    let rows: Vec<Vec<String>> = [titles].into_iter().chain(rows).collect();
    let width = |cell: &String| {
        anstream::adapter::strip_str(cell)
            .map(unicode_width::UnicodeWidthStr::width)
            .sum::<usize>()
    };
    let widest = |column| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(width)
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..headings.len()).map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .zip(headings)
            .map(|((cell, full), heading)| {
                let padding = " ".repeat(full - width(cell));
                if heading.starts_with('>') {
                    padding + cell
                } else {
                    cell.clone() + &padding
                }
            });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
