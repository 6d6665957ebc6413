//! The tool's dealings with files, signals and its user. Nothing here knows what a maze is.

pub mod archive;
pub mod cleanup;
pub mod folder;
pub mod hash;
pub mod input;
pub mod json;
pub mod kept;
pub mod notes;
pub mod output;
pub mod scratch;
pub mod versioned;

pub use tempter_core::plumbing::{encoding, error, escape, wording};
