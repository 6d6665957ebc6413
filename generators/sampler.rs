//! Draws cases from all over some bounds, one try at a time, for a search that knows what it wants.

use super::attempt::{Attempt, Group, open_maze};
use super::{Family, Key, Scope};
use tempter_maze::solve::colour_bound;
use tempter_maze::{Bounds, Case, Cells, Maze, Size, Span, Symmetry};

/// With more open cells than this, few cases are cheap to search.
const AFFORDABLE_CELLS: u32 = 35;
const EXAMPLE_SIZE: Size = Size::new(3, 4);
const EXAMPLE_TRIES: usize = 500;

/// Whatever it gives is within its bounds. `None` means that one try failed.
pub struct Sampler {
    bounds: Bounds,
    attempt: Attempt,
}

/// A case to show to people: on a small board if one fits, and the same for every seed.
pub fn example(bounds: Bounds, fits: &dyn Fn(&Case) -> bool) -> Option<Case> {
    let side = |wanted, allowed| Span::only(wanted).clamped(allowed).low() as u32;
    let small = Size::new(
        side(EXAMPLE_SIZE.rows.into(), bounds.rows),
        side(EXAMPLE_SIZE.cols.into(), bounds.cols),
    );
    let mut sampler = Sampler::new(bounds, Key::new(0).child("example"));
    (0..2 * EXAMPLE_TRIES).find_map(|tries| {
        let drawn = if tries < EXAMPLE_TRIES {
            sampler.of_size(small)
        } else {
            sampler.any()
        };
        drawn.filter(fits)
    })
}

impl Sampler {
    pub fn new(bounds: Bounds, key: Key) -> Self {
        let attempt = Attempt {
            draw: key.stream(0),
            scope: Scope::BASE,
            index: 0,
            tries: 0,
            roll: 0,
            counted: 0,
        };
        Self { bounds, attempt }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.attempt.draw.below(bound as u32) as usize
    }

    /// A case of any size. Most need a search.
    pub fn any(&mut self) -> Option<Case> {
        let Bounds { rows, cols, .. } = self.bounds;
        let draw = &mut self.attempt.draw;
        let size = if draw.one_in(3) {
            self.bounds.largest()
        } else {
            Size::new(draw.within(rows) as u32, draw.within(cols) as u32)
        };
        self.of_size(size)
    }

    pub fn of_size(&mut self, size: Size) -> Option<Case> {
        let walls = self.wall_count(size);
        self.with_walls(size, walls)
    }

    /// A case that may take a long search: one near `parent`, or else a new one on the largest board.
    /// As a rule its T is about the most that the colours of its cells allow.
    pub fn long_search(&mut self, parent: Option<Case>) -> Option<Case> {
        let maze = match parent {
            Some(parent) if self.attempt.draw.one_in(4) => return self.near(parent),
            Some(parent) => self.near(parent)?.maze,
            None => self.spacious()?,
        };
        let draw = &mut self.attempt.draw;
        let mut cells = maze.door().flood(maze.free());
        if draw.one_in(2) {
            cells = cells.without_dead_ends(maze.ends());
        }
        let bound = u64::from(colour_bound(maze.start(), maze.door(), cells));
        let excess = bound
            .saturating_sub(self.bounds.time.high())
            .next_multiple_of(2);
        let time = bound.checked_sub(excess + draw.pick(&[0, 0, 0, 2]))?;
        Case::new(maze, time).filter(|case| self.bounds.allow(case))
    }

    /// On the largest board, with few walls as a rule.
    fn spacious(&mut self) -> Option<Maze> {
        let (size, draw) = (self.bounds.largest(), &mut self.attempt.draw);
        let most = size.area().saturating_sub(AFFORDABLE_CELLS) + 4;
        let wanted = draw.below(most).min(draw.below(2 * most));
        let walls = Span::only(wanted.into())
            .clamped(self.bounds.wall_counts(size))
            .low() as u32;
        if draw.one_in(3) {
            return self.with_walls(size, walls).map(|case| case.maze);
        }
        let maze = open_maze(size, walls, draw)?;
        if draw.one_in(2) {
            return Some(maze);
        }
        // The plain DFS walks on through the door. With the door in a dead end it costs little more than the
        // textbook's, so a fair case can be a longer search.
        let entrance = draw.cell(maze.door().around() & maze.open())?;
        let maze = maze.with_walls_on(maze.door().around().without(entrance));
        maze.with_ends(
            draw.cell(maze.floor().without(size.interior()))?,
            maze.door(),
        )
    }

    fn with_walls(&mut self, size: Size, walls: u32) -> Option<Case> {
        let (attempt, times) = (&mut self.attempt, self.bounds.time);
        attempt.scope.time = times;
        let longest = u64::from(size.area() - walls - 1);
        let case = if attempt.draw.one_in(2) && times.low() <= longest {
            // A path that is as long as it can be, or nearly, or two steps too long.
            let top = times.high().min(longest);
            let spare = attempt.draw.pick(&[0, 0, 1, 2, 4, top]);
            let length = attempt
                .draw
                .within(Span::new(top.saturating_sub(spare), top).clamped(times));
            let maze = attempt.maze_round_path(size, length as u32, walls)?;
            Case::new(maze, length + attempt.draw.pick(&[0, 0, 0, 2]))?
        } else {
            let start = attempt.draw.cell(size.cells())?;
            let door = attempt.draw.cell(size.cells().without(start))?;
            let walls = attempt
                .draw
                .cells(size.cells().without(start | door), walls);
            let maze = Maze::new(size, !walls, start, door)?;
            let any_time = attempt.draw.within(times);
            let short_time = attempt
                .draw
                .within(Span::new(1, (size.rows + size.cols).into()).clamped(times));
            let time = attempt
                .draw
                .pick(&[times.low(), times.high(), any_time, short_time]);
            match attempt.draw.below(4) {
                0 => None,
                1 => attempt.with_long_time(maze),
                _ => attempt.with_plausible_time(maze),
            }
            .or(Case::new(maze, time))?
        };
        self.bounds.allow(&case).then_some(case)
    }

    fn wall_count(&mut self, size: Size) -> u32 {
        let (draw, allowed) = (&mut self.attempt.draw, self.bounds.wall_counts(size));
        let affordable = size.area().saturating_sub(AFFORDABLE_CELLS);
        let rest = size.area() - affordable;
        let wanted = match draw.below(8) {
            0 => 0,
            1 | 2 => affordable + draw.below(4),
            3 => affordable + draw.below(rest),
            _ => affordable + draw.below(rest / 2 + 1),
        };
        Span::only(wanted.into()).clamped(allowed).low() as u32
    }

    /// One or two small changes away.
    pub fn near(&mut self, case: Case) -> Option<Case> {
        let mut changed = self.changed(case)?;
        if self.attempt.draw.one_in(2) {
            changed = self.changed(changed)?;
        }
        (changed != case && self.bounds.allow(&changed)).then_some(changed)
    }

    /// The same cells in reading order, on another board of the same area.
    pub fn reshaped(&mut self, case: Case) -> Option<Case> {
        let own = case.maze.size();
        let mut sizes = self.bounds.sizes();
        sizes.retain(|size| size.area() == own.area());
        let size = self.attempt.draw.pick(&sizes);
        let maze = case.maze.mapped(size, |cell| {
            let place = cell.row() * own.cols + cell.col();
            Cells::at(place / size.cols, place % size.cols)
        })?;
        Some(case.with_maze(maze))
    }

    fn changed(&mut self, case: Case) -> Option<Case> {
        let (draw, maze) = (&mut self.attempt.draw, case.maze);
        let wall = draw.cell(maze.walls()).unwrap_or(Cells::NONE);
        let floor = draw.cell(maze.floor()).unwrap_or(Cells::NONE);
        let moved = match draw.below(8) {
            0 => maze.with_walls_on(floor),
            1 => maze.with_open(maze.open() | wall),
            2 => maze.with_open(maze.open() ^ wall ^ floor),
            3 => maze.with_ends(floor, maze.door())?,
            4 => maze.with_ends(maze.start(), floor)?,
            5 => return Some(case.turned(draw.pick(&Symmetry::ALL))),
            6 => return Case::new(maze, case.time + 2),
            _ => return Case::new(maze, case.time.saturating_sub(2)),
        };
        // T keeps its parity against the distance.
        let shift = u64::from((moved.manhattan() + maze.manhattan()) % 2);
        Case::new(moved, draw.pick(&[case.time + shift, case.time - shift]))
    }

    /// One try of a family, with its ranges moved into the bounds.
    pub fn of_family(&mut self, family: &'static Family, scope: Scope) -> Option<Group> {
        let Bounds {
            rows,
            cols,
            time,
            walls,
            ..
        } = self.bounds;
        let scope = Scope {
            rows: scope.rows.clamped(rows),
            cols: scope.cols.clamped(cols),
            time,
            walls: scope.walls.clamped(walls),
            ..scope
        };
        self.attempt.scope = scope;
        self.attempt.index += 1;
        let group = (family.make)(&mut self.attempt)?;
        self.bounds.allow_each(&group).then_some(group)
    }
}
