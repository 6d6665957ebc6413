//! The eight rotations and reflections of a board.

use crate::{Cells, Direction, Size};

/// The flips are made first, and the transposition last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    pub flips_rows: bool,
    pub flips_cols: bool,
    pub transposes: bool,
}

impl Symmetry {
    pub const IDENTITY: Self = Self::new(false, false, false);
    /// Swaps up with down.
    pub const FLIP_ROWS: Self = Self::new(true, false, false);
    /// Swaps left with right.
    pub const FLIP_COLS: Self = Self::new(false, true, false);
    /// Swaps up with left, and down with right.
    pub const TRANSPOSE: Self = Self::new(false, false, true);
    /// Swaps up with right, and down with left.
    pub const ANTITRANSPOSE: Self = Self::new(true, true, true);

    /// The first four keep the board's size.
    pub const ALL: [Self; 8] = [
        Self::IDENTITY,
        Self::FLIP_ROWS,
        Self::FLIP_COLS,
        Self::new(true, true, false),
        Self::TRANSPOSE,
        Self::new(true, false, true),
        Self::new(false, true, true),
        Self::ANTITRANSPOSE,
    ];

    const fn new(flips_rows: bool, flips_cols: bool, transposes: bool) -> Self {
        Self {
            flips_rows,
            flips_cols,
            transposes,
        }
    }

    /// What becomes of a board of this size.
    pub fn size(self, size: Size) -> Size {
        if self.transposes {
            size.transposed()
        } else {
            size
        }
    }

    /// What becomes of a step in this direction.
    pub fn direction(self, mut direction: Direction) -> Direction {
        let is_flipped = if direction.is_vertical() {
            self.flips_rows
        } else {
            self.flips_cols
        };
        if is_flipped {
            direction = direction.opposite();
        }
        // Up and down are two places before left and right.
        Direction::ALL[direction.index() ^ (2 * usize::from(self.transposes))]
    }

    /// Where one cell of a board of this size goes.
    pub fn cell(self, size: Size, cell: Cells) -> Cells {
        let (mut row, mut col) = (cell.row(), cell.col());
        if self.flips_rows {
            row = size.rows - 1 - row;
        }
        if self.flips_cols {
            col = size.cols - 1 - col;
        }
        if self.transposes {
            Cells::at(col, row)
        } else {
            Cells::at(row, col)
        }
    }
}
