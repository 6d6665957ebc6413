//! Values as JSON keys give them. Times and sizes are whole numbers, in the unit that ends the key's name.

use std::fmt::Display;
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

/// As people read it.
pub fn text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

pub fn texts<S: Serializer>(values: &[impl Display], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(values.iter().map(ToString::to_string))
}

/// For an optional `ByteSize` that has to be read back exactly.
pub mod bytes {
    use bytesize::ByteSize;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(
        size: &Option<ByteSize>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        size.map(|size| size.as_u64()).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<ByteSize>, D::Error> {
        Ok(Option::deserialize(deserializer)?.map(ByteSize))
    }
}
