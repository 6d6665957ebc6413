//! Answers: the solver, its independent cross-check, reasons, and the reference solutions' costs.

mod blocks;
mod colours;
pub mod cost;
mod dfs;
mod explain;
pub mod frontier;
pub mod ladder;
mod reference_solution;
mod stretch;
#[cfg(test)]
mod tests;
mod tree_size;

pub use colours::colour_bound;
pub use explain::{Evidence, Reason, evidence, usable};
pub use reference_solution::has_room;
pub use tree_size::{Dog, TreeSize};

use crate::{Case, Cells, Maze, Position};
use dfs::{OutOfNodes, Search};

/// Up to this area the search never hands over, which keeps the two engines independent there.
const LARGEST_SMALL_BOARD: u32 = 36;
/// About what the frontier engine needs for 8×8, so handing over at most doubles the time.
const LARGE_BOARD_NODES: u32 = 4_000;

/// Whether the dog can stand on the door at exactly second T.
pub fn solve(case: &Case) -> bool {
    if case.is_trivial_no() {
        return false;
    }
    if stretch::reaches(case) {
        return true;
    }
    match Search::new(case, node_budget(case)).run() {
        Ok(found) => found,
        Err(OutOfNodes) => frontier::solve(case),
    }
}

fn node_budget(case: &Case) -> u32 {
    if case.maze.size().area() > LARGEST_SMALL_BOARD {
        LARGE_BOARD_NODES
    } else {
        u32::MAX
    }
}

/// A path of exactly T steps, as the T + 1 cells from the start to the door.
///
/// Where there are several, which one is returned may change between releases.
pub fn find_path(case: &Case) -> Option<Vec<Position>> {
    let cells = path_cells(case)?;
    Some(cells.into_iter().map(Position::of).collect())
}

fn path_cells(case: &Case) -> Option<Vec<Cells>> {
    if case.is_trivial_no() {
        return None;
    }
    let mut search = Search::new(case, node_budget(case));
    match search.run() {
        Ok(true) => Some(search.path()),
        Ok(false) => None,
        Err(OutOfNodes) => path_by_first_step(case),
    }
}

/// The frontier engine knows no paths, but it can say which first step keeps one alive.
fn path_by_first_step(case: &Case) -> Option<Vec<Cells>> {
    let start = case.maze.start();
    for next in start.around() & case.maze.floor() {
        if let Some(rest) = case.after_step(next)
            && solve(&rest)
        {
            let mut path = path_cells(&rest)?;
            path.insert(0, start);
            return Some(path);
        }
    }
    None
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
    let possible = (maze.distance()?..maze.open_count()).step_by(2);
    possible.rev().find(|&length| has_path(maze, length))
}
