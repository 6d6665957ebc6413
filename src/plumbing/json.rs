//! Times and sizes as JSON keys give them: whole numbers, in the unit that ends the key's name.

use std::time::Duration;

use bytesize::ByteSize;
use serde::{Serialize, Serializer};

/// For a `Duration`, or an optional one.
pub fn millis<T, S>(time: &T, serializer: S) -> Result<S::Ok, S::Error>
where
    T: Copy + Into<Option<Duration>>,
    S: Serializer,
{
    let time: Option<Duration> = (*time).into();
    time.map(|time| time.as_millis()).serialize(serializer)
}

pub fn micros<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    time.as_micros().serialize(serializer)
}

/// For a `ByteSize`, or an optional one.
pub fn kibibytes<T, S>(size: &T, serializer: S) -> Result<S::Ok, S::Error>
where
    T: Copy + Into<Option<ByteSize>>,
    S: Serializer,
{
    let size: Option<ByteSize> = (*size).into();
    size.map(|size| size.as_u64() / bytesize::KIB)
        .serialize(serializer)
}
