//! Draws results: as text for a terminal, as CSV, or as HTML. A command with a short report draws it itself,
//! from these parts.

pub mod console;
pub mod finding;
mod grade;
pub mod html;
pub mod judge;
pub mod ladder;
pub mod mismatch;
pub mod sheets;
pub mod solve;
mod spreadsheet;
pub mod stress;
mod student;
pub mod table;
pub mod testlib;
mod upload;
mod walk;

use std::time::Duration;

use bytesize::ByteSize;
use serde::Serialize;

/// The version of every JSON document. Keys may be added within it, but never removed or changed.
const SCHEMA: u32 = 1;

/// A result that a command can print, as JSON or as text.
pub trait Report: Serialize {
    /// With colour codes, which the console drops where they are not wanted.
    fn text(&self) -> String;

    fn json(&self) -> String {
        let document = Document {
            schema: SCHEMA,
            result: self,
        };
        serde_json::to_string_pretty(&document).expect("a result has only text for keys") + "\n"
    }
}

#[derive(Serialize)]
struct Document<'a, T: ?Sized> {
    schema: u32,
    #[serde(flatten)]
    result: &'a T,
}

pub fn millis(time: Duration) -> String {
    format!("{} ms", time.as_millis())
}

fn mebibytes(size: ByteSize) -> String {
    format!("{:.1} MiB", size.as_mib())
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

/// An empty cell stands for `None`.
fn cell(value: Option<impl ToString>) -> String {
    or_blank(value, |value| value.to_string())
}

/// The value as `word` puts it, or nothing.
pub fn or_blank<T>(value: Option<T>, word: impl FnOnce(T) -> String) -> String {
    value.map(word).unwrap_or_default()
}
