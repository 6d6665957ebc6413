//! The reference: a depth-first search for a path of exactly T steps, on a 64-bit bitboard.
//!
//! Each cut discards only cells or states that no path of the right length can use:
//!
//! - **reachability**: the rest of the path is connected to the door, and starts within the steps
//!   that are left;
//! - **dead ends**: every cell inside a path has two neighbours on it;
//! - **colours**: a path alternates between the chessboard's colours, so the scarcer one bounds it;
//! - **failed states**: what lies ahead depends only on the cell, the time and the usable cells;
//! - **cut vertices**: see `blocks.rs`.
//!
//! Exponential at worst. `tests.rs` checks it against a naive enumeration.

use rustc_hash::FxHashSet;

use super::blocks;
use crate::maze::Case;
use crate::maze::bits::{self, Cells};

/// Most cases are over within this many nodes, before a table would pay for itself.
const THOROUGH_AFTER: u32 = 48;
/// Splitting at cut vertices costs several nodes, and pays only above a large subtree.
const SPLIT_DEPTH: u32 = 6;
/// About what the frontier engine needs for 8×8, so handing over at most doubles the time. A
/// contest board is never handed over, which keeps the two engines independent there.
const LARGE_BOARD_NODES: u32 = 4_000;

/// The search spent its node budget without an answer.
pub struct OutOfNodes;

pub struct Search {
    case: Case,
    door: Cells,
    /// The cell on which the dog stands with this many steps left.
    trail: [u8; 64],
    nodes: u32,
    budget: u32,
    failed: FxHashSet<(Cells, u8, u8)>,
}

impl Search {
    /// The case must not be a trivial NO, so T has the right parity and is under 64.
    pub fn new(case: &Case) -> Self {
        let is_large = case.maze.rows() * case.maze.cols() > 36;
        Self {
            case: *case,
            door: case.maze.door(),
            trail: [0; 64],
            nodes: 0,
            budget: if is_large {
                LARGE_BOARD_NODES
            } else {
                u32::MAX
            },
            failed: FxHashSet::default(),
        }
    }

    pub fn run(&mut self) -> Result<bool, OutOfNodes> {
        let maze = self.case.maze;
        self.visit(maze.start(), maze.open() ^ maze.start(), self.case.steps())
    }

    /// The path that a successful run found.
    pub fn path(&self) -> Vec<Cells> {
        let walked = self.trail[1..=self.case.steps() as usize].iter().rev();
        walked.map(|&index| 1 << index).chain([self.door]).collect()
    }

    /// `free` holds the door and the cells not yet entered.
    fn visit(&mut self, at: Cells, free: Cells, left: u32) -> Result<bool, OutOfNodes> {
        self.trail[left as usize] = at.trailing_zeros() as u8;
        if left == 1 {
            return Ok(bits::around(at) & self.door != 0);
        }
        self.nodes += 1;
        if self.nodes > self.budget {
            return Err(OutOfNodes);
        }

        let mut near = self.door;
        for _ in 1..left {
            let grown = near | bits::around(near) & free;
            if grown == near {
                break;
            }
            near = grown;
        }
        let usable = bits::peel(near, at | self.door);
        if colour_bound(at, self.door, usable) < left {
            return Ok(false);
        }

        let mut moves = bits::around(at) & usable & !self.door;
        // The dearer cuts pay only at a fork, and only once the search has proved not to be easy.
        if self.nodes > THOROUGH_AFTER && !moves.is_power_of_two() {
            // A state seen before has failed: had it succeeded, the search would be over.
            if !self
                .failed
                .insert((usable, self.trail[left as usize], left as u8))
            {
                return Ok(false);
            }
            if left + SPLIT_DEPTH > self.case.steps() {
                let chain = blocks::chain(at, self.door, usable);
                if chain.longest < left {
                    return Ok(false);
                }
                moves &= chain.cells;
            }
        }
        while moves != 0 {
            let next = tightest(moves, usable);
            if self.visit(next, usable ^ next, left - 1)? {
                return Ok(true);
            }
            moves ^= next;
        }
        Ok(false)
    }
}

/// A move with the fewest exits. Hugging the walls leaves the open space in one piece.
#[inline]
fn tightest(moves: Cells, free: Cells) -> Cells {
    let [up, down, left, right] = bits::steps(free);
    let two = bits::around_twice(free);
    let three = (up & down & (left | right)) | (left & right & (up | down));
    let best = [moves & !two, moves & !three]
        .into_iter()
        .find(|&set| set != 0)
        .unwrap_or(moves);
    best & best.wrapping_neg()
}

/// The most steps from `from` to `to` that the colours of `cells` allow. `cells` holds `to` but
/// not `from`.
#[inline]
pub fn colour_bound(from: Cells, to: Cells, cells: Cells) -> u32 {
    let same = (cells & bits::colour(from)).count_ones();
    let other = (cells & !bits::colour(from)).count_ones();
    if to & bits::colour(from) != 0 {
        2 * same.min(other)
    } else {
        2 * same.min(other.saturating_sub(1)) + 1
    }
}
