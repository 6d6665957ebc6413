//! A wrong program beside the maze and the walk that show why: the heart of a student's page, and all of
//! the page that `stress` writes.

use maud::{Markup, html};

use super::parts::{diff, document, prose, say};
use super::svg;
use crate::report::stress::{StressResult, printable};
use crate::report::student::{cause_cost, cause_heading};
use tempter_debug::diagnose::{Walk, right_path};
use tempter_debug::feedback::{Cause, Exhibit, Feedback};
use tempter_judge::Picture;
use tempter_plumbing::messages::{Lang, Message};

/// A longer source is cut off.
const MAX_LINES: usize = 1000;

pub fn stress_page(result: &StressResult, lang: Lang) -> String {
    let title = &result.program;
    let body = html! {
        h1 { (title) }
        @if let Some(message) = &result.compiler_message { h2 { (say("page-compiler", lang)) } pre { (message) } }
        @else if result.feedback.is_none() { p { (prose(&Message::new("page-no-failure").with("cases", result.cases_run), lang)) } }
        (beside_source(result.feedback.as_ref(), &[], &result.sources, lang))
    };
    document(title, lang, body)
}

/// `skills` name the subtasks. Each source has its name and its text.
pub fn beside_source(
    feedback: Option<&Feedback>,
    skills: &[String],
    sources: &[(String, String)],
    lang: Lang,
) -> Markup {
    let marked = feedback.map_or(&[][..], |feedback| &feedback.fix.lines);
    html! {
        div.beside {
            @if let Some(feedback) = feedback {
                div {
                    @for (index, it) in feedback.causes.iter().enumerate() {
                        h2 id={"cause-" (index)} { (prose(&cause_heading(index, feedback), lang)) }
                        @if let Some(cost) = cause_cost(it, skills) { p.quiet { (prose(&cost, lang)) } }
                        (cause(it, lang))
                    }
                    (fixes(feedback, lang))
                }
            }
            @if !sources.is_empty() {
                div {
                    h2 { (say("page-source", lang)) }
                    @for (name, text) in sources {
                        @if sources.len() > 1 { h3 { (name) } }
                        pre.source {
                            @for (number, line) in (1..).zip(text.lines().take(MAX_LINES)) {
                                span.wrong[marked.contains(&number)] data-line=(number) { (printable(line)) "\n" }
                            }
                        }
                        @if text.lines().count() > MAX_LINES { p.quiet { (prose(&Message::new("page-source-cut").with("lines", MAX_LINES), lang)) } }
                    }
                }
            }
        }
    }
}

fn cause(cause: &Cause, lang: Lang) -> Markup {
    html! {
        @if let Some(shown) = &cause.exhibit { (exhibit(shown, lang)) }
        @if let Some(shown) = &cause.past_slips {
            h3 { (say("heading-past-slips", lang)) }
            (exhibit(shown, lang))
        }
        @if cause.exhibit.is_some() && !cause.clues.is_empty() { h3 { (say("heading-clues", lang)) } }
        @for clue in &cause.clues { p.lines { (prose(clue, lang)) } }
    }
}

fn exhibit(exhibit: &Exhibit, lang: Lang) -> Markup {
    let picture = |picture: Picture, walk: Option<&Walk>| {
        let path = right_path(&picture.case).unwrap_or_default();
        html! {
            figure {
                (svg::maze(&picture.case, walk.map_or(&path, |walk| &walk.cells), walk.map(|walk| walk.step), picture.io.letters()))
                figcaption {
                    p { (prose(&picture.caption(), lang)) }
                    @if let Some(walk) = walk { p { b { (prose(&walk.message, lang)) } } }
                }
            }
        }
    };
    html! {
        p { (prose(&exhibit.failure, lang)) }
        @if let Some(error) = &exhibit.error { pre { (error) } }
        @if let Some(found) = exhibit.picture() { (picture(found, exhibit.walk.as_ref())) }
        @if let Some([input, expected, got]) = &exhibit.transcript {
            div.side-by-side {
                div { (say("page-input", lang)) pre { (input) } }
                div { (say("page-expected", lang)) pre { (expected) } }
                div { (say("page-got", lang)) pre { (got) } }
            }
        }
    }
}

fn fixes(feedback: &Feedback, lang: Lang) -> Markup {
    html! {
        @if !feedback.fix.account.is_empty() { h2 { (say("heading-patch", lang)) } }
        @for fix in &feedback.fix.account { p { (prose(fix, lang)) } }
        @if let Some(patch) = &feedback.fix.patch {
            (diff(patch.lines().skip(2).map(|line| (line.chars().next().unwrap_or(' '), printable(line))), '+'))
        }
    }
}
