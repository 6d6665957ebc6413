//! One student's page. It is handed no other student, and no seed.

use maud::{Markup, html};

use super::parts::{badge, diff, document, figure, notes, points};
use crate::class::Feedback;
use crate::commands::grade::Row;
use crate::judge::Verdict;
use crate::plumbing::escape::visible;
use crate::plumbing::wording::count;
use crate::report::stress::printable;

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
                @if let Some(feedback) = &mark.feedback { (failure(row, feedback)) (fixes(feedback)) }
                @if mark.verdict == Verdict::Accepted { p { "Every test was passed." } }
            }
        }
    };
    document(&format!("{title}: feedback"), body)
}

fn failure(row: &Row, feedback: &Feedback) -> Markup {
    html! {
        h2 { "Where it goes wrong" }
        @match feedback.cases {
            0 => p { "On a secret test, " (feedback.failure) ". That test cannot be shown." },
            1 => p { "On this maze, " (feedback.failure.trim_start_matches("case 1: ")) "." },
            cases => p { "On a file of " (count(cases, "case")) ", " (feedback.failure) "." },
        }
        @if let Some(picture) = &row.picture { (figure(picture, html! {})) }
        @if let Some([input, expected, got]) = &feedback.transcript {
            div.side-by-side {
                div { "Input" pre { (input) } }
                div { "Right output" pre { (expected) } }
                div { "Your output" pre { (got) } }
            }
        }
        @if !feedback.clues.is_empty() {
            h2 { "Clues" }
            @for clue in &feedback.clues { p { @for line in clue.lines() { (line) br; } } }
        }
    }
}

fn fixes(feedback: &Feedback) -> Markup {
    html! {
        @if !feedback.lines.is_empty() {
            h2 { "Suspect lines" }
            pre { @for (number, text) in &feedback.lines { (format!("{number:>4} | {text}\n")) } }
        }
        @if let Some(patch) = &feedback.patch {
            h2 { "A patch that makes it right" @if feedback.is_patch_too_slow { ", though still too slow" } }
            (diff(patch.lines().skip(2).map(|line| (line.chars().next().unwrap_or(' '), printable(line))), '+'))
        }
    }
}
