//! The size of a DFS's tree where no success ends the search, so that the order of moves does not matter.
//!
//! What lies below a cell depends only on the cell, the steps left and the cells that can still be reached.
//! Many paths lead to the same three, so a table of them counts a billion cells in a few million steps.
//!
//! An estimate takes microseconds. It goes down the tree one level at a time and keeps an even sample of
//! each, in which every path stands for those that were dropped (Rubinstein's stochastic enumeration).
//! `tests.rs` checks both against a naive search.

use super::reference_solution::{ReferenceSolution, has_room};
use crate::{Case, Cells, Maze};

/// A tree this small is counted before a table would pay for itself.
const SMALL_TREE: u64 = 10_000;
/// So is one with so few cells in reach, or so few steps left.
const FEW_CELLS: u32 = 10;
const FEW_STEPS: u32 = 5;
/// The table has a slot for so many cells that may have to be counted, within these sizes. The largest takes 6 MB.
const CELLS_PER_SLOT: u64 = 256;
const SLOTS: (u64, u64) = (1 << 8, 1 << 18);
/// So many steps are enough for every cell, and then for any way to the door.
pub(super) const ENDLESS: u32 = 80;
/// 2⁶⁴ over the golden ratio, for Fibonacci hashing.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
/// The weight of a path that stands only for itself.
const ONE: u128 = 1 << 16;

/// The end of a path.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dog {
    pub at: Cells,
    /// The open cells that are not on the path.
    pub free: Cells,
    pub left: u32,
}

impl Dog {
    #[inline]
    pub fn at_start(case: &Case) -> Self {
        Self {
            at: case.maze.start(),
            free: case.maze.free(),
            left: case.steps(),
        }
    }

    #[inline]
    pub fn exits(self) -> Cells {
        self.at.around() & self.free
    }

    #[inline]
    pub fn moved_to(self, next: Cells) -> Self {
        Self {
            at: next,
            free: self.free.without(next),
            left: self.left - 1,
        }
    }

    /// About the most cells that a search can enter from there. Each free cell multiplies it by 1.6.
    #[inline]
    pub fn largest_tree(self) -> u64 {
        1 << (self.free.count() * 7 / 10)
    }

    /// Whether its path can go on to a success, which the reference decides.
    pub fn can_arrive(self, maze: &Maze) -> bool {
        let door = maze.door();
        if self.left == 0 || !door.meets(self.free) {
            return self.left == 0 && self.at == door;
        }
        let rest = Maze::new(maze.size(), self.free, self.at, door);
        rest.is_some_and(|rest| super::has_path(&rest, self.left))
    }
}

/// What a sample of the tree shows.
pub struct Sample {
    /// An estimate of [`TreeSize::count`].
    pub cells: u64,
    /// Whether one of its paths was a success.
    pub arrives: bool,
}

/// For one reference solution and one door.
pub struct TreeSize {
    solution: ReferenceSolution,
    door: Cells,
    /// For each number of steps left, the cells from which the program searches on.
    onward: [Cells; ENDLESS as usize + 1],
    /// A hash table in which a new entry replaces an old one. It is made when first needed.
    known: Vec<Known>,
}

#[derive(Clone, Copy, Default)]
struct Known {
    /// The cells in reach, the number of the dog's cell and the steps left.
    state: (Cells, u32, u32),
    cells: u64,
}

impl TreeSize {
    pub fn new(solution: ReferenceSolution, door: Cells) -> Self {
        Self {
            solution,
            door,
            onward: solution.onward(door),
            known: Vec::new(),
        }
    }

    /// Whether the program searches on from there.
    #[inline]
    pub fn goes_on(&self, dog: Dog) -> bool {
        dog.at.meets(self.onward[dog.left.min(ENDLESS) as usize])
            && (self.solution != ReferenceSolution::Pruned || has_room(dog, self.door))
    }

    /// The cells entered after the dog's, or any number past the cap.
    pub fn count(&mut self, dog: Dog, cap: u64) -> u64 {
        let dog = self.with_depth_stop(dog);
        if !self.goes_on(dog) {
            return 0;
        }
        if self.solution != ReferenceSolution::Pruned {
            let cells = self.walk(dog, cap.min(SMALL_TREE));
            if cells <= SMALL_TREE || cells > cap {
                return cells;
            }
        }
        let slots = (cap.min(dog.largest_tree()) / CELLS_PER_SLOT)
            .clamp(SLOTS.0, SLOTS.1)
            .next_power_of_two() as usize;
        if self.known.len() < slots {
            self.known = vec![Known::default(); slots];
        }
        self.look_up(dog, cap)
    }

    /// Keeps `width` paths of each length. Another `salt` keeps others.
    pub fn sample(&self, dog: Dog, width: usize, salt: u64) -> Sample {
        let dog = self.with_depth_stop(dog);
        let mut level = Vec::with_capacity(width);
        let mut next = Vec::with_capacity(3 * width);
        level.extend(self.goes_on(dog).then_some(dog));
        let (mut weight, mut total, mut arrives) = (ONE, 0, false);
        while !level.is_empty() {
            let mut entered = 0;
            for dog in level.drain(..) {
                arrives |= dog.left == 1 && dog.exits().meets(self.door);
                for cell in dog.exits() {
                    entered += 1;
                    let moved = dog.moved_to(cell);
                    if self.goes_on(moved) {
                        next.push(moved);
                    }
                }
            }
            total += weight * entered;
            if next.len() <= width {
                std::mem::swap(&mut level, &mut next);
                continue;
            }
            weight = weight * next.len() as u128 / width as u128;
            // At even strides, which are in fixed point, from a first place that looks random.
            let stride = (next.len() << 16) / width;
            let first = ((total as u64 + salt).wrapping_mul(MIXER) >> 32) as usize % stride;
            level.extend((0..width).map(|place| next[(first + place * stride) >> 16]));
            next.clear();
        }
        Sample {
            cells: u64::try_from(total / ONE).unwrap_or(u64::MAX),
            arrives,
        }
    }

    fn with_depth_stop(&self, dog: Dog) -> Dog {
        let left = match self.solution {
            ReferenceSolution::NoDepthStop => ENDLESS,
            _ => dog.left.min(ENDLESS),
        };
        Dog { left, ..dog }
    }

    /// The program goes on from the dog's cell.
    fn look_up(&mut self, mut dog: Dog, cap: u64) -> u64 {
        let exits = dog.exits();
        if exits.is_single() {
            let moved = dog.moved_to(exits);
            return 1 + if self.goes_on(moved) {
                self.look_up(moved, cap)
            } else {
                0
            };
        }
        dog.free = dog.at.flood(dog.free).without(dog.at);
        let is_small = dog.free.count() <= FEW_CELLS || dog.left <= FEW_STEPS;
        if self.solution != ReferenceSolution::Pruned {
            if is_small {
                return self.walk(dog, cap);
            }
            // With time enough for every cell in reach, more time changes nothing.
            let at_last_cell = dog.left.saturating_sub(dog.free.count());
            let near = self.onward[at_last_cell as usize];
            if dog.free.without(near | self.door).is_empty() && at_last_cell > 0 {
                dog.left = ENDLESS;
            }
        }
        let state = (dog.free, dog.at.number(), dog.left);
        let hash = (dog.free.bits() ^ u64::from(state.1 << 7 | state.2).wrapping_mul(MIXER))
            .wrapping_mul(MIXER);
        let slot = (hash >> (u64::BITS - self.known.len().ilog2())) as usize;
        if self.known[slot].state == state {
            return self.known[slot].cells;
        }
        let mut cells = 0;
        for next in exits {
            cells += 1;
            let moved = dog.moved_to(next);
            if self.goes_on(moved) {
                cells += self.look_up(moved, cap.saturating_sub(cells));
            }
            if cells > cap {
                return cells;
            }
        }
        self.known[slot] = Known { state, cells };
        cells
    }

    /// The same with no table and no flood fill.
    fn walk(&self, dog: Dog, cap: u64) -> u64 {
        self.walk_from(dog.at, dog.free, dog.left as usize, cap)
    }

    /// The dog is taken apart, so that it stays in registers.
    fn walk_from(&self, mut at: Cells, mut free: Cells, mut left: usize, cap: u64) -> u64 {
        let mut cells = 0;
        loop {
            let exits = at.around() & free;
            left -= 1;
            cells += u64::from(exits.count());
            let mut going = exits & self.onward[left];
            // All moves but the last recurse, and the last carries on in the outer loop.
            loop {
                if going.is_empty() || cells > cap {
                    return cells;
                }
                at = going.first();
                going ^= at;
                if going.is_empty() {
                    break;
                }
                cells += self.walk_from(at, free ^ at, left, cap);
            }
            free ^= at;
        }
    }
}
