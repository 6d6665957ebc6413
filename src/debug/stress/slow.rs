//! The valid case that takes a program longest.

use std::time::Duration;

use super::hunt::{Bag, Hunt, start_up};
use super::simplify::simplest;
use super::{Coverage, Deadline, Run, Subject};
use tempter_generators::{Key, RANDOM, Ranges, Request};
use tempter_maze::{Bounds, Case, Cells, Span};
use tempter_plumbing::error::Result;

/// Where the climbs start: each family is slow for some kind of program.
const FAMILIES: [&str; 8] = [
    "wrong-parity",
    "exhausting",
    "sealed-door",
    "false-hope",
    "hamiltonian",
    "nearly-hamiltonian",
    "neck",
    "colour-shortage",
];
const STARTS_EACH: u64 = 3;
/// The winner is repeated until the run takes this long.
const MEASURABLE: Duration = Duration::from_millis(30);

pub enum Slowest {
    Case {
        /// The run on the case alone.
        run: Run,
        /// Beyond the program's start-up.
        time: Duration,
        /// How many copies in one file were seen to break the limit; `None` if a full file does not.
        copies: Option<usize>,
    },
    /// A failure was met on the way.
    Failure(Run),
}

pub fn slowest(
    subject: Subject,
    key: Key,
    budget: Duration,
    coverage: &mut Coverage,
) -> Result<Slowest> {
    let bounds = &subject.edition.bounds;
    coverage.families.extend(FAMILIES.map(String::from));
    let hunt = Hunt {
        subject,
        fairness: None,
        openings: &|round| starts(key.child(&round.to_string()), bounds),
        // No case can be slower than one that times out by itself.
        is_catch: &|run| Ok(!run.stalls() || run.test.cases.len() == 1),
        key,
        deadline: Deadline::after(budget, subject.runner),
    };
    match hunt.run(coverage)? {
        Bag::Catch(run) if !run.stalls() => Ok(Slowest::Failure(*run)),
        Bag::Catch(run) => Ok(Slowest::Case {
            time: subject.time_limit(),
            copies: Some(1),
            run: *run,
        }),
        Bag::Slowest(case) => timed_afresh(subject, case.unwrap_or(simplest(bounds))),
    }
}

fn starts(key: Key, bounds: &Bounds) -> Result<Vec<Case>> {
    let largest = Ranges {
        rows: Some(Span::only(bounds.rows.high())),
        cols: Some(Span::only(bounds.cols.high())),
        time: Some(bounds.time),
        walls: Some(Span::new(0, 8)),
    };
    let mut cases = Vec::new();
    for index in 0..2 {
        cases.extend(Request::new(&RANDOM, RANDOM.scope.with(largest), key)?.group(index)?);
    }
    for index in 0..STARTS_EACH {
        for name in FAMILIES {
            let family = tempter_generators::family(name)?;
            // Some bounds leave a family nothing.
            let request = Request::new(family, family.scope.with(largest), key)?.optional(*bounds);
            cases.extend(request.group(index).unwrap_or_default());
        }
    }
    // An open board and the longest T of the right parity, for a program that counts no cells.
    for index in 0..2 {
        let mut open = Case {
            maze: cases[index].maze.with_open(Cells::ALL),
            time: bounds.time.high(),
        };
        if !open.has_right_parity() {
            open.time -= 1;
        }
        cases.push(open);
    }
    Ok(cases)
}

/// The best of many noisy figures flatters the winner.
fn timed_afresh(subject: Subject, case: Case) -> Result<Slowest> {
    let (limit, max_cases) = (subject.time_limit(), subject.edition.bounds.max_cases);
    let start_up = start_up(subject)?;
    let mut copies = 1;
    let time = loop {
        let spent = subject
            .run(&vec![case; copies])?
            .result
            .cpu
            .saturating_sub(start_up);
        if spent >= MEASURABLE.max(start_up) || copies == max_cases {
            break spent / copies as u32;
        }
        copies = (4 * copies).min(max_cases);
    };

    let enough = limit.div_duration_f64(time).ceil() as usize;
    let mut copies = Some(enough.clamp(1, max_cases));
    while let Some(count) = copies
        && !subject.run(&vec![case; count])?.stalls()
    {
        copies = (count < max_cases).then(|| (count + count.div_ceil(4)).min(max_cases));
    }
    Ok(Slowest::Case {
        run: subject.run(&[case])?,
        time,
        copies,
    })
}
