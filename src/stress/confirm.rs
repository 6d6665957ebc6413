//! From a failing batch to a small counter-example that has been seen to fail again.

use std::time::{Duration, Instant};

use super::shrink::Shrinker;
use super::simplify::simplest;
use super::{Sighting, Subject};
use crate::dataset::Test;
use crate::judge::Verdict;
use crate::maze::Case;
use crate::maze::limits::{FAIR_COST, MAX_CASES};
use crate::plumbing::error::Result;
use crate::solve::cost::plain_cost;

const SHRINK_TIME: Duration = Duration::from_secs(20);
/// Runs that tell a steady failure from a flaky one, unless they take more than [`RERUN_TIME`].
const RERUNS: u32 = 10;
const RERUN_TIME: Duration = Duration::from_secs(5);

pub struct CounterExample {
    pub sighting: Sighting,
    /// Whether no case, row or column can be removed.
    pub is_minimal: bool,
    pub flaky: Option<Repetition>,
}

/// How often a failure showed on one input.
#[derive(Clone, Copy)]
pub struct Repetition {
    pub failed: u32,
    pub runs: u32,
}

pub fn counter_example(subject: Subject, original: &Sighting) -> Result<CounterExample> {
    let is_timeout = original.verdict() == Verdict::TimeLimit;
    let shrunk = if is_timeout {
        Some(shrink_timeout(subject, original)?)
    } else {
        // Shrinking a failure that comes and goes would only follow the noise.
        let is_steady = rerun(subject, original, &original.test.cases, 2)?.1.failed == 2;
        is_steady.then(|| shrink(subject, original)).transpose()?
    };
    if let Some((cases, is_minimal)) = shrunk {
        // A timeout costs the whole limit each time, so it is run again only once.
        let (sighting, seen) = rerun(
            subject,
            original,
            &cases,
            if is_timeout { 1 } else { RERUNS },
        )?;
        if let Some(sighting) = sighting {
            let flaky = (seen.failed < seen.runs).then_some(seen);
            return Ok(CounterExample {
                sighting,
                is_minimal: is_minimal && flaky.is_none(),
                flaky,
            });
        }
    }
    let (_, seen) = rerun(subject, original, &original.test.cases, 2 * RERUNS - 1)?;
    let flaky = (seen.failed < seen.runs).then_some(Repetition {
        failed: seen.failed + 1,
        runs: seen.runs + 1,
    });
    Ok(CounterExample {
        sighting: original.clone(),
        is_minimal: false,
        flaky,
    })
}

/// The last run that failed like the original, and how many did.
fn rerun(
    subject: Subject,
    original: &Sighting,
    cases: &[Case],
    times: u32,
) -> Result<(Option<Sighting>, Repetition)> {
    let (started, mut last, mut seen) = (Instant::now(), None, Repetition { failed: 0, runs: 0 });
    while seen.runs < times && (seen.runs < 2 || started.elapsed() < RERUN_TIME) {
        let sighting = subject.run(Test::unnamed(cases.into()))?;
        seen.runs += 1;
        if sighting.fails_like(original) {
            (last, seen.failed) = (Some(sighting), seen.failed + 1);
        }
    }
    Ok((last, seen))
}

fn shrink(subject: Subject, original: &Sighting) -> Result<(Vec<Case>, bool)> {
    let cases = &original.test.cases;
    let fails = |cases: &[Case]| {
        Ok(subject
            .run(Test::unnamed(cases.into()))?
            .fails_like(original))
    };
    let mut shrinker = Shrinker::new(cases.clone(), Instant::now() + SHRINK_TIME, fails);
    if let Some(number) = original.result.wrong_case() {
        _ = shrinker.offer(vec![cases[number - 1]])? || shrinker.offer(cases[..number].into())?;
    }
    shrinker.finish()?;
    Ok((shrinker.cases, !shrinker.ran_out))
}

/// Works under a far shorter limit, since every step forward waits for it.
fn shrink_timeout(subject: Subject, original: &Sighting) -> Result<(Vec<Case>, bool)> {
    let limit = subject.program.limits().cpu;
    let start_up = subject.run(Test::unnamed(vec![simplest()]))?;
    if start_up.fails_like(original) {
        return Ok((vec![simplest()], true));
    }
    let short = (limit / 40 + 3 * start_up.result.usage.cpu).min(limit);
    // A timeout on an unfair file would prove nothing.
    let is_fair = |cases: &[Case]| plain_cost(cases, FAIR_COST).is_some();
    let fails = |cases: &[Case]| {
        Ok(is_fair(cases)
            && subject
                .run_for(Test::unnamed(cases.into()), short)?
                .fails_like(original))
    };
    let mut shrinker = Shrinker::new(
        original.test.cases.clone(),
        Instant::now() + SHRINK_TIME,
        fails,
    );
    shrinker.drop_cases()?;

    let few = subject.run_for(
        Test::unnamed(shrinker.cases.clone()),
        (8 * short).min(limit),
    )?;
    if few.fails_like(original) {
        // Most likely it never ends; a run under the real limit will tell.
        let few = shrinker.cases.clone();
        shrinker.finish()?;
        if subject
            .run(Test::unnamed(shrinker.cases.clone()))?
            .fails_like(original)
        {
            return Ok((shrinker.cases, !shrinker.ran_out));
        }
        shrinker.cases = few;
    }
    // It is only slow. Enough copies to take twice the limit fail every time, where the fewest
    // that can fail would do so only now and then.
    let each = subject
        .run(Test::unnamed(shrinker.cases.clone()))?
        .result
        .usage
        .cpu
        .saturating_sub(start_up.result.usage.cpu);
    let copies = (2 * limit)
        .div_duration_f64(each)
        .ceil()
        .min((MAX_CASES / shrinker.cases.len()) as f64);
    let repeated = shrinker.cases.repeat(copies as usize);
    Ok((
        if is_fair(&repeated) {
            repeated
        } else {
            original.test.cases.clone()
        },
        false,
    ))
}
