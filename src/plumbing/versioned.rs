//! Reads the TOML files that users keep, which carry a `format` number.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::error::{Context, Error, Result};
use crate::{encoding, escape, input};

#[derive(Deserialize)]
struct Version {
    format: Option<u32>,
}

pub fn read(path: &Path) -> Result<String> {
    let bytes = input::read(path, input::SETTINGS_LIMIT).at("read", path)?;
    String::from_utf8(encoding::decode(&bytes)).map_err(|error| {
        let before = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = 1 + memchr::memchr_iter(b'\n', before).count();
        Error::Invalid(format!(
            "{}:{line}: save the file as UTF-8",
            escape::path(path)
        ))
    })
}

/// Parses `text`, unless a newer release wrote it. That is checked first, because a newer format's
/// unknown keys would be a misleading complaint.
pub fn from_toml<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T> {
    if let Some(format) = parse::<Version>(text)?.format
        && format > newest
    {
        return Err(Error::Invalid(format!(
            "format {format} needs a newer tempter; this one reads up to format {newest}"
        )));
    }
    parse(text)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text)
        .map_err(|error| Error::Invalid(escape::excerpt(error.to_string().as_bytes(), 12)))
}
