//! What went wrong with each submission.

use maud::{Markup, html};

use super::{badge, svg};
use crate::judge::{Failure, Judged, Mismatch, Standing, TestResult, Verdict};
use crate::plumbing::escape::visible;
use crate::report::judge::conditions;
use crate::report::{count, explain};
use crate::solve;

pub fn has_section(judged: &Judged) -> bool {
    judged.verdict() != Some(Verdict::Accepted) || !judged.notes.is_empty()
}

pub fn sections(submissions: &[Judged], names: &[String]) -> Markup {
    html! {
        @if submissions.iter().any(has_section) { h2 { "Details" } }
        div.cards {
            @for (index, judged) in submissions.iter().enumerate().filter(|(_, judged)| has_section(judged)) {
                section id={"program-" (index)} {
                    h3 { (badge(judged.verdict())) " " (names[index]) }
                    p.quiet { (conditions(judged)) " " a href={"#row-" (index)} { "↑ table" } }
                    @for note in &judged.notes { p { "Note: " (note) "." } }
                    @match &judged.standing {
                        Standing::CompileError(message) | Standing::Error(message) => pre { (message) },
                        Standing::Ran => (failures(&judged.tests)),
                    }
                }
            }
        }
    }
}

/// The first in full view, and any others folded away.
fn failures(tests: &[TestResult]) -> Markup {
    let failed: Vec<_> = tests
        .iter()
        .filter_map(|test| Some((test, test.failure.as_deref()?)))
        .collect();
    html! {
        @if let [(test, first), others @ ..] = &failed[..] {
            (failure(test, first))
            @if !others.is_empty() {
                details {
                    summary { (count(others.len(), "more failed test")) }
                    @for (test, other) in others { hr; (failure(test, other)) }
                }
            }
        }
    }
}

fn failure(test: &TestResult, failure: &Failure) -> Markup {
    html! {
        p { "On " b { (visible(&test.name)) } ", " (failure.summary()) "." }
        @if let Some(hint) = failure.hint { p { b { "Hint: " } (hint) "." } }
        @if let Some(found) = &failure.mismatch { (mismatch(found)) }
        @if !failure.stderr.is_empty() { p.quiet { "Standard error" } pre { (failure.stderr) } }
    }
}

fn mismatch(mismatch: &Mismatch) -> Markup {
    html! {
        @if let Some(wrong) = &mismatch.wrong_case {
            @let evidence = solve::evidence(&wrong.case);
            figure {
                (svg::maze(wrong.case.maze(), evidence.path()))
                figcaption {
                    p { (explain::caption(&wrong.case, &evidence)) "." }
                    details { summary { "Input" } pre { (crate::maze::input_text(&[wrong.case])) } }
                }
            }
        }
        @if !mismatch.diff.is_empty() {
            p.quiet { "By line: − expected, + got" }
            pre {
                @for line in &mismatch.diff {
                    span.good[line.sign == '-'].wrong[line.sign == '+'] {
                        (format!("{:>4} {} {}", line.number, line.sign, line.text))
                    }
                    "\n"
                }
            }
        }
    }
}
