//! Cases on a board with no walls, where a search that lacks some pruning is slow by a wide margin. They depend on no seed.

use tempter_generators::Key;
use tempter_maze::{Bounds, Case, Cells, Maze, Size};

/// With so many copies of a case in one file, no program is near its limit.
pub const COPIES: usize = 100;
/// On so few open cells, even a search with no pruning is quick.
pub const FEW_CELLS: u32 = 20;
const DRAWS: usize = 2000;
/// The cases are tuned for boards of up to so many cells.
const MAX_AREA: u32 = 36;

pub fn board(bounds: &Bounds) -> Option<Size> {
    let sizes = bounds
        .sizes()
        .into_iter()
        .filter(|size| size.area() <= MAX_AREA);
    sizes.max_by_key(|size| (size.area(), size.rows.min(size.cols)))
}

/// The door is on the rim, where it cuts off the fewest paths.
pub fn open_mazes(size: Size) -> impl Iterator<Item = Maze> {
    let mut draw = Key::new(0).stream(0);
    (0..DRAWS).filter_map(move |_| {
        let door = draw.cell(size.cells().without(size.interior()))?;
        let start = draw.cell(size.cells().without(door))?;
        Maze::new(size, Cells::ALL, start, door)
    })
}

pub fn long_case(maze: Maze, bounds: &Bounds, has_right_parity: bool) -> Option<Case> {
    let longest = bounds.time.high().min((maze.open_count() - 3).into());
    let cases = [longest, longest - 1]
        .into_iter()
        .filter_map(|time| Case::new(maze, time));
    cases
        .filter(|case| bounds.allow(case))
        .find(|case| case.has_right_parity() == has_right_parity)
}

/// A file that only a search with parity pruning can finish.
pub fn wrong_parity_file(bounds: &Bounds) -> Option<Vec<Case>> {
    let case = open_mazes(board(bounds)?).find_map(|maze| long_case(maze, bounds, false))?;
    Some(vec![case; COPIES.min(bounds.max_cases)])
}
