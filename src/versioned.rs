//! Reads the TOML files that users keep, which carry a `format` number.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::error::{Context, Result, refused};
use crate::{encoding, escape};

pub fn read(path: &Path) -> Result<String> {
    std::fs::File::open(path)
        .and_then(|file| std::io::read_to_string(encoding::decoded(file)))
        .at("read", path)
}

/// Parses `text`, unless a newer release wrote it. That is checked first, because a newer format's
/// unknown keys would be a misleading complaint.
pub fn from_toml<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Version {
        format: Option<u32>,
    }
    let complaint =
        |error: toml::de::Error| refused!("{}", escape::excerpt(error.to_string().as_bytes(), 12));
    match toml::from_str::<Version>(text).map_err(complaint)?.format {
        Some(format) if format > newest => Err(refused!(
            "format {format} needs a newer tempter; this one reads up to format {newest}"
        )),
        _ => toml::from_str(text).map_err(complaint),
    }
}
