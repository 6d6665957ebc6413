//! Sets of cells in a `u64`. The cell in row `r` and column `c` is bit `8r + c`, whatever the
//! size of the board, and a single cell is a set with one member.

/// A set of cells.
pub type Cells = u64;

const FIRST_COLUMN: Cells = 0x0101_0101_0101_0101;
const LAST_COLUMN: Cells = FIRST_COLUMN << 7;
const LIGHT: Cells = 0xaa55_aa55_aa55_aa55;

/// An order in which to try the directions, as indices into [`steps`].
pub type Order = [u8; 4];

/// All 24 orders, lexicographically.
pub const ORDERS: [Order; 24] = {
    let mut orders = [[0; 4]; 24];
    let (mut code, mut found) = (0_u32, 0);
    while code < 256 {
        let [a, b, c, d] = [code >> 6, code >> 4 & 3, code >> 2 & 3, code & 3];
        if 1 << a | 1 << b | 1 << c | 1 << d == 0b1111 {
            orders[found] = [a as u8, b as u8, c as u8, d as u8];
            found += 1;
        }
        code += 1;
    }
    orders
};

pub const fn cell(row: u32, col: u32) -> Cells {
    1 << (8 * row + col)
}

pub const fn row(cell: Cells) -> u32 {
    cell.trailing_zeros() / 8
}

pub const fn col(cell: Cells) -> u32 {
    cell.trailing_zeros() % 8
}

/// Every cell of a board of this size.
pub const fn rectangle(rows: u32, cols: u32) -> Cells {
    if rows == 0 {
        return 0;
    }
    (FIRST_COLUMN * ((1 << cols) - 1)) >> (64 - 8 * rows)
}

/// The set moved up, down, left and right.
#[inline]
pub const fn steps(set: Cells) -> [Cells; 4] {
    [
        set >> 8,
        set << 8,
        set >> 1 & !LAST_COLUMN,
        set << 1 & !FIRST_COLUMN,
    ]
}

/// The cells beside any member.
#[inline]
pub const fn around(set: Cells) -> Cells {
    let [up, down, left, right] = steps(set);
    up | down | left | right
}

/// The cells beside two or more members.
#[inline]
pub const fn around_twice(set: Cells) -> Cells {
    let [up, down, left, right] = steps(set);
    (up & down) | (left & right) | ((up | down) & (left | right))
}

/// The cells of the same chessboard colour as this one.
#[inline]
pub const fn colour(cell: Cells) -> Cells {
    if cell & LIGHT != 0 { LIGHT } else { !LIGHT }
}

pub const fn manhattan(a: Cells, b: Cells) -> u32 {
    row(a).abs_diff(row(b)) + col(a).abs_diff(col(b))
}

/// `from`, and whatever it is connected to through `open`.
#[inline]
pub const fn flood(from: Cells, open: Cells) -> Cells {
    let mut reached = from;
    loop {
        let grown = reached | around(reached) & open;
        if grown == reached {
            return reached;
        }
        reached = grown;
    }
}

/// The fewest steps from `from` to `to` through `open`.
pub fn distance(from: Cells, to: Cells, open: Cells) -> Option<u32> {
    let (mut reached, mut steps) = (from, 0);
    while reached & to == 0 {
        let grown = reached | around(reached) & open;
        if grown == reached {
            return None;
        }
        (reached, steps) = (grown, steps + 1);
    }
    Some(steps)
}

/// `region` without its dead ends, and the dead ends that their removal makes, sparing `ends`.
#[inline]
pub const fn peel(region: Cells, ends: Cells) -> Cells {
    let mut kept = region | ends;
    loop {
        let fewer = kept & (around_twice(kept) | ends);
        if fewer == kept {
            return kept & region;
        }
        kept = fewer;
    }
}

/// The members, one at a time, in reading order.
#[inline]
pub fn each(mut set: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let first = set & set.wrapping_neg();
        set ^= first;
        (first != 0).then_some(first)
    })
}
