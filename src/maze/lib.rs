//! Boards and cases: how they are read, written, drawn and solved.

mod board;
mod bounds;
mod case;
mod cells;
mod direction;
mod draw;
mod grid;
mod lengths;
mod letters;
mod lines;
mod promised;
mod quick;
mod reader;
mod size;
pub mod solve;
mod strict;
mod style;
mod symmetry;
mod test;

pub use board::{Maze, Position};
pub use bounds::{Bounds, Span};
pub use case::{Case, shorthand};
pub use cells::Cells;
pub use direction::{Direction, DirectionOrder, ORDERS, place_of};
pub use draw::{draw, tiles};
pub use lengths::Lengths;
pub use letters::Letters;
pub use reader::{Batch, Reader};
pub use size::{MAX_SIDE, Size};
pub use strict::read_strictly;
pub use style::{Framing, IoStyle, TERMINATOR};
pub use symmetry::Symmetry;
pub use tempter_plumbing::read_error::ReadError;
pub use test::Test;
