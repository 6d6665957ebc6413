//! A class: who sent what, which program of theirs counts, and its mark.

mod download;
mod feedback;
mod layout;
mod mark;
mod program;
mod roster;
mod sheet;
mod store;

pub use feedback::Feedback;
pub use layout::{Layout, Student, read_class};
pub use mark::Mark;
pub use program::{Attempt, attempts};
pub use roster::add_absent;
pub use sheet::{Sheet, Worksheet};
pub use store::Store;
