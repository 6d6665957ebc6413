//! The one source of the contest's limits, for generators, validators and the statement.

use std::ops::RangeInclusive;
use std::time::Duration;

use bytesize::ByteSize;

/// Rows and columns of a contest board.
pub const SIDE: RangeInclusive<u32> = 2..=6;
/// T in a contest case.
pub const TIME: RangeInclusive<u64> = 1..=49;
/// Cases in one contest file.
pub const MAX_CASES: usize = 2000;
/// CPU time for one file.
pub const TIME_LIMIT: Duration = Duration::from_secs(1);
/// Resident memory for one file.
pub const MEMORY_LIMIT: ByteSize = ByteSize::mib(64);
/// The highest plain cost at which a file is still fair to the intended solution.
pub const FAIR_COST: u64 = 2_000_000;
/// Rows and columns that fit a 64-bit bitboard.
pub const MAX_SIDE: u32 = 8;

/// The note for cases that can be solved, but that a contest could not use.
pub fn beyond() -> String {
    let (sides, times) = (SIDE.into_inner(), TIME.into_inner());
    format!(
        "some cases are outside the contest's limits ({} ≤ N, M ≤ {} and {} ≤ T ≤ {})",
        sides.0, sides.1, times.0, times.1
    )
}
