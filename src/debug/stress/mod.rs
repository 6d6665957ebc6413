//! From "it is wrong somewhere" to the smallest input that shows where.

mod batches;
mod check;
mod confirm;
mod deadline;
mod harden;
mod hunt;
pub(crate) mod open_board;
mod search;
mod shrink;
mod simplify;
mod slow;
mod subject;
mod tolerance;

pub use batches::{Batches, own_files};
pub use check::LastCheck;
pub use confirm::{CounterExample, Repetition, counter_example};
pub use deadline::Deadline;
pub use harden::Hardener;
pub use search::{Coverage, first_failure, search};
pub use slow::{Slowest, slowest};
pub use subject::{Run, Subject};
pub use tolerance::{Intolerance, intolerances};
