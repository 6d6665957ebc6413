//! Keeps the helper's own code out of its children's peak memory.
//!
//! Between fork and exec a child runs a little of this binary, and whatever is mapped in for that
//! counts towards its peak. Newer kernels map a whole page-cache folio at a fault, which can be
//! megabytes, but never past the end of one mapping. So the binary's mappings are cut up.

#![allow(unsafe_code)]

use std::os::unix::ffi::OsStrExt;

const PIECE: usize = 128 * 1024;

pub fn shrink_footprint() {
    let (Ok(maps), Ok(binary)) = (std::fs::read("/proc/self/maps"), std::env::current_exe()) else {
        return;
    };
    let lines = maps.split(|&byte| byte == b'\n');
    let own = lines.filter(|line| line.ends_with(binary.as_os_str().as_bytes()));
    for (start, end) in own.filter_map(address_range) {
        for piece in (start..end).step_by(2 * PIECE) {
            // Advice that differs from its neighbours' makes the piece a mapping of its own.
            // SAFETY: the range is mapped, and this advice affects only reading ahead.
            unsafe { libc::madvise(piece as *mut _, PIECE.min(end - piece), libc::MADV_RANDOM) };
        }
    }
}

fn address_range(line: &[u8]) -> Option<(usize, usize)> {
    let range = str::from_utf8(line.split(|&byte| byte == b' ').next()?).ok()?;
    let (start, end) = range.split_once('-')?;
    Some((
        usize::from_str_radix(start, 16).ok()?,
        usize::from_str_radix(end, 16).ok()?,
    ))
}
