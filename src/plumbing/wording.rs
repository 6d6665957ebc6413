//! Numbers as they are written for people.

use std::fmt::Display;
use std::time::Duration;

use bytesize::ByteSize;
use thousands::Separable;

/// With a comma between thousands.
pub fn number(value: impl Display) -> String {
    value.separate_with_commas()
}

/// As in `1 case` and `2 cases`.
pub fn count(value: impl Display, noun: &str) -> String {
    let value = number(value);
    let plural = if value == "1" { "" } else { "s" };
    format!("{value} {noun}{plural}")
}

/// One word, which an option that takes a time reads back.
pub fn duration(time: Duration) -> String {
    humantime::format_duration(time)
        .to_string()
        .replace(' ', "")
}

/// One word, which an option that takes a size reads back exactly.
pub fn size(size: ByteSize) -> String {
    let bytes = size.as_u64();
    if bytes.is_multiple_of(bytesize::MIB) {
        format!("{}MiB", bytes / bytesize::MIB)
    } else {
        format!("{bytes}B")
    }
}
