//! The result of `stress`.

use super::console::{CAUTION, STRONG, paint};
use super::mismatch::{self, verdict};
use super::{Report, indented, or_blank};
use crate::commands::stress::{Exhibit, Slowness, StressResult};
use crate::dataset::Test;
use crate::judge::Verdict;
use crate::maze::{Size, TERMINATOR, answer_text};
use crate::plumbing::escape;
use crate::plumbing::wording::{count, number};

/// A longer input is shown by its two ends.
const CASES_SHOWN: usize = 12;

impl Report for StressResult {
    fn text(&self) -> String {
        if let Some(message) = &self.compiler_message {
            return format!(
                "{} compile error\n{}",
                verdict(Some(self.verdict)),
                indented(message)
            );
        }
        let mut text = match (&self.finding.exhibit, &self.finding.slow) {
            (Some(exhibit), Some(slowness)) => slowest(self, exhibit, slowness),
            (Some(exhibit), None) => counter_example(self, exhibit) + &diagnosis(self),
            (None, _) => clean(self),
        };
        if let Some(command) = &self.command {
            text += &format!("\nTo repeat: {command}\n");
        }
        text
    }
}

/// Not indented, so that it can be pasted.
fn input(test: &Test) -> String {
    let heading = paint(STRONG, "Input:");
    if let [first, between @ .., last] = &test.cases[..]
        && test.cases.len() > CASES_SHOWN
    {
        let gap = format!(
            "[{} left out here; -o FILE saves them all]",
            count(between.len(), "case")
        );
        return format!("{heading}\n{first}{gap}\n{last}{TERMINATOR}");
    }
    format!("{heading}\n{}", test.input)
}

fn picture(exhibit: &Exhibit) -> String {
    format!(
        "\nCase {}, {}",
        exhibit.case_number,
        mismatch::picture(&exhibit.picture)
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
    let how = if result.finding.minimal == Some(true) {
        "shrunk to"
    } else {
        "shown by"
    };
    let mut text = format!(
        "{} {}, found within {} and {how} {}.\n",
        verdict(Some(result.verdict)),
        result.verdict.meaning(),
        count(result.cases_run, "case"),
        number(cases),
    );
    if let Some(seen) = result.finding.flaky {
        text += &format!(
            "{} it failed {} of {} runs on this input. Look for an uninitialised value, a clock or \
             a random seed.\n",
            paint(CAUTION, "Flaky:"),
            seen.failed,
            seen.runs
        );
    }

    text += &format!("\n{}\n", input(&run.test));
    if cases <= CASES_SHOWN {
        let expected = answer_text(&run.test.answers);
        text += &format!("Expected: {}\n", on_one_line(expected.as_bytes()));
        text += &format!("Got:      {}\n", on_one_line(&run.stdout));
    }
    if let Some(message) = &run.result.message
        && (cases > CASES_SHOWN || result.verdict != Verdict::WrongAnswer)
    {
        text += &format!("Failure:  {message}\n");
    }
    text += &picture(exhibit);
    text += &or_blank(run.result.mismatch.as_deref(), mismatch::diff);
    text + &mismatch::circumstances(&run.result)
}

fn diagnosis(result: &StressResult) -> String {
    let finding = &result.finding;
    let mut text = String::new();
    if let (Some(name), Some(hint)) = (finding.likely_fault, finding.hint) {
        text += &format!(
            "\n{} {name}\n{}",
            paint(STRONG, "Likely fault:"),
            indented(hint)
        );
    }
    if let Some(line) = &finding.sanitizer {
        text += &format!(
            "\n{}\n{}",
            paint(STRONG, "A sanitizer's hint:"),
            indented(line)
        );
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
        input(&exhibit.run.test),
        picture(exhibit)
    )
}

fn clean(result: &StressResult) -> String {
    let headline = if result.finished {
        format!("{} no failure", verdict(Some(result.verdict)))
    } else {
        format!(
            "{} the time ran out, with no failure so far",
            paint(CAUTION, "Unfinished:")
        )
    };
    let mut text = format!(
        "{headline} on {} in {}.\n{}, from {} to {}. Families:\n",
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
    if !result.finished {
        text +=
            "Some kinds of file were never tried, the tests of speed among them. Raise --budget.\n";
    }
    for form in &result.finding.breaks_on {
        text += &format!(
            "note: it breaks on {form}, which valid input never has but some judges' data does\n"
        );
    }
    text
}
