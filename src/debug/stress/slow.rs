//! Hill-climbs towards the valid case that takes a program longest.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::search::show_progress;
use super::simplify::simplest;
use super::{Coverage, Run, Subject};
use tempter_generators::{Draw, Key, RANDOM, Ranges, Request};
use tempter_maze::{Bounds, Case, Cells, Span, Symmetry};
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
/// The slowest so many cases are the parents of the next.
const PARENTS: usize = 4;
/// A quick case is repeated until the run takes this long, to rise above the noise.
const MEASURABLE: Duration = Duration::from_millis(10);

/// Draws for one generation, after which the climb is taken to have nowhere new to go.
const MAX_DRAWS: u32 = 1000;

/// How a hunt ends.
pub enum Hunt {
    Slowest {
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

enum Timing {
    /// For one copy of the case.
    Took(Duration),
    Failed(Box<Run>),
}

#[derive(Clone, Copy)]
struct TimedCase {
    case: Case,
    time: Duration,
}

struct Climb {
    bounds: Bounds,
    starts: Vec<Case>,
    /// The slowest first.
    parents: Vec<TimedCase>,
    seen: HashSet<Case>,
    draw: Draw,
}

pub fn hunt(subject: Subject, key: Key, budget: Duration, coverage: &mut Coverage) -> Result<Hunt> {
    let deadline = Instant::now() + budget;
    let bounds = subject.edition.bounds;
    let stopwatch = Stopwatch::new(subject)?;
    coverage.families.extend(FAMILIES.map(String::from));
    let mut climb = Climb {
        bounds,
        starts: starts(key, &bounds)?,
        parents: Vec::new(),
        seen: HashSet::new(),
        draw: key.stream(0),
    };

    loop {
        let generation = climb.next_generation();
        let timings: Vec<_> = generation
            .par_iter()
            .map(|case| stopwatch.time(*case))
            .collect();
        for (&case, timing) in generation.iter().zip(timings) {
            coverage.add_file(&[case]);
            match timing? {
                Timing::Took(time) => climb.parents.push(TimedCase { case, time }),
                Timing::Failed(run) => return Ok(Hunt::Failure(*run)),
            }
        }
        climb
            .parents
            .sort_by_key(|parent| std::cmp::Reverse(parent.time));
        climb.parents.truncate(PARENTS);
        show_progress(subject, coverage.cases);

        let slowest = climb.parents[0];
        if generation.is_empty()
            || Instant::now() >= deadline
            || slowest.time >= subject.time_limit()
        {
            return stopwatch.conclude(slowest.case);
        }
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

impl Climb {
    /// A new case for each worker.
    fn next_generation(&mut self) -> Vec<Case> {
        let mut generation = Vec::new();
        for _ in 0..MAX_DRAWS {
            if let Some(case) = self.starts.pop().or_else(|| self.mutant())
                && self.bounds.allow(&case)
                && self.seen.insert(case)
            {
                generation.push(case);
            }
            if generation.len() == rayon::current_num_threads() {
                break;
            }
        }
        generation
    }

    fn mutant(&mut self) -> Option<Case> {
        let draw = &mut self.draw;
        let case = self.parents.get(draw.below(PARENTS as u32) as usize)?.case;
        let maze = case.maze;
        let cell = draw.cell(maze.board())?;
        let changed = match draw.below(7) {
            0 => maze.with_open(maze.open() ^ cell),
            1 => maze
                .with_open(maze.open() | draw.cell(maze.walls())?)
                .with_walls_on(cell),
            // An end keeps its colour, so that T keeps its parity.
            2 if cell.meets(maze.start().colour()) => maze.with_ends(cell, maze.door())?,
            3 if cell.meets(maze.door().colour()) => maze.with_ends(maze.start(), cell)?,
            4 => maze.turned(draw.pick(&Symmetry::ALL)),
            5 => maze.with_open(maze.open() | draw.cell(maze.walls())?),
            _ => {
                return Case::new(
                    maze,
                    case.time
                        .checked_add_signed(draw.pick(&[-2, -1, 0, 1, 2]))?,
                );
            }
        };
        Some(case.with_maze(changed))
    }
}

struct Stopwatch<'a> {
    subject: Subject<'a>,
    start_up: Duration,
    max_cases: usize,
}

impl<'a> Stopwatch<'a> {
    fn new(subject: Subject<'a>) -> Result<Self> {
        let bounds = &subject.edition.bounds;
        let mut start_up = Duration::MAX;
        for _ in 0..3 {
            start_up = start_up.min(subject.run(&[simplest(bounds)])?.result.cpu);
        }
        Ok(Self {
            subject,
            start_up,
            max_cases: bounds.max_cases,
        })
    }

    fn time(&self, case: Case) -> Result<Timing> {
        let measurable = MEASURABLE.max(self.start_up);
        let mut copies = 1;
        loop {
            let run = self.subject.run(&vec![case; copies])?;
            if run.stalls() {
                return Ok(Timing::Took(self.subject.time_limit() / copies as u32));
            }
            if run.result.has_failed() {
                return Ok(Timing::Failed(run.into()));
            }
            let spent = run.result.cpu.saturating_sub(self.start_up);
            if spent >= measurable || copies == self.max_cases {
                return Ok(Timing::Took(spent / copies as u32));
            }
            let factor = measurable.div_duration_f64(spent).ceil() as usize;
            copies = (copies * factor.clamp(2, 16)).min(self.max_cases);
        }
    }

    /// Times the winner afresh, since the best of many noisy figures flatters it.
    fn conclude(&self, case: Case) -> Result<Hunt> {
        let time = match self.time(case)? {
            Timing::Took(time) => time,
            Timing::Failed(run) => return Ok(Hunt::Failure(*run)),
        };
        Ok(Hunt::Slowest {
            run: self.subject.run(&[case])?,
            time,
            copies: self.copies_that_time_out(case, time)?,
        })
    }

    fn copies_that_time_out(&self, case: Case, each: Duration) -> Result<Option<usize>> {
        let enough = self.subject.time_limit().div_duration_f64(each).ceil() as usize;
        let mut copies = enough.clamp(1, self.max_cases);
        while !self.subject.run(&vec![case; copies])?.stalls() {
            if copies == self.max_cases {
                return Ok(None);
            }
            copies = (copies + copies.div_ceil(4)).min(self.max_cases);
        }
        Ok(Some(copies))
    }
}
