//! A quick proof of YES, tried before the search.
//!
//! Where two neighbouring cells of a path have two free cells beside them, the path can bulge
//! through those and be two steps longer. Starting from a shortest path, that reaches most lengths
//! on most boards at a few instructions a step. When it gets stuck, that proves nothing.

use super::colour_bound;
use crate::maze::Case;
use crate::maze::bits::{self, Cells};

/// Whether a path of length T was made. T must have the right parity. Where the path first runs
/// and where it first bulges decide whether it gets stuck, so it is tried from both corners.
#[inline]
pub fn reaches(case: &Case) -> bool {
    let (start, door) = (case.maze.start(), case.maze.door());
    let room = || {
        colour_bound(
            start,
            door,
            bits::peel(bits::flood(door, case.maze.floor()), start | door),
        )
    };
    stretch(case, lowest, lowest) || (case.steps() <= room() && (stretch(case, highest, highest)))
}

#[inline]
fn stretch(
    case: &Case,
    pick_step: impl Fn(Cells) -> Cells,
    pick_pair: impl Fn(Cells) -> Cells,
) -> bool {
    let (start, door, open) = (case.maze.start(), case.maze.door(), case.maze.open());
    // The cells within each number of steps of the door.
    let mut within = [0; 24];
    let (mut reached, mut length) = (door, 0);
    while reached & start == 0 {
        let grown = reached | bits::around(reached) & open;
        if grown == reached || length == within.len() {
            return false;
        }
        (within[length], reached, length) = (reached, grown, length + 1);
    }
    let Some(missing) = case.steps().checked_sub(length as u32) else {
        return false;
    };

    // A step is kept as its left or its upper cell.
    let (mut across, mut down, mut free, mut at): (Cells, Cells, _, _) =
        (0, 0, open ^ start, start);
    for nearer in within[..length].iter().rev() {
        let next = pick_step(bits::around(at) & nearer);
        let (first, is_across) = (at.min(next), at.max(next) == at.min(next) << 1);
        across |= if is_across { first } else { 0 };
        down |= if is_across { 0 } else { first };
        (free, at) = (free ^ next, next);
    }

    for _ in 0..missing / 2 {
        // Each free pair is known by its left or its upper cell too.
        let [above, _, before, _] = bits::steps(free);
        let (wide, tall) = (free & before, free & above);
        let [_, _, left_of, right_of] = bits::steps(down);
        let [over, under, left, right] = [
            across >> 8 & wide,
            across << 8 & wide,
            left_of & tall,
            right_of & tall,
        ];
        let pair = pick_pair(over | under | left | right);
        if pair == 0 {
            return false;
        }
        // The step and the pair make a square, whose four sides all change.
        let (corner, other) = if pair & (over | under) != 0 {
            (if pair & over != 0 { pair } else { pair >> 8 }, pair << 1)
        } else {
            (if pair & left != 0 { pair } else { pair >> 1 }, pair << 8)
        };
        across ^= corner | corner << 8;
        down ^= corner | corner << 1;
        free ^= pair | other;
    }
    true
}

#[inline]
fn lowest(set: Cells) -> Cells {
    set & set.wrapping_neg()
}

#[inline]
fn highest(set: Cells) -> Cells {
    set & 1 << (set | 1).ilog2()
}
