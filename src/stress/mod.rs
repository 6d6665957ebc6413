//! From "it is wrong somewhere" to the smallest input that shows where.

mod batches;
mod confirm;
mod diagnose;
mod search;
mod shrink;
mod simplify;
mod slow;
mod subject;
mod tolerance;

pub use confirm::{Repetition, counter_example};
pub use diagnose::{likely_fault, sanitizer_finding};
pub use search::{Coverage, first_failure, search};
pub use slow::{Hunt, hunt};
pub use subject::{Run, Subject};
pub use tolerance::intolerances;
