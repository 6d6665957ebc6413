//! Limits as a user writes them, in a plan or on the command line.

use std::time::Duration;

use bytesize::ByteSize;

use crate::{MEMORY_LIMITS, TIME_LIMITS};

pub fn parse_time(text: &str) -> Result<Duration, String> {
    match humantime::parse_duration(text) {
        Ok(duration) if TIME_LIMITS.contains(&duration) => Ok(duration),
        _ => Err("expected a time with its unit, from 1ms to 24h, as in 1s or 500ms".into()),
    }
}

pub fn parse_size(text: &str) -> Result<ByteSize, String> {
    let has_unit = text.parse::<f64>().is_err();
    match text.parse() {
        Ok(size) if has_unit && MEMORY_LIMITS.contains(&size) => Ok(size),
        _ => Err("expected a size with its unit, from 1KiB to 1TiB, as in 64MiB".into()),
    }
}
