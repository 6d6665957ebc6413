//! One student's page. It shows no other student, and no seed.

use maud::{Markup, html};

use super::feedback::beside_source;
use super::parts::{badge, document, points, prose, say, with_code};
use crate::report::student::why_not_judged;
use tempter_grade::{Mark, Row, View};
use tempter_judge::Verdict;
use tempter_plumbing::encoding;
use tempter_plumbing::escape::visible;
use tempter_plumbing::messages::{Lang, Message};

pub fn page(row: &Row, view: &View) -> String {
    let (lang, title) = (view.options.lang(), &view.students_title);
    let sources = row.attempt.iter().flat_map(|attempt| attempt.sources());
    let sources: Vec<(String, String)> = sources
        .map(|(name, bytes)| (visible(name), encoding::source_text(bytes)))
        .collect();
    let body = html! {
        main {
            div.summary {
                p.quiet { (title) ": " (visible(&row.name)) }
                @match row.score {
                    Some(score) => h1 { (prose(&Message::new("page-score").with("score", score).with("most", row.max_score), lang)) },
                    None => h1 { (say("page-not-judged", lang)) },
                }
                (steps(row, lang))
                @if let Some(comment) = &row.comment {
                    h2 { (say("page-comment", lang)) }
                    @for line in comment.lines() { p { (visible(line)) } }
                }
                @if let Some(mark) = &row.mark { (marked(mark, &view.skills, lang)) }
                (notes(row, lang))
            }
            (beside_source(row.mark.as_ref().and_then(|mark| mark.feedback.as_ref()), &view.skills, &sources, lang))
        }
    };
    document(
        &Message::new("page-title")
            .with("title", title.as_str())
            .text(lang),
        lang,
        body,
    )
}

/// From what was judged to the final mark.
fn steps(row: &Row, lang: Lang) -> Markup {
    let if_forgiven = match &row.mark {
        Some(mark) if mark.lacks_return => Message::new("page-unoptimised"),
        _ => Message::new("page-forgiven"),
    };
    html! {
        @if let Some(judged) = row.judged_score {
            p { (say("page-judged", lang)) " " code { (visible(row.files.join(", "))) } }
            @if row.score.is_none() { p { (say("page-undecided", lang)) } }
            @if !row.changes.is_empty() { p { (prose(&Message::new("page-earned").with("score", judged), lang)) } }
            @if let Some(forgiven) = row.forgiven_score.filter(|&it| it > judged && row.changes.is_empty()) {
                p { (prose(&if_forgiven.with("score", forgiven), lang)) }
            }
        } @else if let Some(reason) = why_not_judged(row, lang) {
            p { (with_code(&reason)) }
        }
        @for change in &row.changes { p { (change) } }
    }
}

fn marked(mark: &Mark, skills: &[String], lang: Lang) -> Markup {
    let causes = mark.feedback.as_ref().map_or(&[][..], |it| &it.causes);
    html! {
        table.grid {
            @for (index, (subtask, skill)) in mark.subtasks.iter().zip(skills).enumerate() {
                tr {
                    th scope="row" { (with_code(skill)) }
                    td {
                        (badge(Some(subtask.verdict))) " " (prose(&subtask.verdict.message(), lang))
                        @if let Some(cause) = causes.iter().position(|it| it.subtasks.contains(&index)) {
                            " " a href={"#cause-" (cause)} { (say("page-why", lang)) }
                        }
                    }
                    td.number { (points(subtask)) }
                }
            }
        }
        @if let Some(message) = &mark.compiler_message { h2 { (say("page-compiler", lang)) } pre { (message) } }
        @if mark.verdict == Verdict::Accepted { p { (say("page-all-passed", lang)) } }
    }
}

/// A compiler's flags mean something only to the teacher. So do these English notes, in a class with another language.
fn notes(row: &Row, lang: Lang) -> Markup {
    let notes: Vec<&String> = row
        .notes
        .iter()
        .filter(|note| lang == Lang::English && !note.contains(" -"))
        .collect();
    html! {
        @if !notes.is_empty() {
            details { summary { (say("page-notes", lang)) } @for note in notes { p { (with_code(note)) "." } } }
        }
    }
}
