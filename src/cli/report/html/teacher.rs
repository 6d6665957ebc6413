//! The teacher's page: the whole class at a glance.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::parts::{badge, class, document, skipped, table};
use crate::report::grade::{HOW_TO_SETTLE, from_to, joined};
use crate::report::upload;
use tempter_grade::{ADJUSTMENTS_FILE, Change, GradeResult, Row};
use tempter_judge::Verdict;
use tempter_plumbing::escape::visible;
use tempter_plumbing::messages::Lang;
use tempter_plumbing::wording::{self, count};

const BANDS: u32 = 10;
const HEADINGS: [&str; 8] = [
    "Student",
    "Id",
    ">Score",
    ">Forgiven",
    "Verdict",
    "Mistake or reason",
    "Subtasks",
    "Judged",
];

pub fn page(result: &GradeResult) -> String {
    let rows = &result.students;
    let mut scores: Vec<u32> = rows.iter().filter_map(|row| row.score).collect();
    scores.sort_unstable();
    let body = html! {
        header {
            p.quiet { (result.view.title) }
            h1 {
                (scores.len()) " of " (count(rows.len(), "student")) " marked"
                @if let Some(median) = median(&scores) { ", with a median of " (median) " out of " (result.view.max_score) }
            }
            p.quiet {
                "Tests: " (visible(&result.suite)) @if let Some(seed) = result.seed { ", seed " (seed) } ". "
                "Limits: " (wording::duration(result.time_limit)) " and " (wording::size(result.memory_limit))
                ", before each language's allowance. Sandbox: " (result.sandbox.summary) ". tempter " (result.version) ". "
                "Keep this page from students."
            }
            @let options = result.view.options.shell_words();
            p.quiet { "Options: " @if options.is_empty() { "the defaults." } @else { code { (options.join(" ")) } } }
            @for line in &result.evidence { p.quiet { "Note: " (line) "." } }
        }
        main {
            (changes(result))
            (upload(result))
            div.cards.overview {
                section { h3 { "Spread of marks" } (spread(&scores, result.view.max_score)) }
                section { h3 { "By mistake" } (mistakes(rows)) }
                section { h3 { "To look at by hand" } (to_look_at(rows)) }
                section { h3 { "The same text" } (alike(rows)) }
            }
            (table(&HEADINGS, rows.iter().map(table_row)))
            (skipped(&result.skipped))
        }
    };
    document(
        &format!("{}: marks", result.view.title),
        Lang::English,
        body,
    )
}

/// Of sorted scores.
fn median(scores: &[u32]) -> Option<f64> {
    let (upper, lower) = (
        scores.get(scores.len() / 2)?,
        scores[(scores.len() - 1) / 2],
    );
    Some(f64::from(lower).midpoint(f64::from(*upper)))
}

/// Those of this run, and folded away those of all earlier ones.
fn changes(result: &GradeResult) -> Markup {
    let list = |changes: &[Change]| {
        html! {
            @for change in changes { p { (visible(&change.name)) ": " b { (from_to(change)) } ", " (change.reason) "." } }
        }
    };
    html! {
        @if !result.changed.is_empty() {
            section { h3 { b.badge.over { (result.changed.len()) } " Changed since the last run" } (list(&result.changed)) }
        }
        @if !result.view.history.is_empty() {
            details {
                summary { "Marks that earlier runs changed" }
                @for moves in result.view.history.iter().rev() { h3 { (moves.date) } (list(&moves.changes)) }
            }
        }
    }
}

fn upload(result: &GradeResult) -> Markup {
    let steps = upload::steps(result, "".as_ref());
    html! {
        @if !result.left_out.is_empty() {
            section {
                h3 { b.badge.wrong { (result.left_out.len()) } " Left out of the upload" }
                p { (HOW_TO_SETTLE) " " code { (ADJUSTMENTS_FILE) } ". Then run the command again." }
                @for row in &result.students {
                    @if let Some(doubt) = &row.left_out { p { (link(row)) ": " (doubt.reason) "." } @if let Some(line) = &doubt.adjustment { pre { (line) } } }
                }
            }
        }
        @if !steps.is_empty() {
            h3 { "To upload to " (result.view.site.title()) }
            ol { @for step in steps { li { (step) } } }
        }
    }
}

/// Of a file in the output folder.
fn address(path: &str) -> String {
    let escaped = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"/._-".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    };
    path.bytes().map(escaped).collect()
}

fn link(row: &Row) -> Markup {
    html! { a href=(address(&row.feedback)) { (visible(&row.name)) } }
}

fn links(rows: &[&Row]) -> Markup {
    html! { @for (index, row) in rows.iter().enumerate() { @if index > 0 { ", " } (link(row)) } }
}

/// The last column is for full marks alone.
fn spread(scores: &[u32], max_score: u32) -> Markup {
    let mut counts = [0; BANDS as usize + 1];
    for &score in scores {
        counts[(u64::from(score) * u64::from(BANDS) / u64::from(max_score.max(1))) as usize] += 1;
    }
    let most = counts.into_iter().max().unwrap_or(0).max(1);
    html! {
        div.spread {
            @for (band, students) in (0..).zip(counts) {
                div {
                    @if students > 0 { (students) }
                    div.column style=(format!("height:{}px", 100 * students / most)) {}
                    span.quiet { (band * 100 / BANDS) }
                }
            }
        }
        p.quiet { "Students, from each percentage of the full mark up to the next." }
    }
}

fn mistakes(rows: &[Row]) -> Markup {
    let mut groups: BTreeMap<&str, Vec<&Row>> = BTreeMap::new();
    for row in rows {
        if let Some(verdict) = row.verdict.filter(|verdict| *verdict != Verdict::Accepted) {
            groups
                .entry(row.mistake.as_deref().unwrap_or(verdict.meaning()))
                .or_default()
                .push(row);
        }
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(_, rows)| std::cmp::Reverse(rows.len()));
    html! {
        @if groups.is_empty() { p.quiet { "Nobody." } }
        @for (mistake, rows) in groups {
            p { b title=[tempter_faults::named(mistake).map(|fault| fault.hint)] { (mistake) " (" (rows.len()) "): " } (links(&rows)) }
        }
    }
}

fn to_look_at(rows: &[Row]) -> Markup {
    let mut groups: BTreeMap<String, Vec<&Row>> = BTreeMap::new();
    for row in rows {
        for reason in &row.needs_a_look {
            groups.entry(reason.to_string()).or_default().push(row);
        }
    }
    html! {
        @if groups.is_empty() { p.quiet { "Nobody." } }
        @for (reason, rows) in groups { p { (links(&rows)) ": " (reason) "." } }
    }
}

fn alike(rows: &[Row]) -> Markup {
    let mut groups: BTreeMap<usize, Vec<&Row>> = BTreeMap::new();
    for row in rows {
        if let Some(first) = row.copies {
            groups.entry(first).or_default().push(row);
        }
    }
    html! {
        p.quiet {
            "This is no plagiarism check. It finds only programs that are the same, token for token, apart from names, "
            "comments and layout. One added or moved statement hides a copy. Outside C, C++, Java and Python, so does "
            "one changed name. A handout or a textbook can cause a match. For a real check, give the folder "
            code { "sources" } " to JPlag or Dolos."
        }
        @if groups.is_empty() { p.quiet { "No two programs." } }
        @for rows in groups.values() { p { (links(rows)) } }
    }
}

fn table_row(row: &Row) -> Markup {
    html! {
        tr {
            th.name scope="row" { (link(row)) @if row.late { " " b.badge.over { "late" } } @if row.left_out.is_some() { " " b.badge.wrong { "left out" } } }
            td title=(joined(&row.evidence)) { span.id { (visible(&row.id)) } @if let Some(group) = &row.group { " " span.quiet { (visible(group)) } } }
            td.number title=(row.changes.join(" ")) {
                @if let Some(judged) = row.judged_score.filter(|_| row.score != row.judged_score) { span.quiet { (judged) " → " } }
                @if let Some(score) = row.score { b { (score) } }
            }
            td.number { @if let Some(forgiven) = row.forgiven_score.filter(|_| row.forgiven_score > row.judged_score) { (forgiven) } }
            td { @if row.verdict.is_some() { (badge(row.verdict)) } }
            td { (row.not_judged.as_deref().or(row.mistake.as_deref()).unwrap_or_default()) }
            td {
                div.cells {
                    @for subtask in &row.subtasks {
                        span.badge.(class(Some(subtask.verdict))) title=(format!("{} of {}", subtask.score, subtask.points)) {
                            (subtask.name) @if subtask.verdict != Verdict::Accepted { " " (subtask.verdict.code()) }
                        }
                    }
                }
            }
            td title=(row.notes.join("; ")) {
                @if let (Some(folder), Some(attempt)) = (&row.sources, &row.attempt) {
                    @let sources = attempt.sources();
                    @for name in sources.keys() {
                        a href=(address(&format!("{folder}/{name}"))) {
                            @if sources.len() == 1 { (visible(row.files.join(", "))) } @else { (visible(name)) }
                        }
                        " "
                    }
                } @else { (visible(row.files.join(", "))) }
                @if let Some(command) = &row.replay_within {
                    details {
                        summary { "Replay" }
                        p.quiet { "In the folder of this report:" }
                        code { (command) }
                        @for loss in row.mark.iter().flat_map(|mark| &mark.losses) { p.quiet { "Failed: " (loss.test) } }
                    }
                }
                @if !row.other_files.is_empty() {
                    details { summary { (count(row.other_files.len(), "other file")) } (visible(row.other_files.join(", "))) }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_median_of_an_even_number_lies_between_the_middle_two() {
        for (scores, expected) in [
            (&[][..], None),
            (&[7], Some(7.0)),
            (&[0, 60, 75, 85], Some(67.5)),
            (&[0, 60, 75], Some(60.0)),
        ] {
            assert_eq!(super::median(scores), expected);
        }
    }
}
