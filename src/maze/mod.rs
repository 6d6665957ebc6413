//! Boards and cases, and how they are read, written and drawn.

pub mod bits;
mod board;
mod case;

mod draw;
mod grid;
pub mod limits;
mod lines;
mod quick;
mod reader;
mod strict;

pub use crate::plumbing::read_error::ReadError;
pub use board::{Maze, Position};
#[cfg(test)]
pub use case::shorthand;
pub use case::{Case, TERMINATOR, answer_text, input_text, word};
pub use draw::{draw, tiles};
pub use reader::Reader;
pub use strict::validate;
