//! The parts from which every page is made.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::svg;
use tempter_judge::run::Skipped;
use tempter_judge::{Picture, SubtaskResult, Verdict};
use tempter_plumbing::messages::{Lang, Message};

pub fn document(title: &str, lang: Lang, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(lang.code()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

/// What stands between backticks is shown as code.
pub fn prose(message: &Message, lang: Lang) -> Markup {
    with_code(&message.text(lang))
}

pub fn with_code(text: &str) -> Markup {
    html! {
        @for (index, piece) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (piece) } } @else { (piece) }
        }
    }
}

pub fn say(key: &str, lang: Lang) -> Markup {
    prose(&Message::new(key), lang)
}

pub fn skipped(files: &[Skipped]) -> Markup {
    html! {
        @if !files.is_empty() {
            h2 { "Skipped" }
            ul { @for file in files { li { code { (file.path) } ": " (file.reason) } } }
        }
    }
}

pub fn class(verdict: Option<Verdict>) -> &'static str {
    match verdict {
        Some(Verdict::Accepted) => "good",
        Some(Verdict::WrongAnswer | Verdict::Presentation) => "wrong",
        Some(Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit) => "over",
        Some(Verdict::RuntimeError | Verdict::CompileError) | None => "broken",
    }
}

pub fn badge(verdict: Option<Verdict>) -> Markup {
    html! { b.badge.(class(verdict)) { (verdict.map_or("error", Verdict::code)) } }
}

/// The first column names the row. A heading that begins with `>` is for a column of numbers.
pub fn table(headings: &[&str], rows: impl Iterator<Item = Markup>) -> Markup {
    html! {
        div.frame {
            table.grid {
                thead {
                    tr {
                        @for (index, heading) in headings.iter().enumerate() {
                            th.name[index == 0].number[heading.starts_with('>')] scope="col" { (heading.trim_start_matches('>')) }
                        }
                    }
                }
                tbody { @for row in rows { (row) } }
            }
        }
    }
}

/// As in `30 / 70`.
pub fn points(subtask: &SubtaskResult) -> Markup {
    html! { b { (subtask.score) } span.quiet { " / " (subtask.points) } }
}

pub fn notes(notes: &[String]) -> Markup {
    html! { @for note in notes { p { "Note: " (note) "." } } }
}

/// `more` goes below the caption.
pub fn figure(picture: &Picture, more: Markup) -> Markup {
    html! {
        figure {
            (svg::maze(&picture.case, &tempter_debug::diagnose::right_path(&picture.case).unwrap_or_default(), None, picture.io.letters()))
            figcaption { p { (picture.caption().text(Lang::English)) "." } (more) }
        }
    }
}

/// Each line comes with its sign, `+`, `-` or a space. `right` is the sign of the lines that are right.
pub fn diff(lines: impl Iterator<Item = (char, String)>, right: char) -> Markup {
    html! {
        pre {
            @for (sign, text) in lines {
                span.good[sign == right].wrong[sign != right && "+-".contains(sign)] { (text) } "\n"
            }
        }
    }
}
