//! The table of submissions, for a spreadsheet.

use std::io;

use super::judge::remarks;
use super::or_blank;
use crate::commands::judge::JudgeResult;
use crate::judge::Verdict;
use crate::plumbing::escape;

pub fn csv(result: &JudgeResult) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut headings: Vec<String> = [
        "program",
        "verdict",
        "failed_test",
        "wrong_case",
        "cpu_ms",
        "memory_kib",
        "tests_passed",
        "notes",
        "score",
        "max_score",
    ]
    .map(String::from)
    .into();
    headings.extend(
        result
            .subtasks
            .iter()
            .map(|subtask| format!("subtask_{}", subtask.name)),
    );
    writer.write_record(&headings)?;
    for judged in &result.submissions {
        let failed = judged.first_failure();
        let passed = judged.tests.iter().filter(|test| !test.has_failed());
        let mut record = vec![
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
            or_blank(judged.score, |score| score.to_string()),
            judged.max_score.to_string(),
        ];
        record.extend(
            judged
                .subtasks
                .iter()
                .map(|subtask| subtask.score.to_string()),
        );
        record.resize(headings.len(), String::new());
        writer.write_record(record)?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

/// An apostrophe keeps a spreadsheet from taking a cell for a formula. In many countries it splits
/// cells at semicolons, so what follows one is treated in the same way.
pub(super) fn as_text(cell: &str) -> String {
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
