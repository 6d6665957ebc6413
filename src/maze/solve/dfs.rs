//! The reference: a depth-first search for a path of exactly T steps, on a 64-bit bitboard.
//!
//! Each pruning rule discards only cells or states that no path of the right length can use:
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
use super::colours::colour_bound;
use crate::{Case, Cells};

/// Most cases are over within this many nodes, before a table would pay for itself.
const THOROUGH_AFTER: u32 = 48;
/// Splitting at cut vertices costs several nodes, and pays only above a large subtree.
const SPLIT_DEPTH: u32 = 6;

/// The search spent its node budget without an answer.
pub struct OutOfNodes;

/// All that decides what lies ahead of a node.
#[derive(PartialEq, Eq, Hash)]
struct State {
    usable: Cells,
    at: u8,
    left: u8,
}

pub struct Search {
    case: Case,
    door: Cells,
    /// The number of the cell on which the dog stands with this many steps left.
    trail: [u8; 64],
    nodes: u32,
    budget: u32,
    /// A state seen before has failed: had it succeeded, the search would be over.
    seen: FxHashSet<State>,
}

impl Search {
    /// The case must not be a trivial NO, so T has the right parity and is under 64.
    pub fn new(case: &Case, budget: u32) -> Self {
        Self {
            case: *case,
            door: case.maze.door(),
            trail: [0; 64],
            nodes: 0,
            budget,
            seen: FxHashSet::default(),
        }
    }

    pub fn run(&mut self) -> Result<bool, OutOfNodes> {
        let maze = self.case.maze;
        self.visit(maze.start(), maze.free(), self.case.steps())
    }

    /// The path that a successful run found.
    pub fn path(&self) -> Vec<Cells> {
        let mut path = Vec::new();
        for left in (1..=self.case.steps()).rev() {
            path.push(Cells::numbered(self.trail[left as usize].into()));
        }
        path.push(self.door);
        path
    }

    /// `free` holds the door and the cells not yet entered.
    fn visit(&mut self, at: Cells, free: Cells, left: u32) -> Result<bool, OutOfNodes> {
        self.trail[left as usize] = at.number() as u8;
        if left == 1 {
            return Ok(at.around().meets(self.door));
        }
        self.nodes += 1;
        if self.nodes > self.budget {
            return Err(OutOfNodes);
        }

        let mut near = self.door;
        for _ in 1..left {
            let grown = near.grown(free);
            if grown == near {
                break;
            }
            near = grown;
        }
        let usable = near.without_dead_ends(at | self.door);
        if colour_bound(at, self.door, usable) < left {
            return Ok(false);
        }

        let mut moves = (at.around() & usable).without(self.door);
        // The more expensive rules pay only at a fork, and only once the search has proved not to be easy.
        if self.nodes > THOROUGH_AFTER && !moves.is_single() {
            let state = State {
                usable,
                at: at.number() as u8,
                left: left as u8,
            };
            if !self.seen.insert(state) {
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

        while !moves.is_empty() {
            let next = tightest(moves, usable);
            if self.visit(next, usable.without(next), left - 1)? {
                return Ok(true);
            }
            moves = moves.without(next);
        }
        Ok(false)
    }
}

/// A move with the fewest exits. Hugging the walls leaves the open space in one piece.
#[inline]
fn tightest(moves: Cells, free: Cells) -> Cells {
    let with_one_exit = moves.without(free.around_twice());
    if !with_one_exit.is_empty() {
        return with_one_exit.first();
    }
    let [up, down, left, right] = free.steps();
    let around_thrice = (up & down & (left | right)) | (left & right & (up | down));
    let with_two_exits = moves.without(around_thrice);
    if with_two_exits.is_empty() {
        moves.first()
    } else {
        with_two_exits.first()
    }
}
