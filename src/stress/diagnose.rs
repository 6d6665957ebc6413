//! Names the mistake behind a counter-example, where the evidence allows.

use rayon::prelude::*;

use super::batches::own_files;
use super::confirm::CounterExample;
use super::{Run, Subject};

use crate::faults::{Fault, Suspects};
use crate::generators::{FilePlan, Key, STRESS_PROBES, make_file};
use crate::judge::{Verdict, replies};
use crate::plumbing::error::Result;
use crate::plumbing::escape;

/// How many of the probes are always run.
const REQUIRED: usize = 3;

/// The one fault whose model answers as the program does on the counter-example, on the batch
/// that it came from, and on the probes.
pub fn likely_fault(
    subject: Subject,
    example: &CounterExample,
    original: &Run,
) -> Result<Option<&'static Fault>> {
    if example.flaky.is_some() {
        return Ok(None);
    }
    let Some(given) = answers_given(&example.run) else {
        return Ok(None);
    };
    let mut suspects = Suspects::explaining(&example.run.test, &given);
    confront(&mut suspects, original);
    if suspects.is_empty() {
        return Ok(None);
    }

    let probes = own_files(STRESS_PROBES, subject.edition)?;
    let run = |probe: &FilePlan| subject.run(&make_file(probe, Key::new(0))?.cases);
    let (required, further) = probes.split_at(REQUIRED);
    let runs: Result<Vec<Run>> = required.par_iter().map(run).collect();
    for run in runs? {
        confront(&mut suspects, &run);
    }
    for probe in further {
        if suspects.is_empty() || suspects.culprit().is_some() {
            break;
        }
        confront(&mut suspects, &run(probe)?);
    }
    Ok(suspects.culprit())
}

/// `None` if the program did anything but print answers.
fn answers_given(run: &Run) -> Option<Vec<bool>> {
    match run.verdict() {
        Verdict::Accepted | Verdict::WrongAnswer => replies(&run.stdout),
        _ => None,
    }
}

fn confront(suspects: &mut Suspects, run: &Run) {
    match answers_given(run) {
        Some(given) => suspects.confront(&run.test, &given),
        None => *suspects = Suspects::default(),
    }
}

/// Only a hint: sanitizers also flag programs that are right.
pub fn sanitizer_finding(subject: Subject, example: &Run) -> Option<String> {
    let program = subject.runner.prepare_sanitized(subject.submission)?;
    let mut limits = program.limits();
    if example.verdict() == Verdict::TimeLimit {
        // It would use all of its time again, and a finding comes early if at all.
        limits.cpu /= 4;
    }
    let stderr = subject
        .runner
        .run(&program, example.test.input.as_bytes(), limits)
        .ok()?
        .stderr;
    let stderr = String::from_utf8_lossy(&stderr);
    let line = stderr
        .lines()
        .find(|line| line.contains(": runtime error: ") || line.starts_with("SUMMARY: "))?;
    // The private copy's folder means nothing to the user.
    let words =
        line.trim_start_matches("SUMMARY: ")
            .split(' ')
            .map(|word| match word.rsplit_once('/') {
                Some((_, file)) if word.starts_with('/') => file,
                _ => word,
            });
    Some(escape::clipped(
        words.collect::<Vec<_>>().join(" ").as_bytes(),
        200,
    ))
}
