//! The result of `stress`.

use std::fmt::Write;

use serde_json::{Value, json};

use super::console::{CAUTION, STRONG, paint};
use super::{Report, count, explain, indented, judge, number};
use crate::judge::Verdict;
use crate::maze::limits::MAX_CASES;
use crate::maze::{TERMINATOR, answer_text};
use crate::plumbing::escape;
use crate::run::Confinement;
use crate::solve;
use crate::stress::{Coverage, Explained, Finding, Sighting, Slowest, Stressed};

/// A longer input is shown by its two ends.
const CASES_SHOWN: usize = 12;
/// Of the program's output, in JSON. A program stopped for its output has written megabytes.
const BYTES_KEPT: usize = 64 * 1024;

pub struct StressReport<'a> {
    pub stressed: &'a Stressed,
    pub seed: u64,
    pub confinement: Confinement,
    /// The command that repeats the run.
    pub command: String,
}

/// Not indented, so that it can be pasted.
fn input(sighting: &Sighting) -> String {
    let test = &sighting.test;
    let body = match &test.cases[..] {
        [first, between @ .., last] if test.cases.len() > CASES_SHOWN => {
            format!(
                "{first}[{} left out here; -o FILE saves them all]\n{last}{TERMINATOR}",
                count(between.len(), "case")
            )
        }
        _ => test.input.clone(),
    };
    format!("{}\n{body}", paint(STRONG, "Input:"))
}

fn picture(sighting: &Sighting, index: usize) -> String {
    let case = &sighting.test.cases[index];
    format!(
        "\nCase {}, {}",
        index + 1,
        explain::picture(case, &solve::evidence(case))
    )
}

fn failure(explained: &Explained, coverage: &Coverage) -> String {
    let Explained {
        example,
        likely_fault,
        sanitizer,
    } = explained;
    let (sighting, verdict) = (&example.sighting, example.sighting.verdict());
    let Some(failure) = &sighting.result.failure else {
        return String::new();
    };
    let cases = sighting.test.cases.len();
    let mut text = format!(
        "{} {}, found within {} and {} {}.\n",
        judge::verdict(Some(verdict)),
        verdict.meaning(),
        count(coverage.cases, "case"),
        if example.is_minimal {
            "shrunk to"
        } else {
            "shown by"
        },
        number(cases),
    );
    if let Some(seen) = example.flaky {
        let _ = writeln!(
            text,
            "{} it failed {} of {} runs on this input. Look for an uninitialised value, a clock or a random seed.",
            paint(CAUTION, "Flaky:"),
            seen.failed,
            seen.runs
        );
    }
    text += &format!("\n{}\n", input(sighting));
    if cases <= CASES_SHOWN {
        let on_one_line =
            |bytes: &[u8]| escape::clipped(bytes.trim_ascii_end(), 60).replace("\\n", " / ");
        let got = on_one_line(&sighting.stdout);
        let _ = writeln!(
            text,
            "Expected: {}",
            on_one_line(answer_text(&sighting.test.answers).as_bytes())
        );
        let _ = writeln!(
            text,
            "Got:      {}",
            if got.is_empty() { "nothing" } else { &got }
        );
    }
    if cases > CASES_SHOWN || verdict != Verdict::WrongAnswer {
        let _ = writeln!(text, "Failure:  {}", failure.summary());
    }
    text += &picture(sighting, sighting.result.wrong_case().unwrap_or(cases) - 1);
    text += &failure
        .mismatch
        .as_ref()
        .map(judge::diff)
        .unwrap_or_default();
    text += &judge::circumstances(failure);
    if let Some(fault) = likely_fault {
        text += &format!(
            "\n{} {}\n{}",
            paint(STRONG, "Likely fault:"),
            fault.name,
            indented(fault.hint)
        );
    }
    if let Some(line) = sanitizer {
        text += &format!(
            "\n{}\n{}",
            paint(STRONG, "A sanitizer's hint:"),
            indented(line)
        );
    }
    text
}

fn slowest(slowest: &Slowest, coverage: &Coverage) -> String {
    let consequence = match slowest.copies {
        Some(1) => "It breaks the time limit by itself.".into(),
        Some(copies) => format!(
            "{} copies in one file break the time limit.",
            number(copies)
        ),
        None => {
            format!(
                "Even {} copies in one file stay within the time limit.",
                number(MAX_CASES)
            )
        }
    };
    let time = format!("{:.3} ms", slowest.time.as_secs_f64() * 1000.0);
    let sighting = &slowest.sighting;
    format!(
        "The slowest of {} takes {time}. {consequence}\n\n{}{}",
        count(coverage.cases, "case"),
        input(sighting),
        picture(sighting, 0)
    )
}

fn clean(intolerances: &[&str], coverage: &Coverage) -> String {
    let size = |size: Option<&(u32, u32)>| {
        size.map(|(rows, cols)| format!("{rows}×{cols}"))
            .unwrap_or_default()
    };
    let families: Vec<_> = coverage.families.iter().map(String::as_str).collect();
    let mut text = format!(
        "{} no failure on {} in {}.\n{}, from {} to {}. Families:\n",
        judge::verdict(Some(Verdict::Accepted)),
        count(coverage.cases, "case"),
        count(coverage.files, "file"),
        count(coverage.sizes.len(), "board size"),
        size(coverage.sizes.first()),
        size(coverage.sizes.last()),
    );
    text.extend(families.chunks(6).map(|line| indented(&line.join(" "))));
    if coverage.is_partial {
        text += "note: the time ran out before every kind of file was tried; raise --budget\n";
    }
    text.extend(intolerances.iter().map(|form| {
        format!(
            "note: it breaks on {form}, which valid input never has but some judges' data does\n"
        )
    }));
    text
}

impl Report for StressReport<'_> {
    fn text(&self) -> String {
        let coverage = &self.stressed.coverage;
        let body = match &self.stressed.finding {
            Finding::Failure(explained) => failure(explained, coverage),
            Finding::Slowest(found) => slowest(found, coverage),
            Finding::Nothing { intolerances } => clean(intolerances, coverage),
        };
        format!("{body}\nTo repeat: {}\n", self.command)
    }

    fn json(&self) -> Value {
        let Stressed { coverage, finding } = self.stressed;
        let sighting = self.stressed.sighting();
        let mut object = json!({
            "verdict": self.stressed.verdict().code(),
            "cases_run": coverage.cases,
            "input": sighting.map(|s| &s.test.input),
            "expected": sighting.map(|s| answer_text(&s.test.answers)),
            "got": sighting.map(|s| String::from_utf8_lossy(&s.stdout[..s.stdout.len().min(BYTES_KEPT)])),
            "likely_fault": null, "hint": null, "sanitizer": null, "minimal": null, "flaky": null, "slow": null,
            "breaks_on": [],
            "files_run": coverage.files,
            "families": coverage.families,
            "sizes": coverage.sizes,
            "seed": self.seed,
            "command": self.command,
            "sandbox": judge::confinement(self.confinement),
        });
        match finding {
            Finding::Failure(explained) => {
                object["likely_fault"] = json!(explained.likely_fault.map(|fault| fault.name));
                object["hint"] = json!(explained.likely_fault.map(|fault| fault.hint));
                object["sanitizer"] = json!(explained.sanitizer);
                object["minimal"] = json!(explained.example.is_minimal);
                object["flaky"] = json!(
                    explained
                        .example
                        .flaky
                        .map(|seen| json!({"failed": seen.failed, "runs": seen.runs}))
                );
            }
            Finding::Slowest(found) => {
                object["slow"] = json!({"cpu_us": found.time.as_micros(), "copies": found.copies})
            }
            Finding::Nothing { intolerances } => object["breaks_on"] = json!(intolerances),
        }
        object
    }
}

/// A program that could not be stressed, because it does not compile.
pub struct NotCompiled(pub String);

impl Report for NotCompiled {
    fn text(&self) -> String {
        format!(
            "{} compile error\n{}",
            judge::verdict(Some(Verdict::CompileError)),
            indented(&self.0)
        )
    }

    fn json(&self) -> Value {
        json!({
            "verdict": Verdict::CompileError.code(), "cases_run": 0,
            "input": null, "expected": null, "got": null, "likely_fault": null,
            "compiler_message": self.0,
        })
    }
}
