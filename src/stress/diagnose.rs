//! Names the mistake behind a counter-example, where the evidence allows.

use rayon::prelude::*;

use super::{CounterExample, Sighting, Subject};
use crate::dataset::{FilePlan, Plan, Test, make_file};
use crate::faults::{Fault, Suspects};
use crate::generators::Key;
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
    original: &Sighting,
) -> Result<Option<&'static Fault>> {
    let answers = |sighting: &Sighting| {
        matches!(sighting.verdict(), Verdict::Accepted | Verdict::WrongAnswer)
            .then(|| replies(&sighting.stdout))
            .flatten()
    };
    let Some(given) = answers(&example.sighting).filter(|_| example.flaky.is_none()) else {
        return Ok(None);
    };
    let mut suspects = Suspects::explaining(&example.sighting.test, &given);
    let confront = |suspects: &mut Suspects, sighting: &Sighting| match answers(sighting) {
        Some(given) => suspects.confront(&sighting.test, &given),
        None => *suspects = Suspects::default(),
    };
    confront(&mut suspects, original);

    let probes = Plan::parse(include_str!("probes.toml"), "probes", "".as_ref())?.files;
    let run = |probe: &FilePlan| subject.run(Test::unnamed(make_file(probe, Key::new(0))?.cases));
    let (required, further) = probes.split_at(REQUIRED);
    if !suspects.is_empty() {
        let sightings: Result<Vec<_>> = required.par_iter().map(run).collect();
        sightings?
            .iter()
            .for_each(|sighting| confront(&mut suspects, sighting));
    }
    for probe in further {
        if !suspects.is_empty() && suspects.culprit().is_none() {
            confront(&mut suspects, &run(probe)?);
        }
    }
    Ok(suspects.culprit())
}

/// Only a hint: sanitizers also flag programs that are right.
pub fn sanitizer_finding(subject: Subject, example: &Sighting) -> Option<String> {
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
