//! The tool's dealings with files, signals and its user. Nothing here knows what a maze is.

pub mod cleanup;
pub mod encoding;
pub mod error;
pub mod escape;
pub mod files;
pub mod json;
pub mod notes;
pub mod read_error;
pub mod scratch;
pub mod versioned;
pub mod wording;
