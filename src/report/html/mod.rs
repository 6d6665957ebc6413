//! Pages that need no network and no script. `maud` escapes every value.

mod failure;
mod judge;
pub mod student;
mod svg;
pub mod teacher;

pub use judge::page;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::judge::Verdict;
use crate::run::Skipped;

fn document(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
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

fn skipped(files: &[Skipped]) -> Markup {
    html! {
        @if !files.is_empty() {
            h2 { "Skipped" }
            ul { @for file in files { li { code { (file.path) } ": " (file.reason) } } }
        }
    }
}

fn class(verdict: Option<Verdict>) -> &'static str {
    match verdict {
        Some(Verdict::Accepted) => "good",
        Some(Verdict::WrongAnswer | Verdict::Presentation) => "wrong",
        Some(Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit) => "over",
        Some(Verdict::RuntimeError | Verdict::CompileError) | None => "broken",
    }
}

fn badge(verdict: Option<Verdict>) -> Markup {
    html! { b.badge.(class(verdict)) { (verdict.map_or("error", Verdict::code)) } }
}
