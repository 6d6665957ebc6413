//! Finds which cuts a slow program lacks, by timing it on cases that each need just one.
//!
//! On each case, a search with that cut enters a few thousand cells at most, whatever other cuts it
//! has. Without it, it enters millions. So a verdict needs no fine clock, and a control rules out a
//! program that is slow on everything.

use std::time::Duration;

use rayon::prelude::*;

use super::{Clue, ClueKind};
use crate::stress::Subject;
use crate::stress::open_board::{COPIES, board, long_case, open_mazes};
use tempter_maze::solve::frontier::count_paths;
use tempter_maze::{Bounds, Case, Cells, DirectionOrder, Maze, ORDERS, Size};
use tempter_plumbing::error::Result;
use tempter_plumbing::messages::Message;

/// The most cells that a search with the cut may enter on one copy.
const QUICK: u64 = 4_000;

struct Experiment {
    kind: ClueKind,
    /// `None` if this maze will not do.
    make: fn(Maze, &Bounds) -> Option<Case>,
}

const EXPERIMENTS: [Experiment; 4] = [
    Experiment {
        kind: ClueKind::NoParityCut,
        make: |maze, bounds| long_case(maze, bounds, false),
    },
    Experiment {
        kind: ClueKind::NoDepthCut,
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
        make: |maze, bounds| {
            let longest = long_case(maze, bounds, true)?;
            Case::new(maze, longest.time.checked_sub(4)?).filter(|case| bounds.allow(case))
        },
    },
    Experiment {
        kind: ClueKind::NoCellCountCut,
        make: |maze, bounds| {
            let time = maze.open_count() + 1 + (maze.open_count() + 1 + maze.manhattan()) % 2;
            Case::new(maze, time.into()).filter(|case| bounds.allow(case))
        },
    },
];

/// Whether a search with no cut but the stop on success finds a path within `cells`.
fn finds_path(case: &Case, order: DirectionOrder, path: Cells, at: Cells, cells: &mut u64) -> bool {
    if at == case.maze.door() && path.count() == case.steps() + 1 {
        return true;
    }
    for direction in order {
        let next = (at.step(direction) & case.maze.open()).without(path);
        if !next.is_empty() && *cells > 0 {
            *cells -= 1;
            if finds_path(case, order, path | next, next, cells) {
                return true;
            }
        }
    }
    false
}

impl Experiment {
    /// None, if the bounds have no room for it.
    fn cases(&self, size: Size, bounds: &Bounds) -> Vec<Case> {
        let mut drawn = open_mazes(size).filter_map(|maze| (self.make)(maze, bounds));
        if self.kind != ClueKind::NoStopOnSuccess {
            return drawn.next().into_iter().collect();
        }
        // No YES is found at once in every direction order, so each order gets one that suits it.
        let mut orders = ORDERS.to_vec();
        let mut cases = Vec::new();
        for case in drawn {
            let start = case.maze.start();
            let (suited, others): (Vec<_>, Vec<_>) = orders
                .iter()
                .partition(|&&order| finds_path(&case, order, start, start, &mut { QUICK }));
            if 4 * suited.len() >= orders.len()
                && count_paths(&case.maze)[case.time as usize] > 1000
            {
                cases.push(case);
                orders = others;
            }
            if orders.is_empty() {
                return cases;
            }
        }
        Vec::new()
    }
}

/// Each is slow for a program that lacks that pruning. With it, in any direction order, at least one is quick.
pub fn timing_cases(lack: ClueKind, bounds: &Bounds) -> Vec<Case> {
    let experiment = EXPERIMENTS
        .iter()
        .find(|experiment| experiment.kind == lack);
    experiment
        .zip(board(bounds))
        .map_or(Vec::new(), |(experiment, size)| {
            experiment.cases(size, bounds)
        })
}

/// For a program that is too slow on a file of these cases.
pub fn missing_pruning(subject: Subject, slow: &[Case]) -> Result<Vec<Clue>> {
    let bounds = &subject.edition.bounds;
    let Some(size) = board(bounds) else {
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

    let needs_count = slow
        .iter()
        .any(|case| case.has_right_parity() && case.steps() >= case.maze.open_count());
    let run = |experiment: &Experiment| -> Result<Option<Clue>> {
        let cases = experiment.cases(size, bounds);
        // The intended solution does without the count, so it is named only if it would have helped.
        if cases.is_empty() || (experiment.kind == ClueKind::NoCellCountCut && !needs_count) {
            return Ok(None);
        }
        for &case in &cases {
            if !subject.run_for(&vec![case; copies], patience)?.stalls() {
                return Ok(None);
            }
        }
        let message = Message::new(&format!("clue-{}", experiment.kind.name()));
        Ok(Some(Clue::new(experiment.kind, message)))
    };
    let found: Result<Vec<_>> = EXPERIMENTS.par_iter().map(run).collect();
    Ok(found?.into_iter().flatten().collect())
}
