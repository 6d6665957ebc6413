//! Assembles a maze cell by cell, with the checks that both readers share.

use super::Maze;
use super::bits::{self, Cells};

pub struct Grid {
    rows: u32,
    cols: u32,
    row: u32,
    col: u32,
    open: Cells,
    start: Cells,
    door: Cells,
}

impl Grid {
    /// Both sides must be at most 8.
    pub fn new(rows: u32, cols: u32) -> Self {
        Self {
            rows,
            cols,
            row: 0,
            col: 0,
            open: 0,
            start: 0,
            door: 0,
        }
    }

    /// Adds one of `.`, `X`, `S` and `D` to the current row.
    #[inline]
    pub fn push(&mut self, letter: u8) -> Result<(), String> {
        if self.col == self.cols {
            return Err(format!(
                "the row has more than the header's {} cells",
                self.cols
            ));
        }
        let cell = bits::cell(self.row, self.col);
        self.col += 1;
        self.open |= if letter == b'X' { 0 } else { cell };
        let end = match letter {
            b'S' => &mut self.start,
            b'D' => &mut self.door,
            _ => return Ok(()),
        };
        if std::mem::replace(end, cell) != 0 {
            return Err(format!(
                "a second `{}`; a maze has exactly one",
                char::from(letter)
            ));
        }
        Ok(())
    }

    #[inline]
    pub fn end_row(&mut self) -> Result<(), String> {
        if self.col < self.cols {
            return Err(format!(
                "the row has {} of the header's {} cells",
                self.col, self.cols
            ));
        }
        (self.row, self.col) = (self.row + 1, 0);
        Ok(())
    }

    pub fn is_full(&self) -> bool {
        self.row == self.rows
    }

    /// The message for a case that stops here.
    pub fn cut_off(&self) -> String {
        format!(
            "the case is cut off after {} of its {} rows",
            self.row, self.rows
        )
    }

    pub fn finish(&self) -> Result<Maze, String> {
        Maze::new(self.rows, self.cols, self.open, self.start, self.door).ok_or_else(|| {
            let missing = if self.start == 0 {
                "start `S`"
            } else {
                "door `D`"
            };
            format!("the maze that ends here has no {missing}")
        })
    }
}
