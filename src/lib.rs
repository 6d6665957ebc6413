//! Test data, a solver and a judge for "Tempter of the Bone".

mod encoding;
mod error;
mod escape;
#[path = "../generators/mod.rs"]
mod generators;
mod maze;
mod solve;
