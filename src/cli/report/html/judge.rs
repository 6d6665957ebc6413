//! `judge --html`: the verdicts of many programs.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::failure;
use super::parts::{badge, class, document, points, skipped, table};
use crate::report::judge::{JudgeResult, conditions, score};
use crate::report::{mebibytes, millis};
use tempter_judge::{Judged, TestResult, Verdict};
use tempter_plumbing::escape::visible;
use tempter_plumbing::messages::Lang;
use tempter_plumbing::wording::count;

pub fn page(result: &JudgeResult) -> String {
    let submissions = &result.submissions;
    // Those that were not judged sort last.
    let mut tally = BTreeMap::new();
    for judged in submissions {
        *tally
            .entry((judged.verdict.is_none(), judged.verdict))
            .or_insert(0) += 1;
    }
    let (folder, names) = short_names(submissions);
    let body = html! {
        header {
            p.quiet { (result.title) }
            h1 { (result.accepted()) " of " (submissions.len()) " accepted" }
            ul.tally {
                @for ((_, verdict), number) in tally {
                    li { (badge(verdict)) " " (number) " " (verdict.map_or("not judged", Verdict::meaning)) }
                }
            }
            p.quiet {
                (count(result.test_names.len(), "test")) ". "
                @if !folder.is_empty() { "Programs from " code { (folder) } ". " }
                "Sandbox: " (result.sandbox.summary) "."
            }
        }
        main {
            (grid(result, &names))
            (failure::sections(submissions, &names))
            (skipped(&result.skipped))
        }
    };
    document(&format!("{}: verdicts", result.title), Lang::English, body)
}

/// The folder that all programs share, and their names within it.
fn short_names(submissions: &[Judged]) -> (String, Vec<String>) {
    let names: Vec<_> = submissions
        .iter()
        .map(|judged| visible(judged.program.name()))
        .collect();
    let mut folder = String::new();
    if let [first, _, ..] = &names[..] {
        for (slash, _) in first.match_indices('/') {
            if names.iter().all(|name| name.starts_with(&first[..=slash])) {
                folder = first[..=slash].into();
            }
        }
    }
    let within = names
        .iter()
        .map(|name| name[folder.len()..].into())
        .collect();
    (folder, within)
}

fn grid(result: &JudgeResult, names: &[String]) -> Markup {
    let mut headings = vec!["Program", "Verdict", "First failure"];
    if !result.subtasks.is_empty() {
        headings.push("Score");
        headings.extend(result.subtasks.iter().map(|subtask| subtask.name.as_str()));
    }
    headings.extend(["Time / limit", "Memory", "Tests"]);
    let rows = result.submissions.iter().enumerate();
    html! {
        p.quiet { "Each test has a square: ✓ passed, ✗ failed, · not run. Time is the CPU time of the slowest test." }
        (table(&headings, rows.map(|(index, judged)| row(index, judged, &names[index], result))))
    }
}

fn row(index: usize, judged: &Judged, name: &str, result: &JudgeResult) -> Markup {
    html! {
        tr id={"row-" (index)} {
            th.name scope="row" {
                @if failure::has_section(judged) { a href={"#program-" (index)} { (name) } } @else { (name) }
            }
            td { (badge(judged.verdict)) }
            td { @if let Some(test) = judged.first_failure() { (visible(&test.name)) } }
            @if !result.subtasks.is_empty() {
                td.number { b { (score(judged)) } }
                @for index in 0..result.subtasks.len() {
                    td.number { @if let Some(subtask) = judged.subtasks.get(index) { (points(subtask)) } }
                }
            }
            @if let (Some(cpu), Some(limit)) = (judged.peak_cpu(), judged.time_limit) {
                @let percent = (100.0 * cpu.div_duration_f64(limit)).min(100.0);
                td.number title=(conditions(judged)) {
                    (cpu.as_millis()) span.quiet { " / " (millis(limit)) }
                    div.bar { div style=(format!("width:{percent:.0}%")) {} }
                }
                td.number { (mebibytes(judged.peak_memory().unwrap_or_default())) }
            } @else {
                td {} td {}
            }
            td { div.cells { @for name in &result.test_names { (cell(judged.tests.iter().find(|test| test.name == *name))) } } }
        }
    }
}

fn cell(result: Option<&TestResult>) -> Markup {
    let Some(TestResult {
        name, verdict, cpu, ..
    }) = result
    else {
        return html! { span.cell.quiet { "·" } };
    };
    let title = format!("{}: {}, {}", visible(name), verdict.meaning(), millis(*cpu));
    let mark = if *verdict == Verdict::Accepted {
        "✓"
    } else {
        "✗"
    };
    html! { span.cell.(class(Some(*verdict))) title=(title) { (mark) } }
}
