//! Every case of one board size.

use super::{Scope, Span};
use crate::maze::{Case, Maze, bits};
use crate::plumbing::error::{Result, refused};

/// About 3 GB of text. Nobody who asks for more meant to.
const MOST_CASES: u128 = 100_000_000;

/// How many cases there are, and the cases: by start, then door, then walls, then T.
pub fn exhaustive(rows: u32, cols: u32, time: Span) -> Result<(u64, impl Iterator<Item = Case>)> {
    let side = |side: u32| Span::new(side.into(), side.into());
    Scope {
        rows: side(rows),
        cols: side(cols),
        time,
        ..Scope::CONTEST
    }
    .check()?;
    let cells = u128::from(rows * cols);
    let mazes = (cells * (cells - 1)) << (cells - 2);
    let count = mazes.saturating_mul(u128::from(time.high() - time.low()) + 1);
    if count > MOST_CASES {
        return Err(refused!(
            "{rows}×{cols} with T in {time} has {count} cases, and the most is {MOST_CASES}; \
             choose a smaller board or fewer values of T"
        ));
    }
    let board = bits::rectangle(rows, cols);
    let ends = bits::each(board).flat_map(move |s| bits::each(board ^ s).map(move |d| (s, d)));
    let mazes = ends.flat_map(move |(start, door)| {
        let floor = board ^ start ^ door;
        // Subtracting the set and masking steps through its subsets in increasing order.
        let next = move |walls: &u64| Some(walls.wrapping_sub(floor) & floor).filter(|&w| w != 0);
        std::iter::successors(Some(0), next)
            .filter_map(move |walls| Maze::new(rows, cols, !walls, start, door))
    });
    Ok((
        count as u64,
        mazes.flat_map(move |maze| time.values().map(move |time| Case { maze, time })),
    ))
}
