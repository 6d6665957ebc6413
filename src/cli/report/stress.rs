//! The result of `stress`.

use std::collections::BTreeSet;

use serde::Serialize;

use super::console::{BAD, CAUTION, GOOD, STRONG, paint};
use super::finding::{Exhibit, Finding, Slowness};
use super::mismatch::{self, verdict};
use super::{Report, indented, or_blank};
use tempter_debug::feedback::Feedback;
use tempter_judge::{Enforced, Verdict};
use tempter_maze::Size;
use tempter_plumbing::escape;
use tempter_plumbing::messages::{Lang, Message};
use tempter_plumbing::wording::{count, number};
use tempter_problem::dataset::Test;

/// A longer input is shown by its two ends.
const CASES_SHOWN: usize = 12;

#[derive(Serialize)]
pub struct StressResult {
    pub verdict: Verdict,
    pub cases_run: usize,
    #[serde(flatten)]
    pub finding: Finding,
    pub files_run: usize,
    pub families: BTreeSet<String>,
    pub sizes: BTreeSet<Size>,
    pub seed: Option<u64>,
    /// The command that repeats the run.
    pub command: Option<String>,
    pub sandbox: Enforced,
    pub compiler_message: Option<String>,
    /// The edit after which it compiles. The rest is then about the program with that edit.
    #[serde(skip)]
    pub typo: Option<Message>,
    /// Always `true`, since no budget cuts the first pass short.
    pub finished: bool,
    /// The program's name and its sources, safe to print, and what a page says of them.
    #[serde(skip)]
    pub program: String,
    #[serde(skip)]
    pub sources: Vec<(String, String)>,
    #[serde(skip)]
    pub feedback: Option<Feedback>,
    #[serde(skip)]
    pub lang: Lang,
}

impl Report for StressResult {
    fn text(&self) -> String {
        found(self) + &explained(self)
    }
}

/// The first half of the text, which is ready before the failure has been explained.
pub fn found(result: &StressResult) -> String {
    let refusal = or_blank(result.compiler_message.as_ref(), |message| {
        format!(
            "{} compile error\n{}",
            verdict(Some(result.verdict)),
            indented(message)
        )
    });
    let typo = or_blank(result.typo.as_ref(), |edit| {
        format!(
            "\n{}\n{}\n",
            Message::new("stress-past-typo").text(result.lang),
            indented(&edit.text(result.lang))
        )
    });
    let rest = match (&result.finding.exhibit, &result.finding.slow) {
        (Some(exhibit), Some(slowness)) => slowest(result, exhibit, slowness),
        (Some(exhibit), None) => counter_example(result, exhibit),
        (None, _) if result.compiler_message.is_some() => String::new(),
        (None, _) => clean(result),
    };
    refusal + &typo + &rest
}

/// The second half.
pub fn explained(result: &StressResult) -> String {
    let repeat = or_blank(result.command.as_ref(), |command| {
        format!("\nTo repeat: {command}\n")
    });
    let (finding, lang) = (&result.finding, result.lang);
    if !finding.breaks_on.is_empty() {
        return fixes(finding, lang) + &repeat;
    }
    clues(finding, lang) + &walk(finding, lang) + &fixes(finding, lang) + &repeat
}

/// Not indented, so that it can be pasted.
fn input(test: &Test, lang: Lang) -> String {
    let heading = heading("page-input", lang);
    if let [first, between @ .., last] = &test.cases[..]
        && test.cases.len() > CASES_SHOWN
    {
        let gap = format!(
            "[{} left out here; -o FILE saves them all]",
            count(between.len(), "case")
        );
        let io = &test.io;
        let (opening, closing) = (io.opening(test.cases.len() as u64), io.closing());
        let [first, last] = [*first, *last].map(|case| io.cases_text(&[case]));
        return format!("{heading}\n{opening}{first}{gap}\n{last}{closing}");
    }
    format!("{heading}\n{}", test.input)
}

fn picture(exhibit: &Exhibit, lang: Lang) -> String {
    let drawn = mismatch::picture(&exhibit.picture, lang);
    format!(
        "\n{}",
        Message::new("stress-case")
            .with("case", exhibit.case_number.to_string())
            .with("picture", drawn)
            .text(lang)
    )
}

fn on_one_line(output: &[u8]) -> String {
    let text = escape::clipped(output.trim_ascii_end(), 60).replace("\\n", " / ");
    if text.is_empty() {
        "nothing".into()
    } else {
        text
    }
}

fn counter_example(result: &StressResult, exhibit: &Exhibit) -> String {
    let run = &exhibit.run;
    let cases = run.test.cases.len();
    let lang = result.lang;
    let headline = Message::new("stress-found")
        .with("meaning", run.verdict().message())
        .with("cases", result.cases_run)
        .with("kept", cases);
    let headline = headline.with("minimal", u32::from(result.finding.minimal == Some(true)));
    let mut text = format!(
        "{} {}\n\n{}\n",
        verdict(Some(run.verdict())),
        headline.text(lang),
        input(&run.test, lang)
    );
    if cases <= CASES_SHOWN {
        let outputs = Message::new("stress-outputs")
            .with("expected", on_one_line(run.test.answer_text().as_bytes()));
        text += &(outputs.with("got", on_one_line(&run.stdout)).text(lang) + "\n");
    }
    if let Some(message) = &run.result.message
        && (cases > CASES_SHOWN || run.verdict() != Verdict::WrongAnswer)
    {
        text += &(Message::new("stress-failure")
            .with("failure", message.as_str())
            .text(lang)
            + "\n");
    }
    text += &picture(exhibit, result.lang);
    text += &or_blank(run.result.mismatch.as_deref(), mismatch::diff);
    text + &mismatch::circumstances(&run.result)
}

fn heading(key: &str, lang: Lang) -> String {
    paint(
        STRONG,
        Message::new("heading")
            .with("text", Message::new(key))
            .text(lang),
    )
}

fn clues(finding: &Finding, lang: Lang) -> String {
    let mut text = String::new();
    if let (Some(name), Some(cause)) = (finding.likely_fault, &finding.cause) {
        text += &format!(
            "\n{} {name}\n{}",
            heading("heading-fault", lang),
            indented(&cause.text(lang))
        );
    }
    let shown = finding.clues_worth_showing();
    if !shown.is_empty() {
        text += &format!("\n{}\n", heading("heading-clues", lang));
    }
    for clue in shown {
        let doubted = Message::new("possibly-unrelated").with("text", clue.with_line.as_str());
        text += &indented(&if clue.related {
            clue.with_line.clone()
        } else {
            doubted.text(lang)
        });
    }
    text
}

/// With the failure past its slips, if that is what the walk is on.
fn walk(finding: &Finding, lang: Lang) -> String {
    let mut text = String::new();
    let mut exhibit = finding.exhibit.as_ref();
    if let Some(past) = &finding.past_slips {
        exhibit = past.exhibit.as_ref();
        text += &or_blank(exhibit, |exhibit| {
            let account = indented(&exhibit.run.account().text(lang));
            format!(
                "\n{}\n{account}\n{}{}",
                heading("heading-past-slips", lang),
                input(&exhibit.run.test, lang),
                picture(exhibit, lang)
            )
        });
    }
    if let (Some(worded), Some(Exhibit { picture, .. })) = (&finding.walk, exhibit) {
        let drawing = super::walk::draw(&picture.case, &worded.walk, picture.io.letters());
        text += &format!(
            "\n{}\n{}{}",
            heading("heading-walk", lang),
            indented(&drawing),
            indented(&worded.message)
        );
    }
    text
}

fn fixes(finding: &Finding, lang: Lang) -> String {
    let mut text = String::new();
    if !finding.suspect_lines.is_empty() && finding.patch.is_none() {
        text += &format!("\n{}\n", heading("heading-lines", lang));
        for line in &finding.suspect_lines {
            text += &format!("{:>7} | {}\n", line.number, line.text);
        }
    }
    if let [first, steps @ ..] = &finding.fixes[..]
        && finding.no_patch != Some(tempter_debug::patch::NoPatch::NotAsked)
    {
        text += &format!(
            "\n{} {}\n",
            heading("heading-patch", lang),
            first.text(lang)
        );
        text += &steps
            .iter()
            .map(|step| indented(&step.text(lang)))
            .collect::<String>();
    }
    text += &or_blank(finding.patch.as_deref(), diff);
    text + &or_blank(finding.patch_command.as_ref(), |command| {
        format!("{} {command}\n", heading("heading-apply", lang))
    })
}

/// A line of source, with its tabs kept.
pub fn printable(line: &str) -> String {
    line.split('\t')
        .map(escape::visible)
        .collect::<Vec<_>>()
        .join("\t")
}

fn diff(patch: &str) -> String {
    let mut text = String::new();
    for (index, line) in patch.lines().enumerate() {
        let shown = printable(line);
        text += &match line.as_bytes().first() {
            Some(b'+') if index > 1 => paint(GOOD, shown),
            Some(b'-') if index > 1 => paint(BAD, shown),
            _ => shown,
        };
        text += "\n";
    }
    text
}

fn slowest(result: &StressResult, exhibit: &Exhibit, slowness: &Slowness) -> String {
    let consequence = match slowness.copies {
        Some(1) => "It breaks the time limit by itself.".into(),
        Some(copies) => format!(
            "{} copies in one file break the time limit.",
            number(copies)
        ),
        None => format!(
            "Even {} copies in one file stay within the time limit.",
            number(slowness.max_cases)
        ),
    };
    format!(
        "The slowest of {} takes {:.3} ms. {consequence}\n\n{}{}",
        count(result.cases_run, "case"),
        slowness.cpu.as_secs_f64() * 1000.0,
        input(&exhibit.run.test, result.lang),
        picture(exhibit, result.lang)
    )
}

fn clean(result: &StressResult) -> String {
    let mut text = String::new();
    if !result.finding.breaks_on.is_empty() {
        text += &format!(
            "{}\n",
            paint(CAUTION, Message::new("stress-fragile").text(result.lang))
        );
        text += &result
            .finding
            .clues
            .iter()
            .map(|clue| indented(&clue.with_line))
            .collect::<String>();
        text += "\n";
    }
    text += &format!(
        "{} no failure on {} in {}.\n{}, from {} to {}. Families:\n",
        verdict(Some(Verdict::Accepted)),
        count(result.cases_run, "case"),
        count(result.files_run, "file"),
        count(result.sizes.len(), "board size"),
        or_blank(result.sizes.first(), Size::to_string),
        or_blank(result.sizes.last(), Size::to_string),
    );
    let families: Vec<&str> = result.families.iter().map(String::as_str).collect();
    for line in families.chunks(6) {
        text += &indented(&line.join(" "));
    }
    text
}
