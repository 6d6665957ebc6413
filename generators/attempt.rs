//! One try at making a group of cases, and the building blocks that the families share.

use super::{Draw, Scope};
use crate::maze::bits::{self, Cells};
use crate::maze::{Case, Maze};
use crate::solve;
use crate::solve::cost::{Cost, Yardstick};

/// Cases that belong side by side, such as twins. Most groups are a single case.
pub type Group = Vec<Case>;

pub struct Attempt<'a> {
    pub draw: Draw,
    pub scope: &'a Scope,
    /// Which group of the request this is, from 0.
    pub index: u64,
    /// How many tries at this group have failed.
    pub failures: u32,
    /// A number under 10,000 that stays the same from try to try, so that a choice made by it is
    /// not biased towards whatever succeeds soonest.
    pub lot: u32,
    /// Cells that [`Self::cost`] has counted, by which a hopeless request is told from a hard one.
    pub counted: u64,
}

impl Attempt<'_> {
    pub fn shape(&mut self) -> (u32, u32) {
        (
            self.draw.within(self.scope.rows) as u32,
            self.draw.within(self.scope.cols) as u32,
        )
    }

    pub fn wall_count(&mut self, (rows, cols): (u32, u32)) -> u32 {
        wall_count(rows * cols, self.draw.within(self.scope.walls))
    }

    /// A maze with its ends and walls anywhere.
    pub fn maze(&mut self) -> Option<Maze> {
        let shape = self.shape();
        self.maze_of(shape)
    }

    pub fn maze_of(&mut self, shape: (u32, u32)) -> Option<Maze> {
        self.maze_with(shape, Cells::MAX, Cells::MAX)
    }

    /// A maze with its start among `starts` and its door among `doors`.
    pub fn maze_with(&mut self, shape: (u32, u32), starts: Cells, doors: Cells) -> Option<Maze> {
        let board = bits::rectangle(shape.0, shape.1);
        let start = self.draw.cell(starts & board)?;
        let door = self.draw.cell(doors & board & !start)?;
        let count = self.wall_count(shape);
        let walls = self.draw.cells(board & !start & !door, count);
        Maze::new(shape.0, shape.1, !walls, start, door)
    }

    /// A maze built round a path of `length` steps, so that it is a YES however dense its walls.
    pub fn maze_round_path(&mut self, shape: (u32, u32), length: u32, walls: u32) -> Option<Maze> {
        let (rows, cols) = shape;
        if length + 1 + walls > rows * cols {
            return None;
        }
        let tour = self.tour(shape);
        let first = self.draw.below(rows * cols - length) as usize;
        let path = &tour[first..=first + length as usize];
        let rest = bits::rectangle(rows, cols) & !path.iter().sum::<Cells>();
        Maze::new(
            rows,
            cols,
            !self.draw.cells(rest, walls),
            path[0],
            path[length as usize],
        )
    }

    /// A random path through every cell: a zigzag, scrambled by backbite moves. Each joins an end
    /// to one of its neighbours, and drops the edge that would close the loop.
    fn tour(&mut self, (rows, cols): (u32, u32)) -> Vec<Cells> {
        let zigzag = |row, col| bits::cell(row, if row % 2 == 0 { col } else { cols - 1 - col });
        let mut tour: Vec<_> = (0..rows * cols)
            .map(|at| zigzag(at / cols, at % cols))
            .collect();
        for _ in 0..4 * rows * cols {
            if self.draw.one_in(2) {
                tour.reverse();
            }
            let bitten = self.draw.cell(bits::around(tour[0]));
            if let Some(at) = tour.iter().position(|&cell| Some(cell) == bitten) {
                tour[..at].reverse();
            }
        }
        tour
    }

    /// A T that passes the parity, distance and cell-count checks.
    pub fn plausible(&mut self, maze: Maze) -> Option<Case> {
        self.one_of(maze, self.plausible_times(&maze))
    }

    /// Like [`Self::plausible`], but each T is twice as likely as the one below it.
    pub fn demanding(&mut self, maze: Maze) -> Option<Case> {
        let times = self.plausible_times(&maze);
        let time = (0..64)
            .rev()
            .filter(|t| times >> t & 1 == 1)
            .find(|_| self.draw.one_in(2))?;
        Case::new(maze, time)
    }

    /// The maze with one of `times`, a bit each.
    pub fn one_of(&mut self, maze: Maze, times: u64) -> Option<Case> {
        Case::new(maze, self.draw.cell(times)?.trailing_zeros().into())
    }

    /// A yardstick's cost, unless it is over `cap`.
    pub fn cost(&mut self, yardstick: Yardstick, cases: &[Case], cap: u64) -> Option<Cost> {
        let cost = yardstick.cost(cases, cap);
        self.counted = self
            .counted
            .saturating_add(cost.map_or(cap, |cost| cost.worst()));
        cost
    }

    pub fn plausible_times(&self, maze: &Maze) -> u64 {
        let times = (maze.manhattan()..maze.open_count()).step_by(2);
        times
            .filter(|&time| self.scope.time.contains(time.into()))
            .map(|time| 1 << time)
            .sum()
    }
}

/// The walls that make `percent` of a board, leaving room for its ends.
pub fn wall_count(cells: u32, percent: u64) -> u32 {
    ((cells * percent as u32 + 50) / 100).min(cells.saturating_sub(2))
}

pub fn single(maze: Maze, time: u32) -> Option<Group> {
    Some(vec![Case::new(maze, time.into())?])
}

/// The case as a group, if it has this answer.
pub fn answering(answer: bool, case: Case) -> Option<Group> {
    (solve::solve(&case) == answer).then(|| vec![case])
}
