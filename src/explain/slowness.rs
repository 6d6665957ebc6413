//! Finds which cuts a slow program lacks, by timing it on cases that each need just one.
//!
//! On each case, a search with that cut enters a few thousand cells at most, in every direction
//! order and whatever other cuts it has. Without it, it enters millions. So a verdict needs no fine
//! clock, and a control rules out a program that is slow on everything.

use std::time::Duration;

use rayon::prelude::*;

use super::{Clue, ClueKind};
use crate::generators::{Draw, Key};
use crate::judge::Verdict;
use crate::maze::{Bounds, Case, Cells, Maze, Size};
use crate::plumbing::error::Result;
use crate::plumbing::wording::count;
use crate::solve::cost::Yardstick;
use crate::solve::frontier::count_paths;
use crate::stress::{Run, Subject};

const COPIES: usize = 100;
/// The most cells that a search with the cut may enter on one copy.
const QUICK: u64 = 4_000;
const DRAWS: usize = 2000;

pub struct MissingCut {
    pub clue: Clue,
    /// One that is slow without the cut.
    pub case: Case,
}

struct Experiment {
    kind: ClueKind,
    lack: &'static str,
    cases: &'static str,
    advice: &'static str,
    /// `None` if this maze will not do.
    make: fn(Maze, &Bounds) -> Option<Case>,
}

const EXPERIMENTS: [Experiment; 4] = [
    Experiment {
        kind: ClueKind::NoParityCut,
        lack: "It has no parity cut that works",
        cases: "whose T has the wrong parity",
        advice: "Each step changes the chessboard colour, so T minus the distance from S to D has to be even.",
        make: |maze, bounds| long_case(maze, bounds, false),
    },
    Experiment {
        kind: ClueKind::NoDepthCut,
        lack: "It searches on past second T",
        cases: "with a small T and a door that is walled in",
        advice: "A path can stop once it has T steps.",
        make: |maze, bounds| {
            let sealed = maze.with_walls_on(maze.door().around());
            let time = (1..=5)
                .rev()
                .find(|time| time % 2 == maze.manhattan() % 2 && *time >= maze.manhattan())?;
            Case::new(sealed, time.into()).filter(|case| maze.manhattan() > 1 && bounds.allow(case))
        },
    },
    Experiment {
        kind: ClueKind::NoStopOnSuccess,
        lack: "It searches on after it has found a path",
        cases: "in which a path is found at once, and there are many more",
        advice: "Every call can return as soon as one has succeeded.",
        make: quick_yes,
    },
    Experiment {
        kind: ClueKind::NoCellCountCut,
        lack: "It does not count the open cells",
        cases: "whose T is more than there are cells",
        advice: "A path of T steps needs T + 1 open cells.",
        make: |maze, bounds| {
            let time = maze.open_count() + 1 + (maze.open_count() + 1 + maze.manhattan()) % 2;
            Case::new(maze, time.into()).filter(|case| bounds.allow(case))
        },
    },
];

fn long_case(maze: Maze, bounds: &Bounds, has_right_parity: bool) -> Option<Case> {
    let longest = bounds.time.high().min((maze.open_count() - 3).into());
    let cases = [longest, longest - 1]
        .into_iter()
        .filter_map(|time| Case::new(maze, time));
    cases
        .filter(|case| bounds.allow(case))
        .find(|case| case.has_right_parity() == has_right_parity)
}

fn quick_yes(maze: Maze, bounds: &Bounds) -> Option<Case> {
    let longest = long_case(maze, bounds, true)?.time;
    let is_quick = |case: &Case| {
        [Yardstick::NoDepthStop, Yardstick::Plain]
            .iter()
            .all(|yardstick| yardstick.cost(&[*case], QUICK).is_some())
    };
    let mut cases = (0..6).filter_map(|shorter| Case::new(maze, longest.checked_sub(2 * shorter)?));
    cases.find(|case| {
        bounds.allow(case) && is_quick(case) && count_paths(&maze)[case.time as usize] > 1000
    })
}

/// With no walls, and the door on the rim, where it cuts off the fewest paths.
fn open_maze(size: Size, draw: &mut Draw) -> Option<Maze> {
    let door = draw.cell(size.cells().without(size.interior()))?;
    let start = draw.cell(size.cells().without(door))?;
    Maze::new(size, Cells::ALL, start, door)
}

pub fn missing_cuts(subject: Subject, example: &Run) -> Result<Vec<MissingCut>> {
    if example.verdict() != Verdict::TimeLimit {
        return Ok(Vec::new());
    }
    let bounds = &subject.edition.bounds;
    let Some(size) = bounds
        .sizes()
        .into_iter()
        .filter(|size| size.area() <= 36)
        .max_by_key(|size| (size.area(), size.rows.min(size.cols)))
    else {
        return Ok(Vec::new());
    };
    let copies = COPIES.min(bounds.max_cases);
    let walled_up = Maze::new(size, Cells::NONE, size.cells().first(), size.cells().last());
    let Some(control) = walled_up.and_then(|maze| Case::new(maze, bounds.time.low())) else {
        return Ok(Vec::new());
    };
    let control = subject.run_for(&vec![control; copies], subject.time_limit() / 2)?;
    if control.result.has_failed() {
        return Ok(Vec::new());
    }
    let patience =
        3 * control.result.cpu + subject.time_limit().max(Duration::from_millis(500)) / 5;

    let needs_count = example
        .test
        .cases
        .iter()
        .any(|case| case.has_right_parity() && case.steps() >= case.maze.open_count());
    let run = |experiment: &Experiment| -> Result<Option<MissingCut>> {
        let mut draw = Key::new(0).stream(0);
        let case = (0..DRAWS).find_map(|_| (experiment.make)(open_maze(size, &mut draw)?, bounds));
        // The intended solution does without the count, so it is named only if it would have helped.
        let Some(case) =
            case.filter(|_| experiment.kind != ClueKind::NoCellCountCut || needs_count)
        else {
            return Ok(None);
        };
        if subject.run_for(&vec![case; copies], patience)?.verdict() != Verdict::TimeLimit {
            return Ok(None);
        }
        let message = format!(
            "{}: {} {} take over {} ms, against {} ms for as many that need no search. {}",
            experiment.lack,
            count(copies, &format!("{size} case")),
            experiment.cases,
            patience.as_millis(),
            control.result.cpu.as_millis(),
            experiment.advice,
        );
        Ok(Some(MissingCut {
            clue: Clue::new(experiment.kind, message),
            case,
        }))
    };
    let found: Result<Vec<_>> = EXPERIMENTS.par_iter().map(run).collect();
    Ok(found?.into_iter().flatten().collect())
}
