//! What went wrong with each submission.

use maud::{Markup, html};

use super::parts::{badge, diff, figure, notes};
use crate::report::judge::conditions;
use tempter_judge::{Judged, Mismatch, Status, TestResult};
use tempter_plumbing::escape::visible;
use tempter_plumbing::wording::count;

pub fn has_section(judged: &Judged) -> bool {
    !judged.is_accepted() || !judged.notes.is_empty()
}

pub fn sections(submissions: &[Judged], names: &[String]) -> Markup {
    html! {
        @if submissions.iter().any(has_section) { h2 { "Details" } }
        div.cards {
            @for (index, judged) in submissions.iter().enumerate().filter(|(_, judged)| has_section(judged)) {
                section id={"program-" (index)} {
                    h3 { (badge(judged.verdict)) " " (names[index]) }
                    p.quiet { (conditions(judged)) " " a href={"#row-" (index)} { "↑ table" } }
                    (notes(&judged.notes))
                    @match &judged.status {
                        Status::CompileError(message) | Status::Error(message) => pre { (message) },
                        Status::Ran => (failures(&judged.tests)),
                    }
                }
            }
        }
    }
}

/// The first in full view, and any others folded away.
fn failures(tests: &[TestResult]) -> Markup {
    let failed: Vec<_> = tests.iter().filter(|test| test.has_failed()).collect();
    html! {
        @if let [first, others @ ..] = &failed[..] {
            (failure(first))
            @if !others.is_empty() {
                details {
                    summary { (count(others.len(), "more failed test")) }
                    @for other in others { hr; (failure(other)) }
                }
            }
        }
    }
}

fn failure(test: &TestResult) -> Markup {
    html! {
        p { "On " b { (visible(&test.name)) } ", " (test.message.as_deref().unwrap_or_default()) "." }
        @if let Some(hint) = test.hint { p { b { "Hint: " } (hint) "." } }
        @if let Some(found) = &test.mismatch { (mismatch(found)) }
        @if !test.stderr.is_empty() { p.quiet { "Standard error" } pre { (test.stderr) } }
    }
}

fn mismatch(mismatch: &Mismatch) -> Markup {
    let lines = mismatch.diff.iter().map(|line| {
        let text = format!("{:>4} {} {}", line.number, line.sign, line.text);
        (line.sign, text)
    });
    html! {
        @if let Some(wrong) = &mismatch.wrong_case {
            @let input = wrong.picture.io.input_text(&[wrong.picture.case]);
            (figure(&wrong.picture, html! { details { summary { "Input" } pre { (input) } } }))
        }
        @if !mismatch.diff.is_empty() { p.quiet { "By line: − expected, + got" } (diff(lines, '-')) }
    }
}
