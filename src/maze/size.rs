//! A board's numbers of rows and columns.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::Cells;

/// The most rows or columns that a set of [`Cells`] can hold.
pub const MAX_SIDE: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    pub rows: u32,
    pub cols: u32,
}

impl Size {
    #[inline]
    pub const fn new(rows: u32, cols: u32) -> Self {
        Self { rows, cols }
    }

    pub fn area(self) -> u32 {
        self.rows * self.cols
    }

    /// The walls that make `percent` of the board, leaving room for its ends.
    pub fn wall_count(self, percent: u64) -> u32 {
        let rounded = (self.area() * percent as u32 + 50) / 100;
        rounded.min(self.area().saturating_sub(2))
    }

    pub fn transposed(self) -> Self {
        Self::new(self.cols, self.rows)
    }

    /// Every cell of such a board. No side may be over [`MAX_SIDE`].
    #[inline]
    pub fn cells(self) -> Cells {
        Cells::rectangle(self.rows, self.cols)
    }

    /// The cells that touch no edge.
    pub fn interior(self) -> Cells {
        let board = self.cells();
        let [up, down, left, right] = board.steps();
        up & down & left & right
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.cols)
    }
}

/// As `[rows, columns]`.
impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.rows, self.cols).serialize(serializer)
    }
}
