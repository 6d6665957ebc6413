//! The table of submissions, for a spreadsheet.

use std::io;

use super::judge::remarks;
use super::or_blank;
use crate::judge::{Judged, Verdict};
use crate::plumbing::escape;

pub fn csv(submissions: &[Judged]) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record([
        "program",
        "verdict",
        "failed_test",
        "wrong_case",
        "cpu_ms",
        "memory_kib",
        "tests_passed",
        "notes",
    ])?;
    for judged in submissions {
        let failed = judged.first_failure();
        let passed = judged.tests.iter().filter(|test| !test.has_failed());
        writer.write_record([
            as_text(&judged.program.name()),
            judged.verdict.map_or("error", Verdict::code).into(),
            or_blank(failed, |test| as_text(&test.name)),
            or_blank(failed.and_then(|test| test.wrong_case), |case| {
                case.to_string()
            }),
            or_blank(judged.peak_cpu(), |cpu| cpu.as_millis().to_string()),
            or_blank(judged.peak_memory(), |memory| {
                (memory.as_u64() / bytesize::KIB).to_string()
            }),
            passed.count().to_string(),
            as_text(&remarks(judged).join(" | ")),
        ])?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

/// An apostrophe keeps a spreadsheet from taking a cell for a formula. In many countries it splits
/// cells at semicolons, so what follows one is treated in the same way.
fn as_text(cell: &str) -> String {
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
