//! Searches for a few small edits that make a program right, and that a teacher would sign.

mod candidate;
mod marks;
mod mutants;
mod queue;
mod rules;
mod schema;
mod search;
mod solution;
mod stages;
mod typo;
mod verify;
mod work;

pub use candidate::Step;
pub use mutants::{Mutants, mutants};
pub use search::{NoPatch, Repair, Start, search};
pub use typo::Compilable;
pub use verify::Patch;
