//! Mazes and their answers: the part of `tempter` that has to be fast, and so is optimised in every
//! build.
//!
//! This crate is internal. Use `tempter`, whose public items are promised to stay.

pub mod maze;
pub mod plumbing;
pub mod solve;
mod test;

pub use test::Test;
