//! Test data, a solver and a judge for "Tempter of the Bone".

mod encoding;
mod error;
mod escape;
mod maze;
mod solve;
