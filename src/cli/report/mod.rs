//! Draws results: as text for a terminal, as CSV, or as HTML. It works nothing out.

mod audit;
pub mod console;
mod data;
mod doctor;
mod grade;
pub mod html;
pub mod judge;
mod ladder;
mod mismatch;
pub mod sheets;
pub mod solve;
mod spreadsheet;
pub mod stress;
mod student;
mod table;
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

fn millis(time: Duration) -> String {
    format!("{} ms", time.as_millis())
}

fn mebibytes(size: ByteSize) -> String {
    format!("{:.1} MiB", size.as_mib())
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

/// An empty cell stands for `None`.
fn cell(value: Option<impl ToString>) -> String {
    or_blank(value, |value| value.to_string())
}

/// The value as `word` puts it, or nothing.
fn or_blank<T>(value: Option<T>, word: impl FnOnce(T) -> String) -> String {
    value.map(word).unwrap_or_default()
}
