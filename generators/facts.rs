//! All that a family may learn from `solve`.
//!
//! Each of these has one right value, which the problem or a reference solution's definition decides, so a
//! faster solver changes no byte. The solver's own path, node count and pruning are not like that, and
//! must never be added here.

pub use tempter_core::solve::cost::{Cost, ReferenceSolution};
pub use tempter_core::solve::frontier::count_paths;
pub use tempter_core::solve::{has_path, longest, solve, usable};

use tempter_core::maze::{Cells, Maze};

/// The longest T for which `cells`, which leave out the start, hold enough of each colour.
///
/// The solver has a bound like this one, which it is free to tighten.
pub fn longest_by_colour(maze: &Maze, cells: Cells) -> u32 {
    let like_start = (cells & maze.start().colour()).count();
    let unlike_start = cells.count() - like_start;
    if maze.manhattan().is_multiple_of(2) {
        2 * like_start.min(unlike_start)
    } else {
        2 * like_start.min(unlike_start.saturating_sub(1)) + 1
    }
}
