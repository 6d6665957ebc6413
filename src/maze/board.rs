//! The board: its size, its walls, one start and one door.

use std::fmt;

use crate::{Cells, Letters, MAX_SIDE, Size, Symmetry};

/// A cell of a maze, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Rows from the top.
    pub row: u32,
    /// Columns from the left.
    pub col: u32,
}

#[doc(hidden)]
impl Position {
    pub fn of(cell: Cells) -> Self {
        Self {
            row: cell.row(),
            col: cell.col(),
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
    /// The numbers of the two ends, which keep a case to three words.
    start: u8,
    door: u8,
}

impl Maze {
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
        if at.row >= self.rows() || at.col >= self.cols() {
            return None;
        }
        Some(self.letter(Cells::at(at.row, at.col)))
    }
}

/// For the other crates of tempter, and not promised to stay.
#[doc(hidden)]
impl Maze {
    /// `None` unless start and door are two different cells of the board. They are always open,
    /// and whatever `open` holds beyond the board is dropped.
    #[inline]
    pub fn new(size: Size, open: Cells, start: Cells, door: Cells) -> Option<Self> {
        if size.rows > MAX_SIDE || size.cols > MAX_SIDE {
            return None;
        }
        let board = size.cells();
        let is_on_board = |cell: Cells| cell.is_single() && cell.meets(board);
        if !is_on_board(start) || !is_on_board(door) || start == door {
            return None;
        }
        Some(Self {
            open: (open & board) | start | door,
            rows: size.rows as u8,
            cols: size.cols as u8,
            start: start.number() as u8,
            door: door.number() as u8,
        })
    }

    pub fn size(&self) -> Size {
        Size::new(self.rows(), self.cols())
    }

    pub fn start(&self) -> Cells {
        Cells::numbered(self.start.into())
    }

    pub fn door(&self) -> Cells {
        Cells::numbered(self.door.into())
    }

    pub fn ends(&self) -> Cells {
        self.start() | self.door()
    }

    /// Every cell that is not a wall, start and door included.
    pub fn open(&self) -> Cells {
        self.open
    }

    /// The cells that a dog on the start has yet to enter: the floor and the door.
    pub fn free(&self) -> Cells {
        self.open.without(self.start())
    }

    /// The `.` cells.
    pub fn floor(&self) -> Cells {
        self.open.without(self.ends())
    }

    pub fn board(&self) -> Cells {
        self.size().cells()
    }

    pub fn walls(&self) -> Cells {
        self.board().without(self.open)
    }

    pub fn open_count(&self) -> u32 {
        self.open.count()
    }

    pub fn manhattan(&self) -> u32 {
        self.start().manhattan(self.door())
    }

    /// The length of the shortest path, if the door can be reached.
    pub fn distance(&self) -> Option<u32> {
        self.start().distance(self.door(), self.open)
    }

    /// The same size and ends, with other walls.
    pub fn with_open(&self, open: Cells) -> Self {
        Self {
            open: (open & self.board()) | self.ends(),
            ..*self
        }
    }

    /// The same, with walls on these cells too. The ends stay open.
    pub fn with_walls_on(&self, cells: Cells) -> Self {
        self.with_open(self.open.without(cells))
    }

    /// The same walls, with the ends elsewhere.
    pub fn with_ends(&self, start: Cells, door: Cells) -> Option<Self> {
        Self::new(self.size(), self.open, start, door)
    }

    /// A board of another size, to which `to` moves each cell. It may move one to no cell at all.
    pub fn mapped(&self, size: Size, to: impl Fn(Cells) -> Cells) -> Option<Self> {
        let open = self.open.into_iter().map(&to).collect();
        Self::new(size, open, to(self.start()), to(self.door()))
    }

    /// The same maze somewhere on a larger board, whose other cells are walls.
    pub fn embedded(&self, size: Size, down: u32, right: u32) -> Option<Self> {
        self.mapped(size, |cell| {
            Cells::at(cell.row() + down, cell.col() + right)
        })
    }

    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let size = self.size();
        self.mapped(symmetry.size(size), |cell| symmetry.cell(size, cell))
            .expect("a symmetry keeps both ends on the board")
    }

    pub fn letter(&self, cell: Cells) -> char {
        if cell == self.start() {
            'S'
        } else if cell == self.door() {
            'D'
        } else if cell.meets(self.open) {
            '.'
        } else {
            'X'
        }
    }

    pub fn write(&self, letters: Letters, out: &mut String) {
        for row in 0..self.rows() {
            for col in 0..self.cols() {
                out.push(letters.spell(self.letter(Cells::at(row, col))));
            }
            out.push('\n');
        }
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(Letters::ORIGINAL, &mut text);
        f.write_str(&text)
    }
}

impl fmt::Debug for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_string().trim_end().replace('\n', "/"))
    }
}
