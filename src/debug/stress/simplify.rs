//! The cases that are one step simpler than a given one.
//!
//! Each has a smaller board, or else fewer open cells, a smaller T, or an end nearer the top left,
//! so shrinking always ends. Walls are added and never removed: the fewer the open cells, the
//! fewer the paths to trace by hand.

use tempter_maze::{Bounds, Case, Cells, Maze, Size, Symmetry, solve};

/// The case that is simpler than all others.
pub fn simplest(bounds: &Bounds) -> Case {
    let size = bounds.smallest();
    let maze = Maze::new(size, Cells::NONE, Cells::at(0, 0), Cells::at(0, 1));
    Case {
        maze: maze.expect("a board has at least two columns"),
        time: bounds.time.low(),
    }
}

/// The most promising first, all within the bounds.
pub fn simpler(case: Case, bounds: &Bounds) -> Vec<Case> {
    let mut cases = Vec::new();
    add_smaller_boards(&mut cases, case, bounds);
    add_more_walls(&mut cases, case);
    add_first_or_last_step_taken(&mut cases, case);
    add_smaller_times(&mut cases, case);
    add_earlier_ends(&mut cases, case);
    cases.retain(|case| bounds.allow(case));
    cases
}

/// Taking cells away shortens the paths, so T has to be allowed to follow.
fn add_sooner_by(cases: &mut Vec<Case>, maze: Maze, time: u64, reductions: &[u64]) {
    for reduction in reductions {
        cases.extend(Case::new(maze, time.saturating_sub(*reduction)));
    }
}

fn add_smaller_boards(cases: &mut Vec<Case>, case: Case, bounds: &Bounds) {
    for line in lines(bounds) {
        let Some(maze) = line.removed_from(case.maze) else {
            continue;
        };
        add_sooner_by(cases, maze, case.time, &[0, 1, 2, 3, 4]);
        if let Some(longest) = solve::longest(&maze) {
            for time in [longest, longest + 2].map(u64::from) {
                if time < case.time {
                    cases.push(Case { maze, time });
                }
            }
        }
    }
}

fn add_more_walls(cases: &mut Vec<Case>, case: Case) {
    let floor = case.maze.floor();
    let useless = floor.without(solve::usable(&case.maze));
    for walls in [floor, useless].into_iter().chain(floor) {
        if !walls.is_empty() {
            add_sooner_by(cases, case.maze.with_walls_on(walls), case.time, &[0, 2]);
        }
    }
}

fn add_first_or_last_step_taken(cases: &mut Vec<Case>, case: Case) {
    let floor = case.maze.floor();
    for moved in with_an_end_moved(case.maze, |end| end.around() & floor) {
        add_sooner_by(cases, moved.with_open(floor), case.time, &[1]);
    }
}

fn add_smaller_times(cases: &mut Vec<Case>, case: Case) {
    let old = case.time;
    for time in [1, 2, old / 4 * 2, old / 2, old - 1, old.saturating_sub(2)] {
        if time < old {
            cases.extend(Case::new(case.maze, time));
        }
    }
}

/// An end swaps places with a cell that is within two steps and comes before it.
fn add_earlier_ends(cases: &mut Vec<Case>, case: Case) {
    let maze = case.maze;
    let targets = |end: Cells| end.earlier() & maze.board() & (end | end.around()).around();
    for moved in with_an_end_moved(maze, targets) {
        let took_floor = moved.ends().meets(maze.floor());
        let open = if took_floor {
            maze.open()
        } else {
            maze.floor()
        };
        cases.push(case.with_maze(moved.with_open(open)));
    }
}

fn with_an_end_moved(maze: Maze, targets: impl Fn(Cells) -> Cells) -> Vec<Maze> {
    let mut mazes = Vec::new();
    for start in targets(maze.start()) {
        mazes.extend(maze.with_ends(start, maze.door()));
    }
    for door in targets(maze.door()) {
        mazes.extend(maze.with_ends(maze.start(), door));
    }
    mazes
}

/// The whole file without one row or one column, for cases that fail only by how they overlap.
pub fn all_without_a_line(cases: &[Case], bounds: &Bounds) -> Vec<Vec<Case>> {
    let mut files = Vec::new();
    for line in lines(bounds) {
        let shorten =
            |case: &Case| case.with_maze(line.removed_from(case.maze).unwrap_or(case.maze));
        files.push(cases.iter().map(shorten).collect());
    }
    files
}

/// A row or a column.
#[derive(Clone, Copy)]
struct Line {
    /// What makes it a row.
    symmetry: Symmetry,
    index: u32,
    /// How many such lines a board has to keep.
    fewest: u32,
}

/// The rows and then the columns, the last first.
fn lines(bounds: &Bounds) -> Vec<Line> {
    let mut lines = Vec::new();
    for (symmetry, span) in [
        (Symmetry::IDENTITY, bounds.rows),
        (Symmetry::TRANSPOSE, bounds.cols),
    ] {
        for index in (0..span.high() as u32).rev() {
            lines.push(Line {
                symmetry,
                index,
                fewest: span.low() as u32,
            });
        }
    }
    lines
}

impl Line {
    /// `None` if the line holds an end, or the board cannot spare it.
    fn removed_from(self, maze: Maze) -> Option<Maze> {
        let maze = maze.turned(self.symmetry);
        if maze.rows() <= self.index || maze.rows() <= self.fewest {
            return None;
        }
        let size = Size::new(maze.rows() - 1, maze.cols());
        let smaller = maze.mapped(size, |cell| match cell.row().cmp(&self.index) {
            std::cmp::Ordering::Less => cell,
            std::cmp::Ordering::Equal => Cells::NONE,
            std::cmp::Ordering::Greater => Cells::at(cell.row() - 1, cell.col()),
        })?;
        Some(smaller.turned(self.symmetry))
    }
}
