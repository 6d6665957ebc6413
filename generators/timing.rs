//! NOs that take one reference solution several times the time limit, and cost a stronger one
//! next to nothing.
//!
//! A NO costs the same in every direction order, and so the same however it is turned. So each case
//! that has been counted goes in once for each of its turns, and the proof takes an eighth of the time.

use std::collections::HashSet;

use super::attempt::Group;
use super::budget::Meters;
use super::facts::{ReferenceSolution, longest_by_colour};
use super::{Draw, Key};
use tempter_core::maze::{Bounds, Case, Cells, Maze, Symmetry};
use tempter_core::plumbing::error::{Error, Result};
use tempter_core::plumbing::wording::number;

/// Candidates in a row that may be too cheap before the wish is taken to be impossible.
const MAX_MISSES: u32 = 400;
/// Tries at drawing one candidate.
const MAX_DRAWS: u32 = 2000;

#[derive(Clone, Copy)]
pub struct Timing {
    pub too_slow: ReferenceSolution,
    /// The cells that it has to enter.
    pub cells: u64,
    /// Whether it is an error if no cases within the bounds do that.
    pub is_required: bool,
}

impl Timing {
    /// At most `room` cases.
    pub(super) fn make(
        &self,
        bounds: &Bounds,
        room: usize,
        key: Key,
        meters: &mut Meters,
    ) -> Result<Vec<Group>> {
        let mut draw = key.stream(0);
        let mut cases = Vec::new();
        let mut seen = HashSet::new();
        let (mut counted, mut max_cost, mut misses) = (0, 0, 0);
        while cases.len() < room && misses < MAX_MISSES {
            misses += 1;
            let Some(case) = (0..MAX_DRAWS).find_map(|_| self.candidate(bounds, &mut draw)) else {
                break;
            };
            let is_proved = counted >= self.cells;
            // Once there is proof, more cases only widen the margin, and are not counted.
            let mut copies = if is_proved {
                vec![case]
            } else {
                turns(case, bounds)
            };
            copies.retain(|case| !seen.contains(case));
            copies.truncate(room - cases.len());
            if copies.is_empty() {
                continue;
            }
            let mut each = 0;
            if !is_proved {
                let missing = self.cells - counted;
                // No one case carries more than a quarter of the proof.
                let cap = missing.min(self.cells / 4).div_ceil(copies.len() as u64);
                each = self
                    .too_slow
                    .cost(&[case], cap)
                    .map_or(cap, |cost| cost.best());
                max_cost = max_cost.max(each);
                if each < missing / (room - cases.len()) as u64 {
                    continue;
                }
            }
            if meters.try_to_add(&copies, 1, 1) {
                counted += each * copies.len() as u64;
                seen.extend(copies.iter().copied());
                cases.extend(copies);
                misses = 0;
            }
        }

        if counted < self.cells {
            return Err(Error::Impossible(format!(
                "`{}` cannot be made too slow on {}: it would have to enter {} cells in one file of {} such \
                 cases, and the most expensive one found costs it {}. Allow larger boards, a larger T or more cases, \
                 or lower the time limit",
                self.too_slow,
                bounds.largest(),
                number(self.cells),
                number(room),
                number(max_cost),
            )));
        }
        Ok(cases.into_iter().map(|case| vec![case]).collect())
    }

    /// A NO on the largest board, with next to no walls.
    fn candidate(&self, bounds: &Bounds, draw: &mut Draw) -> Option<Case> {
        let size = bounds.largest();
        // The door and the walls cut fewer paths off on the rim than inside.
        let rim = size.cells().without(size.interior());
        let door = draw.cell(rim)?;
        let start = draw.cell(size.cells().without(door))?;
        let wall_count = draw.below(4);
        let walls = draw.cells(rim.without(start | door), wall_count);
        let mut maze = Maze::new(size, !walls, start, door)?;

        let shorter = 2 * u64::from(draw.below(3));
        let longest = bounds.time.high().min((maze.open_count() - 1).into());
        let distance = maze.manhattan();
        let with_parity = |time: u64, extra: u32| time - (time + u64::from(distance + extra)) % 2;
        let time = match (self.too_slow, draw.below(3)) {
            (ReferenceSolution::NoParity, _) => with_parity(longest, 1).checked_sub(shorter)?,
            // The plain DFS does not count the open cells.
            (ReferenceSolution::Plain, 0) => {
                Some(with_parity(bounds.time.high(), 0)).filter(|&time| time > longest)?
            }
            (_, 1) => Some(u64::from(longest_by_colour(&maze, maze.free())) + 2)
                .filter(|&time| time <= longest)?,
            _ => {
                maze = sealed(maze)?;
                with_parity(longest.min((maze.open_count() - 1).into()), 0).checked_sub(shorter)?
            }
        };
        Case::new(maze, time).filter(|case| bounds.allow(case))
    }
}

/// The maze with walls all round its door.
pub(super) fn sealed(maze: Maze) -> Option<Maze> {
    let beside_door: Cells = maze.door().around();
    if beside_door.meets(maze.start()) {
        None
    } else {
        Some(maze.with_walls_on(beside_door))
    }
}

/// The different turns of the case that the bounds allow.
pub(super) fn turns(case: Case, bounds: &Bounds) -> Vec<Case> {
    let mut turns = Vec::new();
    for symmetry in Symmetry::ALL {
        let turned = case.turned(symmetry);
        if bounds.allow(&turned) && !turns.contains(&turned) {
            turns.push(turned);
        }
    }
    turns
}
