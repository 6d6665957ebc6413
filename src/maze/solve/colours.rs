//! The bound that the chessboard's colours put on a path's length.

use crate::Cells;

/// The most steps from `from` to `to` that the colours of `cells` allow. `cells` holds `to` but
/// not `from`.
///
/// Steps alternate between the colours, beginning with the one that `from` is not.
#[inline]
pub fn colour_bound(from: Cells, to: Cells, cells: Cells) -> u32 {
    let same = (cells & from.colour()).count();
    let other = cells.without(from.colour()).count();
    if to.meets(from.colour()) {
        2 * same.min(other)
    } else {
        2 * same.min(other.saturating_sub(1)) + 1
    }
}
