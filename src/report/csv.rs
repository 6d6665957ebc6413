//! The table of submissions, for a spreadsheet.

use std::io;

use super::judge::remarks;
use crate::judge::{Judged, TestResult, Verdict};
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
        let (failed, peak) = (judged.first_failure(), judged.peak());
        let record = [
            Some(as_text(&judged.submission.name())),
            Some(judged.verdict().map_or("error", Verdict::code).into()),
            failed.map(|test| as_text(&test.name)),
            failed
                .and_then(TestResult::wrong_case)
                .map(|case| case.to_string()),
            peak.map(|peak| peak.cpu.as_millis().to_string()),
            peak.map(|peak| (peak.memory.as_u64() >> 10).to_string()),
            Some(
                judged
                    .tests
                    .iter()
                    .filter(|test| test.failure.is_none())
                    .count()
                    .to_string(),
            ),
            Some(as_text(&remarks(judged).join(" | "))),
        ];
        writer.write_record(record.map(Option::unwrap_or_default))?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

/// An apostrophe keeps a spreadsheet from taking a cell for a formula. In many countries it splits
/// cells at semicolons, so what follows one is treated in the same way.
fn as_text(cell: &str) -> String {
    let defuse = |piece: &str| {
        let is_formula = piece
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@']);
        format!("{}{piece}", if is_formula { "'" } else { "" })
    };
    escape::visible(cell)
        .split_inclusive(';')
        .map(defuse)
        .collect()
}
