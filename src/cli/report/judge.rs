//! The result of `judge`.

use serde::Serialize;

use super::console::{STRONG, paint};
use super::mismatch::{self, verdict};
use super::spreadsheet::{self, Column};
use super::table::Table;
use super::{Report, cell, indented, mebibytes, millis, or_blank};
use tempter_judge::run::Skipped;
use tempter_judge::{CLOSE_CALL, Enforced, Judged, Status, TestResult, Verdict};
use tempter_plumbing::escape::{self, visible};
use tempter_plumbing::wording::count;
use tempter_problem::Subtask;

/// The language and the limits that it gets.
pub fn conditions(judged: &Judged) -> String {
    let mut parts = Vec::from_iter(judged.language.clone());
    if let Some(time) = judged.time_limit {
        parts.push(format!("{} s", time.as_millis() as f64 / 1000.0));
    }
    if let Some(memory) = judged.memory_limit {
        parts.push(mebibytes(memory).replace(".0 ", " "));
    }
    parts.join(", ")
}

pub fn score(judged: &Judged) -> String {
    or_blank(judged.score, |score| {
        format!("{score} / {}", judged.max_score)
    })
}

/// Any error, the hint and the notes, a line each.
pub fn remarks(judged: &Judged) -> Vec<String> {
    let mut remarks = Vec::new();
    match &judged.status {
        Status::Ran => {}
        Status::Error(message) => remarks.push(message.clone()),
        Status::CompileError(message) => {
            let first_error = message
                .lines()
                .find(|line| line.to_lowercase().contains("error"));
            remarks.extend(first_error.or(message.lines().next()).map(String::from));
        }
    }
    if let Some(test) = judged.first_failure()
        && let Some(hint) = &test.hint
    {
        remarks.push(hint.to_string());
    }
    if judged.close_call {
        remarks.push(CLOSE_CALL.into());
    }
    remarks.extend(judged.notes.iter().cloned());
    remarks
}

const COLUMNS: [Column<Judged>; 10] = [
    ("program", |judged| judged.program.name()),
    ("verdict", |judged| {
        judged.verdict.map_or("error", Verdict::code).into()
    }),
    ("failed_test", |judged| {
        cell(judged.first_failure().map(|test| &test.name))
    }),
    ("wrong_case", |judged| {
        cell(judged.first_failure().and_then(|test| test.wrong_case))
    }),
    ("cpu_ms", |judged| {
        cell(judged.peak_cpu().map(|cpu| cpu.as_millis()))
    }),
    ("memory_kib", |judged| {
        cell(
            judged
                .peak_memory()
                .map(|size| size.as_u64() / bytesize::KIB),
        )
    }),
    ("tests_passed", |judged| judged.tests_passed().to_string()),
    ("notes", |judged| remarks(judged).join(" | ")),
    ("score", |judged| cell(judged.score)),
    ("max_score", |judged| judged.max_score.to_string()),
];

pub fn csv(result: &JudgeResult) -> std::io::Result<Vec<u8>> {
    let rows = spreadsheet::rows(&result.submissions, &COLUMNS, &result.subtasks, |it| {
        &it.subtasks
    });
    spreadsheet::write(&rows, b',', spreadsheet::QuoteStyle::Necessary, "")
}

#[derive(Serialize)]
pub struct JudgeResult {
    pub sandbox: Enforced,
    /// Of the suite. `None` for data on disk.
    pub seed: Option<u64>,
    pub submissions: Vec<Judged>,
    pub skipped: Vec<Skipped>,
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub subtasks: Vec<Subtask>,
    #[serde(skip)]
    pub test_names: Vec<String>,
    /// The options that `stress` needs to run a program in the same way, on the same data.
    #[serde(skip)]
    pub stress_options: Vec<String>,
    /// The tests whose own bytes were handed over, and are not the canonical form.
    #[serde(skip)]
    pub raw_tests: Vec<String>,
}

impl JudgeResult {
    pub fn accepted(&self) -> usize {
        self.submissions
            .iter()
            .filter(|judged| judged.is_accepted())
            .count()
    }
}

impl Report for JudgeResult {
    fn text(&self) -> String {
        match &self.submissions[..] {
            [judged] => one(self, judged),
            _ => many(self),
        }
    }
}

fn one(result: &JudgeResult, judged: &Judged) -> String {
    let conclusion = match (&judged.status, judged.first_failure()) {
        // That has gone to standard error.
        (Status::Error(_), _) => return String::new(),
        (Status::CompileError(message), _) => format!("compile error\n{}", indented(message)),
        (Status::Ran, None) => format!("accepted on {}\n", count(judged.tests.len(), "test")),
        (Status::Ran, Some(test)) => {
            format!("{}\n{}", failure(test), next_steps(result, judged, test))
        }
    };

    let mut text = paint(STRONG, visible(judged.program.name()));
    if !judged.tests.is_empty() {
        let mut table = Table::new(&["test", "verdict", ">time", ">memory"]);
        for test in &judged.tests {
            table.add([
                visible(&test.name),
                verdict(Some(test.verdict)),
                millis(test.cpu),
                mebibytes(test.memory),
            ]);
        }
        text += &format!(" ({})\n{}", conditions(judged), table.text());
    }
    if judged.close_call {
        text += &format!("note: {CLOSE_CALL}\n");
    }
    for note in &judged.notes {
        text += &format!("note: {note}\n");
    }
    if !judged.subtasks.is_empty() {
        let mut table = Table::new(&["subtask", "verdict", ">score"]);
        for subtask in &judged.subtasks {
            table.add([
                subtask.name.clone(),
                verdict(Some(subtask.verdict)),
                format!("{} / {}", subtask.score, subtask.points),
            ]);
        }
        table.add([
            paint(STRONG, "total"),
            String::new(),
            paint(STRONG, score(judged)),
        ]);
        text += &format!("\n{}", table.text());
    }
    text + &format!("\n{} {conclusion}", verdict(judged.verdict))
}

fn failure(test: &TestResult) -> String {
    format!(
        "{} on {}, {}\n{}{}",
        test.verdict.meaning(),
        visible(&test.name),
        test.message.as_deref().unwrap_or_default(),
        or_blank(test.mismatch.as_deref(), mismatch::in_full),
        mismatch::circumstances(test),
    )
}

/// They make `stress` begin with the test that failed, so that it finds what `judge` did.
fn stress_arguments(result: &JudgeResult, judged: &Judged, failed: &TestResult) -> String {
    let mut words = result.stress_options.clone();
    words.push(format!(
        "--test={}",
        escape::shell_word(failed.name.as_ref())
    ));
    words.push(judged.program.shell_words());
    words.join(" ")
}

fn next_steps(result: &JudgeResult, judged: &Judged, failed: &TestResult) -> String {
    if result.raw_tests.contains(&failed.name) {
        return "That input is messy. To see whether its form is the cause, leave out --raw.\n"
            .into();
    }
    let arguments = stress_arguments(result, judged, failed);
    let mut text =
        format!("For the smallest input that shows it:\n    tempter stress {arguments}\n");
    if judged.verdict == Some(Verdict::TimeLimit) {
        text += "For the case that takes it longest:\n";
        let options = result.stress_options.join(" ");
        text += &format!(
            "    tempter stress --slow {options} {}\n",
            judged.program.shell_words()
        );
    }
    text
}

fn many(result: &JudgeResult) -> String {
    let submissions = &result.submissions;
    let has_subtasks = !result.subtasks.is_empty();
    let mut headings = vec![
        "program",
        "verdict",
        "failed test",
        ">case",
        ">time",
        ">memory",
        "limits",
    ];
    if has_subtasks {
        headings.insert(2, ">score");
    }
    let mut table = Table::new(&headings);
    for judged in submissions {
        let failed = judged.first_failure();
        let mut row = vec![
            visible(judged.program.name()),
            verdict(judged.verdict),
            or_blank(failed, |test| visible(&test.name)),
            or_blank(failed.and_then(|test| test.wrong_case), |case| {
                case.to_string()
            }),
            or_blank(judged.peak_cpu(), millis),
            or_blank(judged.peak_memory(), mebibytes),
            conditions(judged),
        ];
        if has_subtasks {
            row.insert(2, score(judged));
        }
        table.add(row);
    }

    let mut text = table.text() + "\n";
    for judged in submissions {
        for remark in remarks(judged) {
            text += &format!("{}: {remark}\n", visible(judged.program.name()));
        }
    }
    text += &format!("{} of {} accepted.\n", result.accepted(), submissions.len());
    for judged in submissions {
        if let Some(failed) = judged.first_failure()
            && !result.raw_tests.contains(&failed.name)
        {
            let arguments = stress_arguments(result, judged, failed);
            return text + &format!("To see why one fails: tempter stress {arguments}\n");
        }
    }
    text
}
