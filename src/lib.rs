//! Test data, a solver and a judge for "Tempter of the Bone".

mod cleanup;
mod dataset;
mod encoding;
mod error;
mod escape;
mod files;
#[path = "../generators/mod.rs"]
mod generators;
mod judge;
mod maze;
mod run;
mod solve;
mod versioned;
