//! A fast path through the forgiving reader for a case in the canonical form, a row at a time.
//!
//! It only ever accepts. Whatever it declines is read again the slow way, which finds the meaning
//! or the error.

use crate::{Case, Cells, Maze, Size};

/// A case, and how many bytes it was written in.
pub struct QuickCase {
    pub case: Case,
    pub length: usize,
}

/// The case at the very start of `bytes`.
#[inline]
pub fn canonical_case(bytes: &[u8]) -> Option<QuickCase> {
    let [
        rows @ b'1'..=b'8',
        b' ',
        cols @ b'1'..=b'8',
        b' ',
        rest @ ..,
    ] = bytes
    else {
        return None;
    };
    let size = Size::new(digit(rows), digit(cols));
    let (time, mut length) = match rest {
        [ones @ b'1'..=b'9', b'\n', ..] => (digit(ones), "N M T\n".len()),
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'\n', ..] => {
            (10 * digit(tens) + digit(ones), "N M TT\n".len())
        }
        _ => return None,
    };

    let [mut floor, mut walls, mut start, mut door] = [Cells::NONE; 4];
    let row_mask = (1 << size.cols) - 1;
    for row in 0..size.rows {
        // Eight bytes of row and its newline; near the end of the buffer the slow way takes over.
        let line: &[u8; 9] = bytes.get(length..)?.first_chunk()?;
        if line[size.cols as usize] != b'\n' {
            return None;
        }
        let word = u64::from_le_bytes(*line.first_chunk()?);
        let cells_with = |letter| Cells::from_bits((places(word, letter) & row_mask) << (8 * row));
        floor |= cells_with(b'.');
        walls |= cells_with(b'X');
        start |= cells_with(b'S');
        door |= cells_with(b'D');
        length += size.cols as usize + 1;
    }

    let maze = Maze::new(size, floor, start, door)?;
    // Any other letter has become a wall.
    if maze.walls() != walls {
        return None;
    }
    let case = Case {
        maze,
        time: time.into(),
    };
    Some(QuickCase { case, length })
}

#[inline]
fn digit(byte: &u8) -> u32 {
    u32::from(byte - b'0')
}

/// A bit for each byte of `word` that is `letter`.
#[inline]
fn places(word: u64, letter: u8) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    const LOW_BITS: u64 = 0x7f * ONES;
    let difference = word ^ (u64::from(letter) * ONES);
    // The sum carries into a byte's top bit unless its low bits are all zero.
    let equal = !(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    // The product gathers the eight top bits in the highest byte.
    (equal >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56
}
