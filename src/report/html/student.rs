//! One student's page. It is handed no other student, and no seed.

use maud::html;

use super::parts::{badge, document, notes, points};
use crate::commands::grade::Row;
use crate::judge::Verdict;
use crate::messages::Lang;
use crate::plumbing::escape::visible;

/// What the subtasks of the `course` suite ask for.
const SKILLS: [(&str, &str); 6] = [
    ("rules", "The rules, on one small maze at a time"),
    ("many-cases", "Many cases in one file"),
    ("not-square", "Boards that are not square"),
    ("large", "The largest boards"),
    ("speed", "Speed, on open boards"),
    ("together", "Everything except speed"),
];

pub fn page(row: &Row, title: &str, is_course: bool) -> String {
    let skill = |name| {
        SKILLS
            .iter()
            .find(|skill| is_course && skill.0 == name)
            .map(|skill| skill.1)
    };
    let body = html! {
        main.narrow {
            p.quiet { (title) ": " (visible(&row.name)) }
            @if let Some(score) = row.score {
                h1 { (score) " of " (row.max_score) }
            } @else {
                h1 { "Not judged" }
            }
            @if let Some(judged) = row.judged_score {
                p { "Judged: " code { (visible(row.files.join(", "))) } }
                @if !row.changes.is_empty() { p { "The program earned " (judged) "." } }
            }
            @for change in &row.changes { p { (change) } }
            @if let Some(comment) = &row.comment {
                h2 { "From your teacher" }
                @for line in comment.lines() { p { (visible(line)) } }
            }
            @if let Some(reason) = &row.not_judged { p { "Reason: " (reason) "." } }
            (notes(&row.notes))
            table.grid {
                @for subtask in &row.subtasks {
                    tr {
                        th scope="row" { (skill(subtask.name.as_str()).unwrap_or(&subtask.name)) }
                        td { (badge(Some(subtask.verdict))) " " (subtask.verdict.meaning()) }
                        td.number { (points(subtask)) }
                    }
                }
            }
            @if let Some(mark) = &row.mark {
                @if let Some(message) = &mark.compiler_message { h2 { "What the compiler said" } pre { (message) } }
                @if let Some(feedback) = &mark.feedback { (super::feedback::beside_source(Some(feedback), &[], Lang::English)) }
                @if mark.verdict == Verdict::Accepted { p { "Every test was passed." } }
            }
        }
    };
    document(&format!("{title}: feedback"), Lang::English, body)
}
