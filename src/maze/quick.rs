//! A short cut through the forgiving reader for a case in the canonical form, a row at a time.
//!
//! It only ever accepts. Whatever it declines is read again the slow way, which finds the meaning
//! or the error.

use super::bits::Cells;
use super::limits::MAX_SIDE;
use super::{Case, Maze};

/// The case at the very start of `bytes`, and its length in bytes.
#[inline]
pub fn canonical_case(bytes: &[u8]) -> Option<(Case, usize)> {
    let (rows, cols, time, mut at) = match *bytes {
        [rows, b' ', cols, b' ', ones @ b'1'..=b'9', b'\n', ..] => (rows, cols, ones - b'0', 6),
        [
            rows,
            b' ',
            cols,
            b' ',
            tens @ b'1'..=b'9',
            ones @ b'0'..=b'9',
            b'\n',
            ..,
        ] => (rows, cols, (tens - b'0') * 10 + (ones - b'0'), 7),
        _ => return None,
    };
    let side = |digit: u8| {
        Some(u32::from(digit.wrapping_sub(b'0'))).filter(|side| (1..=MAX_SIDE).contains(side))
    };
    let (rows, cols) = (side(rows)?, side(cols)?);
    let (mut floor, mut walls, mut start, mut door) = (0, 0, 0, 0);
    for row in 0..rows {
        // Eight bytes of row and its newline; near the end of the buffer the slow way takes over.
        let line: &[u8; 9] = bytes.get(at..)?.first_chunk()?;
        if line[cols as usize] != b'\n' {
            return None;
        }
        let word = u64::from_le_bytes(*line.first_chunk()?);
        for (cells, letter) in [
            (&mut floor, b'.'),
            (&mut walls, b'X'),
            (&mut start, b'S'),
            (&mut door, b'D'),
        ] {
            *cells |= (places(word, letter) & ((1 << cols) - 1)) << (8 * row);
        }
        at += cols as usize + 1;
    }
    let maze = Maze::new(rows, cols, floor, start, door).filter(|maze| maze.walls() == walls)?;
    Some((
        Case {
            maze,
            time: time.into(),
        },
        at,
    ))
}

/// A bit for each byte of `word` that is `letter`.
#[inline]
fn places(word: u64, letter: u8) -> Cells {
    const ONES: u64 = 0x0101_0101_0101_0101;
    const LOW_BITS: u64 = 0x7f * ONES;
    let difference = word ^ (u64::from(letter) * ONES);
    // The sum carries into a byte's top bit unless its low bits are all zero.
    let equal = !(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    // The product gathers the eight top bits in the highest byte.
    (equal >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56
}
