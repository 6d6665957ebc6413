//! The test of speed: NOs that take one reference solution several times the time limit, and cost a
//! stronger one next to nothing.
//!
//! A NO costs the same in every direction order, and so the same however it is turned. So each case
//! that has been counted goes in once for each of its turns, and the proof takes an eighth of the time.
//!
//! Candidates are ranked by an estimate, and only those that are used are counted. So it is known
//! within a second whether the bounds can make a solution too slow.

use std::cmp::Reverse;

use super::attempt::open_maze;
use super::budget::Meters;
use super::{Draw, Key};
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::solve::{Dog, TreeSize, colour_bound};
use tempter_maze::{Bounds, Case, Cells, Maze, Size, Span, Symmetry};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::wording::{count, number};

const MIN_CANDIDATES: usize = 400;
const DRAWS_PER_CANDIDATE: usize = 20;
/// Paths in the sample for a first estimate, and for a second one of the best candidates.
const ROUGH_WIDTH: usize = 100;
const FINE_WIDTH: usize = 2_000;
const FINALISTS: usize = 40;
/// Candidates that may cost the intended solution too much before all are taken to.
const MAX_REFUSALS: usize = 100;
/// One place in so many is left for a YES.
pub const CASES_PER_YES: usize = 25;

#[derive(Clone, Copy)]
pub struct Timing {
    pub too_slow: ReferenceSolution,
    /// The cells that it has to enter.
    pub cells: u64,
    pub intended: ReferenceSolution,
    /// Whether it is an error if no cases within the bounds do that.
    pub is_required: bool,
    /// Whether the edition says `cases = "single"`, so that `max_cases` has no effect.
    pub is_single: bool,
}

impl Timing {
    /// At most `room` cases.
    pub(super) fn make(
        &self,
        bounds: &Bounds,
        room: usize,
        key: Key,
        meters: &mut Meters,
    ) -> Result<Vec<Case>> {
        let needed = self.cells;
        let mut ranked = self.ranked(bounds, room, &mut key.stream(0)).into_iter();
        let is_fair = |case: &Case| meters.clone().try_to_add(&[*case], 1, 1);
        let Some(best) = ranked.by_ref().take(MAX_REFUSALS).find(is_fair) else {
            return Err(self.refusal(bounds, room, 0));
        };
        let best_turns = turns(best, bounds);
        let best_cost = self.cost(best, needed.div_ceil(best_turns.len().min(room) as u64));
        if best_cost * (room as u64) < needed {
            return Err(self.refusal(bounds, room, best_cost));
        }

        // Different cases are better, since a program can keep its answers. But they are taken only while
        // copies of the best could still make up the rest.
        let mut cases = Vec::new();
        let mut counted = 0;
        let mut next = Some((best, best_cost));
        while let Some((case, each)) = next {
            let mut copies = turns(case, bounds);
            copies.retain(|copy| !cases.contains(copy));
            copies.truncate(room - cases.len());
            let with_them = counted + each * copies.len() as u64;
            if with_them + best_cost * ((room - cases.len() - copies.len()) as u64) < needed {
                break;
            }
            if meters.try_to_add(&copies, 1, 1) {
                counted = with_them;
                cases.extend(copies);
            }
            if counted >= needed {
                break;
            }
            let cap = (needed - counted)
                .div_ceil(best_turns.len() as u64)
                .max(best_cost.min(needed - counted));
            next = ranked.next().map(|case| (case, self.cost(case, cap)));
        }
        for &copy in best_turns.iter().cycle() {
            if counted >= needed {
                break;
            }
            if !meters.try_to_add(&[copy], 1, 1) {
                return Err(self.refusal(bounds, room, 0));
            }
            counted += best_cost;
            cases.push(copy);
        }

        // More cases only widen the margin, and are not counted.
        for case in ranked {
            if cases.len() >= room - room / CASES_PER_YES {
                break;
            }
            if !cases.contains(&case) && meters.try_to_add(&[case], 1, 1) {
                cases.push(case);
            }
        }
        Ok(cases)
    }

    /// Counted up to `cap`.
    fn cost(&self, case: Case, cap: u64) -> u64 {
        self.too_slow
            .cost(&[case], cap)
            .map_or(cap, |cost| cost.best())
    }

    /// `best_cost` is 0 if no case is cheap enough for the intended solution.
    fn refusal(&self, bounds: &Bounds, room: usize, best_cost: u64) -> Error {
        let Timing {
            too_slow, cells, ..
        } = *self;
        let head = format!(
            "`{too_slow}` cannot be made too slow on {}",
            bounds.largest()
        );
        if best_cost == 0 {
            return Error::Impossible(format!(
                "{head}: no case was found that is slow for it and fair to `{}`. Remove `too_slow`",
                self.intended
            ));
        }
        // With a quarter to spare, for a seed that finds no case as expensive.
        let enough = (cells + cells / 4).div_ceil(best_cost);
        let change = if self.is_single || enough > Bounds::MAX_CASES as u64 {
            "Remove `too_slow`".into()
        } else {
            format!("Allow more cases in a file, with `max_cases = {enough}`, or remove `too_slow`")
        };
        Error::Impossible(format!(
            "{head}: it would have to enter {} cells in a file of {}, and the most expensive case found costs it {}. {change}",
            number(cells),
            count(room, "case"),
            number(best_cost),
        ))
    }

    /// Different NOs, the most expensive first.
    fn ranked(&self, bounds: &Bounds, room: usize, draw: &mut Draw) -> Vec<Case> {
        let wanted = room.clamp(MIN_CANDIDATES, 5 * MIN_CANDIDATES);
        let mut cases = Vec::new();
        for _ in 0..DRAWS_PER_CANDIDATE * wanted {
            if cases.len() < wanted
                && let Some(case) = self.candidate(bounds, draw)
                && !cases.contains(&case)
            {
                cases.push(case);
            }
        }
        let too_slow = self.too_slow;
        let rank = |cases: &mut [Case], width| {
            let mut estimated: Vec<_> = cases
                .iter()
                .map(|case| (estimate(too_slow, case, width), *case))
                .collect();
            estimated.sort_by_key(|(cells, _)| Reverse(*cells));
            for (place, (_, case)) in cases.iter_mut().zip(estimated) {
                *place = case;
            }
        };
        rank(&mut cases, ROUGH_WIDTH);
        let finalists = FINALISTS.min(cases.len());
        rank(&mut cases[..finalists], FINE_WIDTH);
        cases
    }

    /// A NO on a large board with few walls, of a kind that the intended solution sees at once.
    fn candidate(&self, bounds: &Bounds, draw: &mut Draw) -> Option<Case> {
        // Some kinds of NO need an odd board, or fewer cells than T.
        let mut side = |span: Span| {
            span.high()
                .saturating_sub(draw.pick(&[0, 0, 0, 1, 2]))
                .max(span.low()) as u32
        };
        let size = Size::new(side(bounds.rows), side(bounds.cols));
        let walls = bounds.wall_counts(size).low() as u32 + draw.pick(&[0, 0, 0, 1, 2, 3]);
        let maze = open_maze(size, walls, draw)?;

        let top = bounds.time.high();
        let longest = top.min((maze.open_count() - 1).into());
        let shorter = 2 * u64::from(draw.below(3));
        let with_parity =
            |time: u64, extra: u32| time - (time + u64::from(maze.manhattan() + extra)) % 2;
        let case = match self.too_slow {
            ReferenceSolution::NoParity => {
                Case::new(maze, with_parity(longest, 1).checked_sub(shorter)?)
            }
            // The plain DFS does not count the open cells.
            ReferenceSolution::Plain
                if self.intended < ReferenceSolution::Pruned || draw.one_in(3) =>
            {
                Case::new(maze, with_parity(top, 0)).filter(Case::is_trivial_no)
            }
            _ if draw.one_in(2) => Case::new(
                maze,
                u64::from(colour_bound(maze.start(), maze.door(), maze.free())) + 2,
            ),
            _ => {
                let sealed = sealed(maze)?;
                let longest = top.min((sealed.open_count() - 1).into());
                Case::new(sealed, with_parity(longest, 0).checked_sub(shorter)?)
            }
        };
        case.filter(|case| bounds.allow(case))
    }
}

fn estimate(solution: ReferenceSolution, case: &Case, width: usize) -> u64 {
    if !solution.searches(case) {
        return 0;
    }
    let tree = TreeSize::new(solution, case.maze.door());
    tree.sample(Dog::at_start(case), width, 0).cells
}

/// The maze with walls all round its door.
fn sealed(maze: Maze) -> Option<Maze> {
    let beside_door: Cells = maze.door().around();
    if beside_door.meets(maze.start()) {
        None
    } else {
        Some(maze.with_walls_on(beside_door))
    }
}

/// The different turns of the case that the bounds allow.
fn turns(case: Case, bounds: &Bounds) -> Vec<Case> {
    let mut turns = Vec::new();
    for symmetry in Symmetry::ALL {
        let turned = case.turned(symmetry);
        if bounds.allow(&turned) && !turns.contains(&turned) {
            turns.push(turned);
        }
    }
    turns
}
