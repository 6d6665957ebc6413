//! The result of `check`, in testlib's words, which some judging systems parse.

use serde::Serialize;

use super::{Report, mismatch, or_blank};
use tempter_judge::{Mismatch, Verdict};
use tempter_plumbing::error::Result;
use tempter_plumbing::wording::count;

#[derive(Serialize)]
pub struct CheckResult {
    pub verdict: Verdict,
    pub wrong_case: Option<usize>,
    pub message: Option<String>,
    #[serde(skip)]
    pub cases: usize,
    #[serde(skip)]
    pub mismatch: Option<Mismatch>,
}

fn message(result: &CheckResult) -> String {
    result
        .message
        .clone()
        .unwrap_or_else(|| count(result.cases, "case"))
}

impl Report for CheckResult {
    fn text(&self) -> String {
        let opening = match self.verdict {
            Verdict::Accepted => "ok",
            Verdict::Presentation => "wrong output format",
            _ => "wrong answer",
        };
        format!(
            "{opening} {}\n{}",
            message(self),
            or_blank(self.mismatch.as_ref(), mismatch::in_full)
        )
    }
}

/// The message alone, or with `as_xml` the outcome too.
pub fn report_file(checked: &Result<CheckResult>, as_xml: bool) -> String {
    let (outcome, message) = match checked {
        Ok(result) => match result.verdict {
            Verdict::Accepted => ("accepted", message(result)),
            Verdict::Presentation => ("presentation-error", message(result)),
            _ => ("wrong-answer", message(result)),
        },
        Err(error) => ("fail", error.to_string()),
    };
    if !as_xml {
        return message + "\n";
    }
    let message = quick_xml::escape::escape(&message);
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?><result outcome = \"{outcome}\">{message}</result>\n"
    )
}
