//! Searches for a few small edits that make a program right, and that a teacher would sign.

mod candidate;
mod marks;
mod mutants;
mod rules;
mod schema;
mod search;
mod solution;
mod stages;
mod verify;

pub use candidate::Step;
pub use mutants::{Mutants, mutants};
pub use search::{NoPatch, Repair, Start, search};
pub use verify::Patch;
