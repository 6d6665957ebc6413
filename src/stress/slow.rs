//! Hill-climbs towards the valid case that takes a program longest.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::simplify::simplest;
use super::{Coverage, Event, Sighting, Subject};
use crate::dataset::Test;
use crate::generators::{self, Draw, Key, Request};
use crate::judge::Verdict;
use crate::maze::limits::{MAX_CASES, TIME};
use crate::maze::{Case, Maze, bits};
use crate::plumbing::error::Result;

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
/// The slowest so many cases are the parents of the next.
const PARENTS: usize = 4;
/// A quick case is repeated until the run takes this long, to rise above the noise.
const MEASURABLE: Duration = Duration::from_millis(10);

pub struct Slowest {
    /// The run on the case alone.
    pub sighting: Sighting,
    /// Beyond the program's start-up.
    pub time: Duration,
    /// How many copies in one file were seen to break the limit; `None` if a full file does not.
    pub copies: Option<usize>,
}

/// The slowest case, or a failure that was met on the way.
type Hunted<T> = std::result::Result<T, Sighting>;

struct Stopwatch<'a> {
    subject: Subject<'a>,
    start_up: Duration,
}

pub fn hunt(
    subject: Subject,
    key: Key,
    budget: Duration,
    on_event: &(impl Fn(Event) + Sync),
) -> Result<(Coverage, Hunted<Slowest>)> {
    let started = Instant::now();
    let idle = |_| {
        Ok(subject
            .run(Test::unnamed(vec![simplest()]))?
            .result
            .usage
            .cpu)
    };
    let start_up = (0..3)
        .map(idle)
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .min()
        .unwrap_or_default();
    let stopwatch = Stopwatch { subject, start_up };
    let mut coverage = Coverage {
        families: FAMILIES.map(String::from).into(),
        ..Coverage::default()
    };
    let (mut waiting, mut draw) = (starts(key)?, key.stream(0));
    let (mut best, mut seen) = (Vec::<(Duration, Case)>::new(), HashSet::new());

    while best.is_empty()
        || (started.elapsed() < budget && best[0].0 < subject.program.limits().cpu)
    {
        let mut next = || {
            waiting.pop().or_else(|| {
                best.get(draw.below(PARENTS as u32) as usize)
                    .and_then(|(_, case)| mutate(*case, &mut draw))
            })
        };
        let fresh = std::iter::repeat_with(&mut next)
            .take(1000)
            .flatten()
            .filter(|case| seen.insert(*case));
        let generation: Vec<_> = fresh.take(rayon::current_num_threads()).collect();
        if generation.is_empty() {
            break;
        }
        for (case, timed) in generation.iter().zip(
            generation
                .par_iter()
                .map(|case| stopwatch.time(*case))
                .collect::<Vec<_>>(),
        ) {
            coverage.add_file(&[*case]);
            match timed? {
                Ok(time) => best.push((time, *case)),
                Err(failure) => return Ok((coverage, Err(failure))),
            }
        }
        best.sort_by_key(|(time, _)| std::cmp::Reverse(*time));
        best.truncate(PARENTS);
        on_event(Event::Searching(coverage.cases));
    }
    Ok((coverage, stopwatch.conclude(best[0].1)?))
}

fn starts(key: Key) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for index in 0..STARTS_EACH {
        for name in FAMILIES {
            let family = generators::family(name)?;
            cases.extend(
                Request::new(family, family.scope.sides(6, 6).walls(0, 8), key)?.group(index)?,
            );
        }
    }
    // An open board and the longest T of the right parity, for a program that counts no cells.
    let open = |case: &Case| Case {
        maze: case.maze.with_open(u64::MAX),
        time: TIME.end() - u64::from(1 - case.maze.manhattan() % 2),
    };
    let widest: Vec<_> = cases.iter().take(2).map(open).collect();
    Ok([cases, widest].concat())
}

fn mutate(case: Case, draw: &mut Draw) -> Option<Case> {
    let (maze, cell) = (case.maze, draw.cell(case.maze.board())?);
    let same_colour = |end| cell & bits::colour(end) != 0;
    let changed: Maze = match draw.below(7) {
        0 => maze.with_open(maze.open() ^ cell),
        1 => maze.with_open((maze.open() | draw.cell(maze.walls())?) & !cell),
        2 if same_colour(maze.start()) => maze.with_ends(cell, maze.door())?,
        3 if same_colour(maze.door()) => maze.with_ends(maze.start(), cell)?,
        4 => maze.turned(draw.below(8)),
        5 => maze.with_open(maze.open() | draw.cell(maze.walls())?),
        _ => {
            return Case::new(maze, (case.time + u64::from(draw.below(5))).checked_sub(2)?)
                .filter(Case::is_within_limits);
        }
    };
    Some(case.with_maze(changed))
}

impl Stopwatch<'_> {
    /// The time for one copy of the case.
    fn time(&self, case: Case) -> Result<Hunted<Duration>> {
        let mut copies = 1;
        loop {
            let sighting = self.subject.run(Test::unnamed(vec![case; copies]))?;
            let spent = sighting.result.usage.cpu.saturating_sub(self.start_up);
            match sighting.verdict() {
                Verdict::TimeLimit => {
                    return Ok(Ok(self.subject.program.limits().cpu / copies as u32));
                }
                Verdict::Accepted
                    if spent < MEASURABLE.max(self.start_up) && copies < MAX_CASES =>
                {
                    let factor = MEASURABLE
                        .max(self.start_up)
                        .div_duration_f64(spent)
                        .ceil()
                        .clamp(2.0, 16.0);
                    copies = (copies * factor as usize).min(MAX_CASES);
                }
                Verdict::Accepted => return Ok(Ok(spent / copies as u32)),
                _ => return Ok(Err(sighting)),
            }
        }
    }

    /// Times the winner afresh, since the best of many noisy figures flatters it.
    fn conclude(&self, case: Case) -> Result<Hunted<Slowest>> {
        let time = match self.time(case)? {
            Ok(time) => time,
            Err(failure) => return Ok(Err(failure)),
        };
        let sighting = self.subject.run(Test::unnamed(vec![case]))?;
        let enough = self
            .subject
            .program
            .limits()
            .cpu
            .div_duration_f64(time)
            .ceil();
        let mut copies = enough.clamp(1.0, MAX_CASES as f64) as usize;
        while self
            .subject
            .run(Test::unnamed(vec![case; copies]))?
            .verdict()
            != Verdict::TimeLimit
        {
            if copies == MAX_CASES {
                return Ok(Ok(Slowest {
                    sighting,
                    time,
                    copies: None,
                }));
            }
            copies = (copies + copies.div_ceil(4)).min(MAX_CASES);
        }
        Ok(Ok(Slowest {
            sighting,
            time,
            copies: Some(copies),
        }))
    }
}
