//! From a failing batch to a small counter-example that has been seen to fail again.

use std::time::Duration;

use bytesize::ByteSize;
use rayon::prelude::*;
use serde::Serialize;

use super::open_board::{FEW_CELLS, wrong_parity_file};
use super::shrink::Shrinker;
use super::simplify::simplest;
use super::{Run, Subject};
use tempter_judge::Verdict;
use tempter_maze::Case;
use tempter_maze::solve::cost::is_fair;
use tempter_plumbing::error::Result;

/// Every step forward with a program that prints for ever waits for the limit, so it gets this one.
const SHORT_OUTPUT_LIMIT: ByteSize = ByteSize::kib(64);
/// Of CPU time.
const SHRINK_TIME: Duration = Duration::from_secs(30);
/// Runs that tell a steady failure from a flaky one. After [`RERUN_TIME`] of CPU time, [`MIN_RERUNS`] are enough.
const RERUNS: u32 = 10;
const MIN_RERUNS: u32 = 4;
const RERUN_TIME: Duration = Duration::from_millis(300);

pub struct CounterExample {
    pub run: Run,
    /// Whether no case, row or column can be removed.
    pub is_minimal: bool,
    pub flaky: Option<Repetition>,
}

/// How often a failure showed on one input.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Repetition {
    pub failed: u32,
    pub runs: u32,
}

struct Shrunk {
    cases: Vec<Case>,
    is_minimal: bool,
}

#[derive(Default)]
struct Reruns {
    seen: Repetition,
    /// The first that failed like the original, or else in any way.
    failure: Option<Run>,
    /// Whether each failed like the original.
    are_alike: bool,
}

impl Reruns {
    fn flakiness(&self) -> Option<Repetition> {
        (self.seen.failed < self.seen.runs).then_some(self.seen)
    }
}

pub fn counter_example(subject: Subject, original: &Run) -> Result<CounterExample> {
    let is_like = |run: &Run| run.fails_like(original);
    // Running into a limit is expensive, so such a failure is run again only once.
    let shrunk = match original.verdict() {
        Verdict::TimeLimit => Some((shrink_timeout(subject, original)?, 1)),
        Verdict::OutputLimit => Some((shrink(subject, original, is_like)?, 1)),
        _ => match rerun(subject, original, &original.test.cases, 2)? {
            reruns if reruns.are_alike => Some((shrink(subject, original, is_like)?, RERUNS)),
            // Shrinking a failure that comes and goes would only follow the noise.
            reruns if reruns.flakiness().is_some() => None,
            _ => Some((
                shrink(subject, original, |run| run.result.has_failed())?,
                RERUNS,
            )),
        },
    };
    if let Some((shrunk, times)) = shrunk {
        let reruns = rerun(subject, original, &shrunk.cases, times)?;
        let flaky = reruns.flakiness();
        if let Some(run) = reruns.failure {
            let is_minimal = shrunk.is_minimal && flaky.is_none();
            return Ok(CounterExample {
                run,
                is_minimal,
                flaky,
            });
        }
    }

    let mut reruns = rerun(subject, original, &original.test.cases, 2 * RERUNS - 1)?;
    reruns.seen.failed += 1;
    reruns.seen.runs += 1;
    Ok(CounterExample {
        run: original.clone(),
        is_minimal: false,
        flaky: reruns.flakiness(),
    })
}

fn rerun(subject: Subject, original: &Run, cases: &[Case], times: u32) -> Result<Reruns> {
    let mut spent = Duration::ZERO;
    let mut reruns = Reruns {
        are_alike: true,
        ..Reruns::default()
    };
    while reruns.seen.runs < times
        && (reruns.seen.runs < MIN_RERUNS || spent < RERUN_TIME || !reruns.are_alike)
    {
        let together = 0..(times - reruns.seen.runs).min(2);
        for run in together
            .into_par_iter()
            .map(|_| subject.run(cases))
            .collect::<Result<Vec<_>>>()?
        {
            spent += run.result.cpu;
            reruns.seen.runs += 1;
            reruns.seen.failed += u32::from(run.result.has_failed());
            reruns.are_alike &= run.fails_like(original);
            if run.result.has_failed()
                && reruns
                    .failure
                    .as_ref()
                    .is_none_or(|it| !it.fails_like(original))
            {
                reruns.failure = Some(run);
            }
        }
    }
    Ok(reruns)
}

fn shrink(
    subject: Subject,
    original: &Run,
    counts: impl Fn(&Run) -> bool + Sync,
) -> Result<Shrunk> {
    let cases = &original.test.cases;
    let mut limits = subject.program.limits();
    if original.verdict() == Verdict::OutputLimit {
        limits.output = limits.output.min(SHORT_OUTPUT_LIMIT);
    }
    let fails = |cases: &[Case]| {
        let run = subject.run_test(subject.edition.test(cases.into()), limits)?;
        Ok((counts(&run), run.result.cpu))
    };
    let mut shrinker = Shrinker::new(cases.clone(), subject.edition.bounds, SHRINK_TIME, fails);
    // A program that flushes each answer has crashed on the case after its last one.
    let unanswered = Some(original.answers().len() + 1).filter(|&number| number <= cases.len());
    if let Some(number) = original.result.wrong_case.or(unanswered) {
        let fails_alone = shrinker.offer(vec![cases[number - 1]])?;
        if !fails_alone {
            shrinker.offer(cases[..number].into())?;
        }
    }
    shrinker.finish()?;
    Ok(Shrunk {
        is_minimal: !shrinker.ran_out,
        cases: shrinker.cases,
    })
}

/// Only a program that never ends gets a smaller file. For one that is only slow, the smallest that fails would depend
/// on the machine.
fn shrink_timeout(subject: Subject, original: &Run) -> Result<Shrunk> {
    let bounds = subject.edition.bounds;
    let limit = subject.time_limit();
    let idle = subject.run(&[simplest(&bounds)])?;
    if idle.fails_like(original) {
        return Ok(Shrunk {
            cases: idle.test.cases,
            is_minimal: true,
        });
    }
    if let Some(cases) = wrong_parity_file(&bounds)
        && is_slow_only_on_wrong_parity(subject, original)?
        && subject.run_for(&cases, limit / 4)?.fails_like(original)
    {
        return Ok(Shrunk {
            cases,
            is_minimal: false,
        });
    }

    // Far shorter, since every step forward waits for it.
    let short = (limit / 40 + 3 * idle.result.cpu).min(limit);
    // A timeout on an unfair file would prove nothing, unless the user's own data is like that.
    let was_fair = is_fair(&original.test.cases);
    let may_use = |cases: &[Case]| !was_fair || is_fair(cases);
    let fails = |cases: &[Case]| {
        let run = may_use(cases)
            .then(|| subject.run_for(cases, short))
            .transpose()?;
        Ok(run.map_or((false, Duration::ZERO), |run| {
            (run.fails_like(original), run.result.cpu)
        }))
    };
    let mut shrinker = Shrinker::new(original.test.cases.clone(), bounds, SHRINK_TIME, fails);
    shrinker.drop_cases()?;
    if subject
        .run_for(&shrinker.cases, (8 * short).min(limit))?
        .fails_like(original)
    {
        // Most likely it never ends; a run under the real limit will tell.
        shrinker.finish()?;
        if subject.run(&shrinker.cases)?.fails_like(original) {
            return Ok(Shrunk {
                is_minimal: !shrinker.ran_out,
                cases: shrinker.cases,
            });
        }
    }
    Ok(Shrunk {
        cases: original.test.cases.clone(),
        is_minimal: false,
    })
}

/// Whether it passes the file without those cases of the wrong parity that have room for a long search.
fn is_slow_only_on_wrong_parity(subject: Subject, original: &Run) -> Result<bool> {
    let mut rest = original.test.cases.clone();
    rest.retain(|case| case.has_right_parity() || case.maze.open_count() <= FEW_CELLS);
    if rest.len() == original.test.cases.len() {
        return Ok(false);
    }
    Ok(rest.is_empty() || !subject.run(&rest)?.result.has_failed())
}
