//! The results of `judge` and `check`.

use std::fmt::Write;

use serde_json::{Value, json};

use super::console::{BAD, CAUTION, GOOD, STRONG, paint, table};
use super::{Report, count, explain, indented, mebibytes, millis};
use crate::judge::{Failure, Judged, Mismatch, Standing, TestResult, Verdict};
use crate::plumbing::escape;
use crate::run::{Confinement, Limits};
use crate::solve;

pub struct Judgement<'a> {
    pub submissions: &'a [Judged],
    pub confinement: Confinement,
    /// The name of every test.
    pub tests: Vec<&'a str>,
    /// The options that `stress` needs to run a program in the same way.
    pub run_options: String,
}

pub fn verdict(verdict: Option<Verdict>) -> String {
    match verdict {
        Some(Verdict::Accepted) => paint(GOOD, Verdict::Accepted),
        Some(verdict) => paint(BAD, verdict),
        None => paint(CAUTION, "error"),
    }
}

pub fn limits(limits: Limits) -> String {
    format!(
        "{} s, {}",
        limits.cpu.as_millis() as f64 / 1000.0,
        mebibytes(limits.memory).replace(".0 ", " ")
    )
}

/// The language and the limits that it gets.
pub fn conditions(judged: &Judged) -> String {
    let parts = [judged.language.clone(), judged.limits.map(limits)];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The maze that was answered wrongly, and the diff where there is one.
pub fn mismatch(mismatch: &Mismatch) -> String {
    let mut text = String::new();
    if let Some(wrong) = &mismatch.wrong_case {
        text += &format!(
            "\n{}",
            indented(&explain::picture(
                &wrong.case,
                &solve::evidence(&wrong.case)
            ))
        );
    }
    text + &diff(mismatch)
}

pub fn diff(mismatch: &Mismatch) -> String {
    let mut text = String::new();
    if !mismatch.diff.is_empty() {
        text += "\n    line  (- expected, + got)\n";
    }
    for line in &mismatch.diff {
        let change = format!("{} {}", line.sign, line.text);
        let change = if line.sign == ' ' {
            change
        } else {
            paint(if line.sign == '-' { GOOD } else { BAD }, change)
        };
        let _ = writeln!(text, "    {:>4}  {change}", line.number);
    }
    text
}

/// What the program said on standard error, and what the sandbox may have done to it.
pub fn circumstances(failure: &Failure) -> String {
    let mut text = String::new();
    if !failure.stderr.is_empty() {
        text += &format!("\nIts standard error:\n{}", indented(&failure.stderr));
    }
    text + &failure
        .hint
        .map(|hint| format!("\n{} {hint}\n", paint(CAUTION, "hint:")))
        .unwrap_or_default()
}

pub fn confinement(confinement: Confinement) -> Value {
    json!({"limits": true, "files": confinement.files, "syscalls": confinement.syscalls, "summary": confinement.to_string()})
}

/// The hint, the notes and any error, a line each.
pub fn remarks(judged: &Judged) -> Vec<String> {
    let hint = judged
        .first_failure()
        .and_then(|test| test.failure.as_ref()?.hint);
    let trouble = match &judged.standing {
        Standing::Error(message) => Some(message.as_str()),
        Standing::CompileError(message) => message
            .lines()
            .find(|line| line.to_lowercase().contains("error"))
            .or(message.lines().next()),
        Standing::Ran => None,
    };
    trouble
        .into_iter()
        .chain(hint)
        .map(str::to_owned)
        .chain(judged.notes.iter().cloned())
        .collect()
}

impl Judgement<'_> {
    pub fn accepted(&self) -> usize {
        self.submissions
            .iter()
            .filter(|judged| judged.verdict() == Some(Verdict::Accepted))
            .count()
    }

    /// An error is left to standard error.
    fn one(&self, judged: &Judged) -> String {
        let mut text = paint(STRONG, escape::visible(judged.submission.name()));
        if !judged.tests.is_empty() {
            let row = |test: &TestResult| {
                vec![
                    escape::visible(&test.name),
                    verdict(Some(test.verdict)),
                    millis(test.usage.cpu),
                    mebibytes(test.usage.memory),
                ]
            };
            text += &format!(" ({})\n", conditions(judged));
            text += &table(
                &["test", "verdict", ">time", ">memory"],
                judged.tests.iter().map(row),
            );
        }
        text.extend(judged.notes.iter().map(|note| format!("note: {note}\n")));
        text += &format!("\n{} ", verdict(judged.verdict()));
        let failed = judged
            .first_failure()
            .and_then(|test| Some((test, test.failure.as_deref()?)));
        text + &match (&judged.standing, failed) {
            (Standing::Error(_), _) => return String::new(),
            (Standing::CompileError(message), _) => format!("compile error\n{}", indented(message)),
            (Standing::Ran, None) => format!("accepted on {}\n", count(judged.tests.len(), "test")),
            (Standing::Ran, Some((test, failure))) => format!(
                "{} on {}, {}\n{}{}\n{}",
                test.verdict.meaning(),
                escape::visible(&test.name),
                failure.summary(),
                failure.mismatch.as_ref().map(mismatch).unwrap_or_default(),
                circumstances(failure),
                self.next_steps(judged)
            ),
        }
    }

    fn next_steps(&self, judged: &Judged) -> String {
        let words = format!("{}{}", self.run_options, judged.submission.shell_words());
        let mut text =
            format!("For the smallest input that shows it:\n    tempter stress {words}\n");
        if judged.verdict() == Some(Verdict::TimeLimit) {
            text += &format!(
                "For the case that takes it longest:\n    tempter stress --slow {words}\n"
            );
        }
        text
    }

    fn many(&self) -> String {
        let row = |judged: &Judged| {
            let (failed, peak) = (judged.first_failure(), judged.peak());
            let details = [
                failed.map(|test| escape::visible(&test.name)),
                failed
                    .and_then(TestResult::wrong_case)
                    .map(|case| case.to_string()),
                peak.map(|peak| millis(peak.cpu)),
                peak.map(|peak| mebibytes(peak.memory)),
                Some(conditions(judged)),
            ];
            let name = escape::visible(judged.submission.name());
            [name, verdict(judged.verdict())]
                .into_iter()
                .chain(details.map(Option::unwrap_or_default))
                .collect()
        };
        let headings = [
            "program",
            "verdict",
            "failed test",
            ">case",
            ">time",
            ">memory",
            "limits",
        ];
        let mut text = table(&headings, self.submissions.iter().map(row)) + "\n";
        for judged in self.submissions {
            let name = escape::visible(judged.submission.name());
            text.extend(
                remarks(judged)
                    .iter()
                    .map(|remark| format!("{name}: {remark}\n")),
            );
        }
        let _ = writeln!(
            text,
            "{} of {} accepted.",
            self.accepted(),
            self.submissions.len()
        );
        if let Some(judged) = self
            .submissions
            .iter()
            .find(|judged| judged.first_failure().is_some())
        {
            let words = judged.submission.shell_words();
            let _ = writeln!(
                text,
                "To see why one fails: tempter stress {}{words}",
                self.run_options
            );
        }
        text
    }
}

impl Report for Judgement<'_> {
    fn text(&self) -> String {
        if let [judged] = self.submissions {
            self.one(judged)
        } else {
            self.many()
        }
    }

    fn json(&self) -> Value {
        json!({"sandbox": confinement(self.confinement), "submissions": self.submissions.iter().map(submission).collect::<Value>()})
    }
}

fn submission(judged: &Judged) -> Value {
    let test = |test: &TestResult| {
        json!({
            "name": test.name,
            "verdict": test.verdict.code(),
            "cpu_ms": test.usage.cpu.as_millis(),
            "wall_ms": test.usage.wall.as_millis(),
            "memory_kib": test.usage.memory.as_u64() >> 10,
            "wrong_case": test.wrong_case(),
            "message": test.failure.as_ref().map(|failure| failure.summary()),
            "hint": test.failure.as_ref().and_then(|failure| failure.hint),
        })
    };
    let (compiler_message, error) = match &judged.standing {
        Standing::Ran => (None, None),
        Standing::CompileError(message) => (Some(message), None),
        Standing::Error(message) => (None, Some(message)),
    };
    json!({
        "program": judged.submission.name(),
        "verdict": judged.verdict().map(Verdict::code),
        "language": judged.language,
        "time_limit_ms": judged.limits.map(|limits| limits.cpu.as_millis()),
        "memory_limit_kib": judged.limits.map(|limits| limits.memory.as_u64() >> 10),
        "notes": judged.notes,
        "compiler_message": compiler_message,
        "error": error,
        "tests": judged.tests.iter().map(test).collect::<Value>(),
    })
}

/// The result of `check`.
pub struct Checked {
    pub cases: usize,
    pub mismatch: Option<Mismatch>,
}

impl Checked {
    pub fn verdict(&self) -> Verdict {
        Verdict::of_output(self.mismatch.as_ref())
    }
}

impl Report for Checked {
    /// Begins with testlib's words, which some judging systems parse.
    fn text(&self) -> String {
        let Some(found) = &self.mismatch else {
            return format!("ok {}\n", count(self.cases, "case"));
        };
        let opening = if found.is_presentation {
            "wrong output format"
        } else {
            "wrong answer"
        };
        format!("{opening} {}\n{}", found.summary(), mismatch(found))
    }

    fn json(&self) -> Value {
        json!({
            "verdict": self.verdict().code(),
            "wrong_case": self.mismatch.as_ref().and_then(|found| Some(found.wrong_case.as_ref()?.number)),
            "message": self.mismatch.as_ref().map(Mismatch::summary),
        })
    }
}
