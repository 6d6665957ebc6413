//! The tries at making one group of cases, and the building blocks that the families share.

use super::{Draw, Scope};
use tempter_maze::solve::cost::{Cost, ReferenceSolution};
use tempter_maze::solve::solve;
use tempter_maze::{Case, Cells, Lengths, Maze, Size, Span};

/// Cases that belong side by side, such as twins. Most groups are a single case.
pub type Group = Vec<Case>;

pub struct Attempt {
    pub draw: Draw,
    pub scope: Scope,
    /// Which group of the request this is, from 0.
    pub index: u64,
    /// How many tries at this group came before.
    pub tries: u32,
    /// A number under 10,000 that stays the same from try to try, so that a choice made by it is
    /// not biased towards whatever succeeds soonest.
    pub roll: u32,
    /// Cells that [`Self::cost`] has counted, by which a hopeless request is told from a hard one.
    pub counted: u64,
}

impl Attempt {
    pub fn size(&mut self) -> Size {
        let rows = self.draw.within(self.scope.rows);
        let cols = self.draw.within(self.scope.cols);
        Size::new(rows as u32, cols as u32)
    }

    /// One try of another family, on boards of this size.
    pub fn on_boards_of(
        &mut self,
        size: Size,
        make: fn(&mut Self) -> Option<Group>,
    ) -> Option<Group> {
        let own_scope = self.scope;
        self.scope.rows = Span::only(size.rows.into());
        self.scope.cols = Span::only(size.cols.into());
        let group = make(self);
        self.scope = own_scope;
        group
    }

    pub fn wall_count(&mut self, size: Size) -> u32 {
        size.wall_count(self.draw.within(self.scope.walls))
    }

    /// A maze with its ends and walls anywhere.
    pub fn maze(&mut self) -> Option<Maze> {
        let size = self.size();
        self.maze_of(size)
    }

    pub fn maze_of(&mut self, size: Size) -> Option<Maze> {
        self.maze_with(size, Cells::ALL, Cells::ALL)
    }

    /// A maze with its start among `starts` and its door among `doors`.
    pub fn maze_with(&mut self, size: Size, starts: Cells, doors: Cells) -> Option<Maze> {
        let board = size.cells();
        let start = self.draw.cell(starts & board)?;
        let door = self.draw.cell(doors & board.without(start))?;
        let count = self.wall_count(size);
        let walls = self.draw.cells(board.without(start | door), count);
        Maze::new(size, !walls, start, door)
    }

    /// A maze built round a path of `length` steps, so that it is a YES however dense its walls.
    pub fn maze_round_path(&mut self, size: Size, length: u32, walls: u32) -> Option<Maze> {
        if length + 1 + walls > size.area() {
            return None;
        }
        let tour = self.tour(size);
        let first = self.draw.below(size.area() - length) as usize;
        let last = first + length as usize;
        let path = tour[first..=last].iter().copied().collect();
        let walls = self.draw.cells(size.cells().without(path), walls);
        Maze::new(size, !walls, tour[first], tour[last])
    }

    /// A random path through every cell: a zigzag, scrambled by backbite moves. Each joins an end
    /// to one of its neighbours, and drops the edge that would close the loop.
    fn tour(&mut self, size: Size) -> Vec<Cells> {
        let mut tour = Vec::new();
        for row in 0..size.rows {
            for step in 0..size.cols {
                let col = if row % 2 == 0 {
                    step
                } else {
                    size.cols - 1 - step
                };
                tour.push(Cells::at(row, col));
            }
        }
        for _ in 0..4 * size.area() {
            if self.draw.one_in(2) {
                tour.reverse();
            }
            let bitten = self.draw.cell(tour[0].around());
            if let Some(place) = tour.iter().position(|&cell| Some(cell) == bitten) {
                tour[..place].reverse();
            }
        }
        tour
    }

    /// The maze with a T that passes the parity, distance and cell-count checks.
    pub fn with_plausible_time(&mut self, maze: Maze) -> Option<Case> {
        self.with_one_of(maze, self.plausible_times(&maze))
    }

    /// Like [`Self::with_plausible_time`], but each T is twice as likely as the one below it.
    pub fn with_long_time(&mut self, maze: Maze) -> Option<Case> {
        for time in self.plausible_times(&maze).iter().rev() {
            if self.draw.one_in(2) {
                return Case::new(maze, time.into());
            }
        }
        None
    }

    pub fn with_one_of(&mut self, maze: Maze, times: Lengths) -> Option<Case> {
        Case::new(maze, self.draw.length(times)?.into())
    }

    /// A reference solution's cost, unless it is over `cap`.
    pub fn cost(&mut self, solution: ReferenceSolution, cases: &[Case], cap: u64) -> Option<Cost> {
        let cost = solution.cost(cases, cap);
        let counted = cost.map_or(cap, |cost| cost.worst());
        self.counted = self.counted.saturating_add(counted);
        cost
    }

    fn plausible_times(&self, maze: &Maze) -> Lengths {
        let mut times = Lengths::NONE;
        for time in (maze.manhattan()..maze.open_count()).step_by(2) {
            if self.scope.time.contains(time) {
                times.insert(time);
            }
        }
        times
    }
}

/// The door and the walls lie on the rim of the open cells, where they cut off the fewest paths.
pub fn open_maze(size: Size, walls: u32, draw: &mut Draw) -> Option<Maze> {
    let mut open = size.cells();
    let rim = |open: Cells| {
        open.into_iter()
            .filter(|cell| (cell.around() & open).count() < 4)
            .collect::<Cells>()
    };
    let corners = |open: Cells| {
        open.into_iter()
            .filter(|cell| (cell.around() & open).count() < 3)
            .collect::<Cells>()
    };
    for _ in 0..walls {
        let places = if draw.one_in(4) {
            rim(open)
        } else {
            corners(open)
        };
        open ^= draw.cell(places)?;
    }
    let places = if draw.one_in(2) {
        rim(open)
    } else {
        corners(open)
    };
    let door = draw.cell(places)?;
    Maze::new(size, open, draw.cell(open.without(door))?, door)
}

pub fn single(maze: Maze, time: u32) -> Option<Group> {
    Some(vec![Case::new(maze, time.into())?])
}

/// The case as a group, if it has this answer.
pub fn if_answer_is(answer: bool, case: Case) -> Option<Group> {
    if solve(&case) == answer {
        Some(vec![case])
    } else {
        None
    }
}
