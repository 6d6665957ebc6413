//! Sets of cells, as bitboards.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use crate::Direction;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;
/// The cells of one chessboard colour.
const LIGHT: Cells = Cells(0xaa55_aa55_aa55_aa55);

/// A set of cells of an 8×8 grid. The cell in row `r` and column `c` is bit `8r + c`, whatever the
/// size of the board. A single cell is a set with one member, and those sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cells(u64);

impl Cells {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    #[inline]
    pub const fn at(row: u32, col: u32) -> Self {
        Self::numbered(8 * row + col)
    }

    /// The cell with this [`Self::number`].
    #[inline]
    pub const fn numbered(number: u32) -> Self {
        Self(1 << number)
    }

    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// So many rows and columns, from the top left.
    #[inline]
    pub const fn rectangle(rows: u32, cols: u32) -> Self {
        if rows == 0 {
            return Self::NONE;
        }
        let one_row = (1 << cols) - 1;
        let eight_rows = FIRST_COLUMN * one_row;
        Self(eight_rows >> (64 - 8 * rows))
    }

    /// The bit of a single cell.
    #[inline]
    pub const fn number(self) -> u32 {
        self.0.trailing_zeros()
    }

    /// The row of a single cell.
    #[inline]
    pub const fn row(self) -> u32 {
        self.number() / 8
    }

    /// The column of a single cell.
    #[inline]
    pub const fn col(self) -> u32 {
        self.number() % 8
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn is_single(self) -> bool {
        self.0.is_power_of_two()
    }

    #[inline]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether the sets share a cell.
    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The first member in reading order, or none.
    #[inline]
    pub const fn first(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// The last member in reading order, or none.
    #[inline]
    pub const fn last(self) -> Self {
        Self(self.0 & (1 << (self.0 | 1).ilog2()))
    }

    /// Every cell that comes before this single one in reading order.
    pub const fn earlier(self) -> Self {
        Self(self.0 - 1)
    }

    /// The set moved by one cell. What leaves the grid is dropped.
    #[inline]
    pub const fn step(self, direction: Direction) -> Self {
        match direction {
            Direction::Up => Self(self.0 >> 8),
            Direction::Down => Self(self.0 << 8),
            Direction::Left => Self((self.0 >> 1) & !LAST_COLUMN),
            Direction::Right => Self((self.0 << 1) & !FIRST_COLUMN),
        }
    }

    /// The set moved up, down, left and right.
    #[inline]
    pub const fn steps(self) -> [Self; 4] {
        [
            self.step(Direction::Up),
            self.step(Direction::Down),
            self.step(Direction::Left),
            self.step(Direction::Right),
        ]
    }

    /// The members that have no member beside them in this direction.
    pub fn edge(self, direction: Direction) -> Self {
        self.without(self.step(direction.opposite()))
    }

    /// The cells beside any member.
    #[inline]
    pub fn around(self) -> Self {
        let [up, down, left, right] = self.steps();
        up | down | left | right
    }

    /// The cells beside two or more members.
    #[inline]
    pub fn around_twice(self) -> Self {
        let [up, down, left, right] = self.steps();
        (up & down) | (left & right) | ((up | down) & (left | right))
    }

    /// The cells of the same chessboard colour as this single one.
    #[inline]
    pub fn colour(self) -> Self {
        if self.meets(LIGHT) { LIGHT } else { !LIGHT }
    }

    /// The steps between two single cells, were there no walls.
    #[inline]
    pub const fn manhattan(self, other: Self) -> u32 {
        self.row().abs_diff(other.row()) + self.col().abs_diff(other.col())
    }

    /// The set, and the cells of `open` that are beside it.
    #[inline]
    pub fn grown(self, open: Self) -> Self {
        self | (self.around() & open)
    }

    /// The set, and whatever it is connected to through `open`.
    #[inline]
    pub fn flood(self, open: Self) -> Self {
        let mut reached = self;
        loop {
            let grown = reached.grown(open);
            if grown == reached {
                return reached;
            }
            reached = grown;
        }
    }

    /// The fewest steps to `target` through `open`.
    pub fn distance(self, target: Self, open: Self) -> Option<u32> {
        let mut reached = self;
        let mut steps = 0;
        while !reached.meets(target) {
            let grown = reached.grown(open);
            if grown == reached {
                return None;
            }
            reached = grown;
            steps += 1;
        }
        Some(steps)
    }

    /// Removes dead ends, and the dead ends that their removal makes. `ends` are never dead ends,
    /// and count as neighbours even if they are not members.
    #[inline]
    pub fn without_dead_ends(self, ends: Self) -> Self {
        let mut kept = self | ends;
        loop {
            let fewer = kept & (kept.around_twice() | ends);
            if fewer == kept {
                return kept & self;
            }
            kept = fewer;
        }
    }
}

/// The members of a set, one at a time, in reading order.
pub struct Members(Cells);

impl Iterator for Members {
    type Item = Cells;

    #[inline]
    fn next(&mut self) -> Option<Cells> {
        if self.0.is_empty() {
            return None;
        }
        let first = self.0.first();
        self.0 ^= first;
        Some(first)
    }
}

impl IntoIterator for Cells {
    type Item = Self;
    type IntoIter = Members;

    #[inline]
    fn into_iter(self) -> Members {
        Members(self)
    }
}

/// The union.
impl FromIterator<Self> for Cells {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl Not for Cells {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl BitOr for Cells {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Cells {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Cells {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitAndAssign for Cells {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}

impl BitXor for Cells {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl BitXorAssign for Cells {
    #[inline]
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}
