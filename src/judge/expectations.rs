//! Checks solutions against the verdicts that their folders promise, and weighs the time limit.

use std::path::Path;
use std::time::Duration;

use super::{Judged, Options, Verdict};
use crate::plumbing::error::{Result, refused};
use crate::plumbing::escape;
use crate::run::{Runner, Submission};

/// How far past the limit a too-slow solution is left to run, to see how slow it is.
const STRETCH: u32 = 5;
/// The suggested limit leaves the slowest accepted solution this factor in hand.
const HEADROOM: u32 = 3;

const FOLDERS: [(&str, &[Verdict]); 8] = [
    ("accepted", &[Verdict::Accepted]),
    (
        "wrong_answer",
        &[Verdict::WrongAnswer, Verdict::Presentation],
    ),
    ("time_limit_exceeded", &[Verdict::TimeLimit]),
    (
        "run_time_error",
        &[
            Verdict::RuntimeError,
            Verdict::MemoryLimit,
            Verdict::OutputLimit,
        ],
    ),
    ("presentation_error", &[Verdict::Presentation]),
    ("memory_limit_exceeded", &[Verdict::MemoryLimit]),
    ("output_limit_exceeded", &[Verdict::OutputLimit]),
    ("compile_error", &[Verdict::CompileError]),
];

pub struct Expectation {
    pub folder: &'static str,
    pub is_met: bool,
    pub judged: Judged,
}

/// A program's slowest test, divided by its language's time factor.
pub struct Timing {
    pub program: String,
    pub time: Duration,
    /// Whether it was stopped there.
    pub is_lower_bound: bool,
}

pub struct Trial {
    pub expectations: Vec<Expectation>,
    pub slowest_accepted: Option<Timing>,
    pub fastest_too_slow: Option<Timing>,
    pub notes: Vec<String>,
}

/// `judge` judges a list of submissions on the dataset.
pub fn trial(
    runner: &Runner,
    solutions: &Path,
    judge: impl Fn(&[Submission], Options) -> Vec<Judged>,
) -> Result<Trial> {
    let (found, mut notes) = Submission::find(solutions, &runner.settings.languages)?;
    let (mut submissions, mut promises) = (Vec::new(), Vec::new());
    for submission in found {
        let name = submission.name();
        match name
            .rsplit('/')
            .find_map(|part| FOLDERS.into_iter().find(|(folder, _)| *folder == part))
        {
            Some(promise) => {
                promises.push(promise);
                submissions.push(submission);
            }
            None => notes.push(format!(
                "skipped {}: not in a verdict folder",
                escape::visible(name)
            )),
        }
    }
    if submissions.is_empty() {
        let folders = FOLDERS.map(|(folder, _)| folder).join(", ");
        return Err(refused!(
            "no program in {} is in a verdict folder ({folders})",
            escape::path(solutions)
        ));
    }
    let expect = |(judged, (folder, allowed)): (Judged, (_, &[Verdict]))| Expectation {
        folder,
        is_met: judged
            .verdict()
            .is_some_and(|verdict| allowed.contains(&verdict)),
        judged,
    };
    let expectations: Vec<_> = judge(&submissions, Options::default())
        .into_iter()
        .zip(promises)
        .map(expect)
        .collect();

    let within = |folder| {
        expectations
            .iter()
            .filter(move |e| e.folder == folder)
            .map(|e| &e.judged)
    };
    let too_slow: Vec<_> = within("time_limit_exceeded")
        .map(|judged| judged.submission.clone())
        .collect();
    let stretched = judge(
        &too_slow,
        Options {
            stretch: STRETCH,
            ..Options::default()
        },
    );
    let timing = |judged: &Judged| {
        let factor = judged
            .limits?
            .cpu
            .div_duration_f64(runner.settings.limits.cpu);
        let is_lower_bound = judged.verdict() == Some(Verdict::TimeLimit);
        Some(Timing {
            program: judged.submission.name(),
            time: judged.peak()?.cpu.div_f64(factor),
            is_lower_bound,
        })
    };
    let slowest_accepted = within("accepted")
        .filter_map(timing)
        .max_by_key(|timing| timing.time);
    let fastest_too_slow = stretched
        .iter()
        .filter_map(timing)
        .min_by_key(|timing| timing.time);
    Ok(Trial {
        expectations,
        slowest_accepted,
        fastest_too_slow,
        notes,
    })
}

impl Trial {
    /// A round limit well above every accepted solution and at most half of any too-slow one, if
    /// there is one. Whole seconds are preferred, as some systems take nothing else.
    pub fn suggested_limit(&self) -> Option<Duration> {
        let least = self
            .slowest_accepted
            .as_ref()
            .filter(|timing| !timing.is_lower_bound)?
            .time
            * HEADROOM;
        let most = self
            .fastest_too_slow
            .as_ref()
            .map_or(Duration::MAX, |timing| timing.time / 2);
        let rounded =
            |unit| Duration::from_millis((least.as_millis() as u64).max(1).next_multiple_of(unit));
        [1000, 100]
            .map(rounded)
            .into_iter()
            .find(|&limit| limit <= most)
    }
}
