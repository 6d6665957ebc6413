//! Answers: the reference search, its independent cross-check, reasons, and the yardsticks' costs.

mod blocks;
pub mod cost;
mod dfs;
mod explain;
pub mod frontier;
pub mod relaxed;
mod stretch;
#[cfg(test)]
mod tests;

pub use dfs::colour_bound;
pub use explain::{Evidence, Explanation, Reason, evidence, explain, usable};

use crate::maze::bits::{self, Cells};
use crate::maze::{Case, Maze, Position};
use dfs::{OutOfNodes, Search};

/// Whether the dog can stand on the door at exactly second T.
pub fn solve(case: &Case) -> bool {
    if case.is_trivial_no() {
        return false;
    }
    stretch::reaches(case)
        || Search::new(case)
            .run()
            .unwrap_or_else(|OutOfNodes| frontier::solve(case))
}

/// A path of exactly T steps, as the T + 1 cells from the start to the door.
///
/// Where there are several, which one is returned may change between releases.
pub fn find_path(case: &Case) -> Option<Vec<Position>> {
    Some(path_cells(case)?.into_iter().map(Position::of).collect())
}

fn path_cells(case: &Case) -> Option<Vec<Cells>> {
    if case.is_trivial_no() {
        return None;
    }
    let mut search = Search::new(case);
    match search.run() {
        Ok(found) => found.then(|| search.path()),
        // The frontier engine knows no paths, but it can say which first step keeps one alive.
        Err(OutOfNodes) => {
            let maze = case.maze;
            let rest = bits::each(bits::around(maze.start()) & maze.floor())
                .filter_map(|next| maze.with_ends(next, maze.door()))
                .filter_map(|moved| Case::new(moved.with_open(maze.floor()), case.time - 1))
                .find(solve)?;
            Some([vec![maze.start()], path_cells(&rest)?].concat())
        }
    }
}

/// The answer to each case.
pub fn answers(cases: &[Case]) -> Vec<bool> {
    cases.iter().map(solve).collect()
}

/// Whether the maze has a path of this length.
pub fn has_path(maze: &Maze, length: u32) -> bool {
    Case::new(*maze, length.into()).is_some_and(|case| solve(&case))
}

/// The length of the longest path, if the door can be reached.
pub fn longest(maze: &Maze) -> Option<u32> {
    (maze.distance()?..maze.open_count())
        .step_by(2)
        .rev()
        .find(|&length| has_path(maze, length))
}
