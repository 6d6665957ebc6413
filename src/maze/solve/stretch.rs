//! A quick proof of YES, tried before the search.
//!
//! Where two neighbouring cells of a path have two free cells beside them, the path can bulge
//! through those and be two steps longer. Starting from a shortest path, that reaches most lengths
//! on most boards at a few instructions a step. When it gets stuck, that proves nothing.

use super::colours::colour_bound;
use crate::Direction::{Down, Left, Right, Up};
use crate::{Case, Cells};

/// A longer shortest path is a corridor, on which the search is quick anyway.
const LONGEST_START: usize = 24;

/// Whether a path of length T was made. T must have the right parity. Where the path first runs
/// and where it first bulges decide whether it gets stuck, so it is tried from both corners.
#[inline]
pub fn reaches(case: &Case) -> bool {
    if stretch(case, Cells::first) {
        return true;
    }
    let maze = &case.maze;
    let usable = maze
        .door()
        .flood(maze.floor())
        .without_dead_ends(maze.ends());
    case.steps() <= colour_bound(maze.start(), maze.door(), usable) && stretch(case, Cells::last)
}

/// `pick` chooses one member of a set.
#[inline]
fn stretch(case: &Case, pick: impl Fn(Cells) -> Cells + Copy) -> bool {
    let Some(mut path) = Path::shortest(case, pick) else {
        return false;
    };
    while path.length < case.steps() {
        if !path.bulge(pick) {
            return false;
        }
    }
    path.length == case.steps()
}

/// A path, as the set of its steps.
struct Path {
    /// The left cell of each sideways step.
    across: Cells,
    /// The upper cell of each other step.
    down: Cells,
    free: Cells,
    length: u32,
}

impl Path {
    #[inline]
    fn shortest(case: &Case, pick: impl Fn(Cells) -> Cells) -> Option<Self> {
        let maze = &case.maze;
        // The cells within each number of steps of the door.
        let mut within = [Cells::NONE; LONGEST_START];
        let mut reached = maze.door();
        let mut length = 0;
        while !reached.meets(maze.start()) {
            let grown = reached.grown(maze.open());
            if grown == reached || length == LONGEST_START {
                return None;
            }
            within[length] = reached;
            reached = grown;
            length += 1;
        }

        let mut path = Self {
            across: Cells::NONE,
            down: Cells::NONE,
            free: maze.free(),
            length: length as u32,
        };
        let mut at = maze.start();
        for &nearer in within[..length].iter().rev() {
            let next = pick(at.around() & nearer);
            let step = at | next;
            path.across |= step & step.step(Left);
            path.down |= step & step.step(Up);
            path.free ^= next;
            at = next;
        }
        Some(path)
    }

    /// Makes the path two steps longer, if a step has a free pair of cells beside it.
    #[inline]
    fn bulge(&mut self, pick: impl Fn(Cells) -> Cells) -> bool {
        // Like a step, a pair is known by its left or its upper cell.
        let wide_pairs = self.free & self.free.step(Left);
        let tall_pairs = self.free & self.free.step(Up);
        let above = self.across.step(Up) & wide_pairs;
        let below = self.across.step(Down) & wide_pairs;
        let left = self.down.step(Left) & tall_pairs;
        let right = self.down.step(Right) & tall_pairs;
        let pair = pick(above | below | left | right);
        if pair.is_empty() {
            return false;
        }

        // The step and the pair make a square, whose four sides all change.
        let (top_left, partner) = if pair.meets(above) {
            (pair, pair.step(Right))
        } else if pair.meets(below) {
            (pair.step(Up), pair.step(Right))
        } else if pair.meets(left) {
            (pair, pair.step(Down))
        } else {
            (pair.step(Left), pair.step(Down))
        };
        self.across ^= top_left | top_left.step(Down);
        self.down ^= top_left | top_left.step(Right);
        self.free ^= pair | partner;
        self.length += 2;
        true
    }
}
