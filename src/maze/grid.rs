//! Assembles a maze cell by cell, with the checks that both readers share.

use crate::{Cells, Letters, Maze, Size};

pub struct Grid {
    /// For messages.
    letters: Letters,
    size: Size,
    row: u32,
    col: u32,
    open: Cells,
    start: Cells,
    door: Cells,
}

impl Grid {
    /// Both sides must be at most 8.
    pub fn new(size: Size, letters: Letters) -> Self {
        Self {
            letters,
            size,
            row: 0,
            col: 0,
            open: Cells::NONE,
            start: Cells::NONE,
            door: Cells::NONE,
        }
    }

    /// Adds one of `.`, `X`, `S` and `D` to the current row.
    #[inline]
    pub fn push(&mut self, letter: u8) -> Result<(), String> {
        if self.col == self.size.cols {
            return Err(format!(
                "the row has more than M = {} cells",
                self.size.cols
            ));
        }
        let cell = Cells::at(self.row, self.col);
        self.col += 1;
        if letter != b'X' {
            self.open |= cell;
        }
        let end = match letter {
            b'S' => &mut self.start,
            b'D' => &mut self.door,
            _ => return Ok(()),
        };
        if !end.is_empty() {
            return Err(format!(
                "a second `{}`; a maze has exactly one",
                self.letters.spell(letter.into())
            ));
        }
        *end = cell;
        Ok(())
    }

    #[inline]
    pub fn end_row(&mut self) -> Result<(), String> {
        if self.col < self.size.cols {
            return Err(format!(
                "the row has {} of its {} cells",
                self.col, self.size.cols
            ));
        }
        self.row += 1;
        self.col = 0;
        Ok(())
    }

    pub fn is_full(&self) -> bool {
        self.row == self.size.rows
    }

    /// The message for a case that stops here.
    pub fn cut_off(&self) -> String {
        format!(
            "the case is cut off after {} of its {} rows",
            self.row, self.size.rows
        )
    }

    pub fn finish(&self) -> Result<Maze, String> {
        Maze::new(self.size, self.open, self.start, self.door).ok_or_else(|| {
            let (name, letter) = if self.start.is_empty() {
                ("start", 'S')
            } else {
                ("door", 'D')
            };
            let letter = self.letters.spell(letter);
            format!("the maze that ends here has no {name} `{letter}`")
        })
    }
}
