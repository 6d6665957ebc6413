//! Every case of one board size.

use super::Scope;
use tempter_maze::{Case, Cells, Maze, Size, Span};
use tempter_plumbing::error::{Error, Result};

/// About 3 GB of text. Nobody who asks for more meant to.
const MAX_CASES: u128 = 100_000_000;

pub struct Exhaustive {
    size: Size,
    time: Span,
    pub count: u64,
}

pub fn exhaustive(size: Size, time: Span) -> Result<Exhaustive> {
    let scope = Scope {
        rows: Span::only(size.rows.into()),
        cols: Span::only(size.cols.into()),
        time,
        ..Scope::BASE
    };
    scope.check()?;

    let cells = u128::from(size.area());
    let mazes = (cells * (cells - 1)) << (cells - 2);
    let count = mazes.saturating_mul(u128::from(time.high() - time.low()) + 1);
    if count > MAX_CASES {
        return Err(Error::Invalid(format!(
            "{size} with T in {time} has {count} cases, and the most is {MAX_CASES}; \
             choose a smaller board or fewer values of T"
        )));
    }
    Ok(Exhaustive {
        size,
        time,
        count: count as u64,
    })
}

impl Exhaustive {
    /// By start, then door, then walls, then T.
    pub fn cases(self) -> impl Iterator<Item = Case> {
        let Self { size, time, .. } = self;
        let mut ends = Vec::new();
        for start in size.cells() {
            for door in size.cells().without(start) {
                ends.push((start, door));
            }
        }
        let mazes = ends.into_iter().flat_map(move |(start, door)| {
            let wall_sets = subsets(size.cells().without(start | door));
            wall_sets.filter_map(move |walls| Maze::new(size, !walls, start, door))
        });
        mazes.flat_map(move |maze| time.values().map(move |time| Case { maze, time }))
    }
}

/// In increasing order, from the empty set.
fn subsets(set: Cells) -> impl Iterator<Item = Cells> {
    std::iter::successors(Some(Cells::NONE), move |&subset| {
        if subset == set {
            return None;
        }
        // Subtracting the set adds one, with the carry passed over the bits that are not in it.
        Some(Cells::from_bits(subset.bits().wrapping_sub(set.bits())) & set)
    })
}
