//! One question.

use std::fmt::{self, Write};

use crate::{Cells, Letters, Maze, Symmetry};

/// A maze and the second T at which the dog must stand on its door.
///
/// It is displayed in the canonical input format.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Case {
    #[doc(hidden)]
    pub maze: Maze,
    #[doc(hidden)]
    pub time: u64,
}

impl Case {
    /// `None` if `time` is 0.
    pub fn new(maze: Maze, time: u64) -> Option<Self> {
        (time > 0).then_some(Self { maze, time })
    }

    /// The board.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// T, which is at least 1.
    pub fn time(&self) -> u64 {
        self.time
    }
}

/// For the other crates of tempter, and not promised to stay.
#[doc(hidden)]
impl Case {
    /// T, capped where it is too long for any board to matter. The parity is kept.
    pub fn steps(&self) -> u32 {
        self.time.min(1000 + self.time % 2) as u32
    }

    /// Whether T has the parity of the distance, as every path's length has.
    pub fn has_right_parity(&self) -> bool {
        self.steps() % 2 == self.maze.manhattan() % 2
    }

    /// Whether parity, Manhattan distance or the number of open cells rules the case out.
    pub fn is_trivial_no(&self) -> bool {
        let possible = self.maze.manhattan()..self.maze.open_count();
        !self.has_right_parity() || !possible.contains(&self.steps())
    }

    /// What is left of the case once the dog has stepped to `next`, unless that ends it.
    pub fn after_step(&self, next: Cells) -> Option<Self> {
        let moved = self.maze.with_ends(next, self.maze.door())?;
        Self::new(moved.with_open(self.maze.floor()), self.time - 1)
    }

    pub fn with_maze(&self, maze: Maze) -> Self {
        Self { maze, ..*self }
    }

    pub fn turned(&self, symmetry: Symmetry) -> Self {
        self.with_maze(self.maze.turned(symmetry))
    }

    /// With the start and the door swapped, which keeps the answer.
    pub fn reversed(&self) -> Self {
        let maze = self.maze.with_ends(self.maze.door(), self.maze.start());
        self.with_maze(maze.expect("both ends are on the board"))
    }

    /// Its eight turns, and then those of its reverse. Some may be the same.
    pub fn images(&self) -> impl Iterator<Item = Self> + use<> {
        let ways = [*self, self.reversed()].into_iter();
        ways.flat_map(|case| Symmetry::ALL.map(|symmetry| case.turned(symmetry)))
    }

    pub fn write(&self, letters: Letters, out: &mut String) {
        let _ = writeln!(
            out,
            "{} {} {}",
            self.maze.rows(),
            self.maze.cols(),
            self.time
        );
        self.maze.write(letters, out);
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(Letters::ORIGINAL, &mut text);
        f.write_str(&text)
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {} {} {:?}",
            self.maze.rows(),
            self.maze.cols(),
            self.time,
            self.maze
        )
    }
}

/// For tests and constants: cases written on one line, as in `2 2 3 SD/.. + 1 2 1 SD`.
pub fn shorthand(text: &str) -> Vec<Case> {
    let mut file = String::new();
    for case in text.split(" + ") {
        let (size_line, rows) = case.rsplit_once(' ').unwrap();
        file += &format!("{size_line}\n{}\n", rows.replace('/', "\n"));
    }
    super::Reader::new(file.as_bytes(), text)
        .map(Result::unwrap)
        .collect()
}
