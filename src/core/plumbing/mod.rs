//! Errors and text, which every crate of `tempter` needs. Nothing here knows what a maze is.

pub mod encoding;
pub mod error;
pub mod escape;
pub mod read_error;
pub mod wording;
