//! The board: its size, its walls, one start and one door.

use std::fmt;

use super::bits::{self, Cells};
use super::limits::MAX_SIDE;

/// A cell of a maze, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Rows from the top.
    pub row: u32,
    /// Columns from the left.
    pub col: u32,
}

impl Position {
    pub(crate) fn of(cell: Cells) -> Self {
        Self {
            row: bits::row(cell),
            col: bits::col(cell),
        }
    }
}

/// A board of up to 8×8 cells with exactly one start and one door.
///
/// It is displayed as its rows, each ended by a newline.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Maze {
    open: Cells,
    rows: u8,
    cols: u8,
    start: u8,
    door: u8,
}

impl Maze {
    /// `None` unless start and door are two different cells of the board. They are always open,
    /// and whatever `open` holds beyond the board is dropped.
    pub(crate) fn new(
        rows: u32,
        cols: u32,
        open: Cells,
        start: Cells,
        door: Cells,
    ) -> Option<Self> {
        if rows > MAX_SIDE || cols > MAX_SIDE {
            return None;
        }
        let board = bits::rectangle(rows, cols);
        let on_board = |cell: Cells| cell.is_power_of_two() && cell & board != 0;
        (on_board(start) && on_board(door) && start != door).then(|| Self {
            open: open & board | start | door,
            rows: rows as u8,
            cols: cols as u8,
            start: start.trailing_zeros() as u8,
            door: door.trailing_zeros() as u8,
        })
    }

    /// The number of rows, N.
    pub fn rows(&self) -> u32 {
        self.rows.into()
    }

    /// The number of columns, M.
    pub fn cols(&self) -> u32 {
        self.cols.into()
    }

    /// The letter at a position: `.`, `X`, `S` or `D`. `None` off the board.
    pub fn get(&self, at: Position) -> Option<char> {
        (at.row < self.rows() && at.col < self.cols())
            .then(|| self.letter(bits::cell(at.row, at.col)).into())
    }

    pub(crate) fn start(&self) -> Cells {
        1 << self.start
    }

    pub(crate) fn door(&self) -> Cells {
        1 << self.door
    }

    pub(crate) fn ends(&self) -> Cells {
        self.start() | self.door()
    }

    /// Every cell that is not a wall, start and door included.
    pub(crate) fn open(&self) -> Cells {
        self.open
    }

    /// The `.` cells.
    pub(crate) fn floor(&self) -> Cells {
        self.open & !self.ends()
    }

    pub(crate) fn board(&self) -> Cells {
        bits::rectangle(self.rows(), self.cols())
    }

    pub(crate) fn walls(&self) -> Cells {
        self.board() & !self.open
    }

    pub(crate) fn open_count(&self) -> u32 {
        self.open.count_ones()
    }

    pub(crate) fn manhattan(&self) -> u32 {
        bits::manhattan(self.start(), self.door())
    }

    /// The length of the shortest path, if the door can be reached.
    pub(crate) fn distance(&self) -> Option<u32> {
        bits::distance(self.start(), self.door(), self.open)
    }

    /// The same size and ends, with other walls.
    pub(crate) fn with_open(&self, open: Cells) -> Self {
        Self {
            open: open & self.board() | self.ends(),
            ..*self
        }
    }

    /// The same walls, with the ends elsewhere.
    pub(crate) fn with_ends(&self, start: Cells, door: Cells) -> Option<Self> {
        Self::new(self.rows(), self.cols(), self.open, start, door)
    }

    /// A board of another size, to which `to` moves each cell; 0 drops the cell.
    pub(crate) fn mapped(
        &self,
        rows: u32,
        cols: u32,
        to: impl Fn(u32, u32) -> Cells,
    ) -> Option<Self> {
        let map = |set| bits::each(set).fold(0, |all, c| all | to(bits::row(c), bits::col(c)));
        Self::new(
            rows,
            cols,
            map(self.open),
            map(self.start()),
            map(self.door()),
        )
    }

    /// One of the eight rotations and reflections: bit 0 flips the rows, bit 1 the columns, and
    /// bit 2 then swaps rows with columns.
    pub(crate) fn turned(&self, symmetry: u32) -> Self {
        let (rows, cols) = (self.rows(), self.cols());
        let swap = |a, b| if symmetry & 4 == 0 { (a, b) } else { (b, a) };
        let (new_rows, new_cols) = swap(rows, cols);
        self.mapped(new_rows, new_cols, |row, col| {
            let row = if symmetry & 1 == 0 {
                row
            } else {
                rows - 1 - row
            };
            let col = if symmetry & 2 == 0 {
                col
            } else {
                cols - 1 - col
            };
            let (row, col) = swap(row, col);
            bits::cell(row, col)
        })
        .expect("a symmetry keeps both ends on the board")
    }

    pub(crate) fn letter(&self, cell: Cells) -> u8 {
        if cell == self.start() {
            b'S'
        } else if cell == self.door() {
            b'D'
        } else if cell & self.open != 0 {
            b'.'
        } else {
            b'X'
        }
    }

    pub(crate) fn write(&self, out: &mut String) {
        for row in 0..self.rows() {
            out.extend((0..self.cols()).map(|col| char::from(self.letter(bits::cell(row, col)))));
            out.push('\n');
        }
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        f.write_str(&text)
    }
}

impl fmt::Debug for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_string().trim_end().replace('\n', "/"))
    }
}
