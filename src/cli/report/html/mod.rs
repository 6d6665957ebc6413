//! Pages that need no network. Only the handout has a script. `maud` escapes every value.

mod failure;
mod feedback;
pub mod handout;
mod judge;
mod parts;
pub mod student;
mod svg;
pub mod teacher;

pub use feedback::stress_page;
pub use judge::page;
