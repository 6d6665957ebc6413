//! From a failing batch to a small counter-example that has been seen to fail again.

use std::time::{Duration, Instant};

use bytesize::ByteSize;
use rayon::prelude::*;
use serde::Serialize;

use super::shrink::Shrinker;
use super::simplify::simplest;
use super::{Run, Subject};
use tempter_judge::Verdict;
use tempter_maze::Case;
use tempter_maze::solve::cost::is_fair;
use tempter_plumbing::error::Result;

/// Every step forward with a program that prints for ever waits for the limit, so it gets this one.
const SHORT_OUTPUT_LIMIT: ByteSize = ByteSize::kib(64);
const SHRINK_TIME: Duration = Duration::from_secs(20);
/// Runs that tell a steady failure from a flaky one. After [`RERUN_TIME`], [`MIN_RERUNS`] are enough.
const RERUNS: u32 = 10;
const MIN_RERUNS: u32 = 4;
const RERUN_TIME: Duration = Duration::from_millis(200);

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
    /// The last that failed like the original.
    last_failure: Option<Run>,
    verdict_varies: bool,
    /// A program that is wrong at random fails any long file, but not on the same case.
    case_varies: bool,
}

impl Reruns {
    fn is_steady(&self) -> bool {
        !self.verdict_varies && !self.case_varies
    }
}

pub fn counter_example(subject: Subject, original: &Run) -> Result<CounterExample> {
    let mut confirmed = None;
    // Running into a limit is expensive, so such a failure is run again only once.
    if original.verdict() == Verdict::TimeLimit {
        confirmed = confirm(subject, original, shrink_timeout(subject, original)?, 1)?;
    } else if original.verdict() == Verdict::OutputLimit {
        confirmed = confirm(subject, original, shrink(subject, original)?, 1)?;
    } else if !rerun(subject, original, &original.test.cases, 2)?.verdict_varies {
        // Shrinking a failure that comes and goes would only follow the noise.
        confirmed = confirm(subject, original, shrink(subject, original)?, RERUNS)?;
    }
    if let Some(example) = confirmed {
        return Ok(example);
    }

    let reruns = rerun(subject, original, &original.test.cases, 2 * RERUNS - 1)?;
    let with_original = Repetition {
        failed: reruns.seen.failed + 1,
        runs: reruns.seen.runs + 1,
    };
    Ok(CounterExample {
        run: original.clone(),
        is_minimal: false,
        flaky: if reruns.is_steady() {
            None
        } else {
            Some(with_original)
        },
    })
}

/// `None` if the shrunk file never fails again.
fn confirm(
    subject: Subject,
    original: &Run,
    shrunk: Shrunk,
    times: u32,
) -> Result<Option<CounterExample>> {
    let reruns = rerun(subject, original, &shrunk.cases, times)?;
    let is_steady = reruns.is_steady();
    let Some(run) = reruns.last_failure else {
        return Ok(None);
    };
    Ok(Some(CounterExample {
        run,
        is_minimal: shrunk.is_minimal && is_steady,
        flaky: if is_steady { None } else { Some(reruns.seen) },
    }))
}

fn rerun(subject: Subject, original: &Run, cases: &[Case], times: u32) -> Result<Reruns> {
    let started = Instant::now();
    let mut reruns = Reruns::default();
    while reruns.seen.runs < times
        && (reruns.seen.runs < MIN_RERUNS || started.elapsed() < RERUN_TIME || !reruns.is_steady())
    {
        let together = (times - reruns.seen.runs).min(2);
        for run in (0..together)
            .into_par_iter()
            .map(|_| subject.run(cases))
            .collect::<Result<Vec<_>>>()?
        {
            reruns.seen.runs += 1;
            reruns.seen.failed += u32::from(run.result.has_failed());
            if !run.fails_like(original) {
                reruns.verdict_varies = true;
                continue;
            }
            let earlier = reruns.last_failure.as_ref().unwrap_or(&run);
            reruns.case_varies |= run.result.wrong_case != earlier.result.wrong_case;
            reruns.last_failure = Some(run);
        }
    }
    Ok(reruns)
}

fn shrink(subject: Subject, original: &Run) -> Result<Shrunk> {
    let cases = &original.test.cases;
    let mut limits = subject.program.limits();
    if original.verdict() == Verdict::OutputLimit {
        limits.output = limits.output.min(SHORT_OUTPUT_LIMIT);
    }
    let fails = |cases: &[Case]| {
        Ok(subject
            .run_test(subject.edition.test(cases.into()), limits)?
            .fails_like(original))
    };
    let mut shrinker = Shrinker::new(
        cases.clone(),
        subject.edition.bounds,
        Instant::now() + SHRINK_TIME,
        fails,
    );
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

/// Works under a far shorter limit, since every step forward waits for it.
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
    let start_up = idle.result.cpu;
    let short = (limit / 40 + 3 * start_up).min(limit);
    // A timeout on an unfair file would prove nothing, unless the user's own data is like that.
    let was_fair = is_fair(&original.test.cases);
    let may_use = |cases: &[Case]| !was_fair || is_fair(cases);
    let fails =
        |cases: &[Case]| Ok(may_use(cases) && subject.run_for(cases, short)?.fails_like(original));
    let mut shrinker = Shrinker::new(
        original.test.cases.clone(),
        bounds,
        Instant::now() + SHRINK_TIME,
        fails,
    );
    shrinker.drop_cases()?;
    let few = shrinker.cases.clone();

    if subject
        .run_for(&few, (8 * short).min(limit))?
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

    // It is only slow. Enough copies to take twice the limit fail every time, where the fewest
    // that can fail would do so only now and then.
    let each = subject.run(&few)?.result.cpu.saturating_sub(start_up);
    let wanted = (2 * limit).div_duration_f64(each).ceil() as usize;
    let mut cases = few.repeat(wanted.min(bounds.max_cases / few.len()));
    if cases.is_empty() || !may_use(&cases) {
        cases = original.test.cases.clone();
    }
    Ok(Shrunk {
        cases,
        is_minimal: false,
    })
}
