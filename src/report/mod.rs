//! Turns results into text for a terminal, JSON, CSV or HTML.

pub mod audit;
pub mod console;
pub mod csv;
pub mod data;
pub mod doctor;
pub mod explain;
pub mod html;
pub mod judge;
pub mod stress;

use std::time::Duration;

use bytesize::ByteSize;
use serde_json::{Value, json};

use crate::generators::Span;
pub use crate::plumbing::wording::{count, number};

/// The version of every JSON document. Keys may be added within it, but never removed or changed.
const SCHEMA: u32 = 1;

/// A result in both of the forms that a command can print.
pub trait Report {
    /// With colour codes, which the console drops where they are not wanted.
    fn text(&self) -> String;
    /// An object.
    fn json(&self) -> Value;
}

fn document(mut body: Value) -> String {
    if let Some(object) = body.as_object_mut() {
        object.shift_insert(0, "schema".into(), json!(SCHEMA));
    }
    format!("{body:#}\n")
}

/// Increasing numbers, with runs written as in `3..7`.
fn ranges(values: &[u64]) -> String {
    let runs = values
        .chunk_by(|a, b| a + 1 == *b)
        .map(|run| Span::new(run[0], run[run.len() - 1]).to_string());
    runs.collect::<Vec<_>>().join(" ")
}

fn millis(time: Duration) -> String {
    format!("{} ms", time.as_millis())
}

fn mebibytes(size: ByteSize) -> String {
    format!("{:.1} MiB", size.as_u64() as f64 / f64::from(1 << 20))
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}
