//! Pages that need no network and no script. `maud` escapes every value.

mod failure;
mod feedback;
mod judge;
mod parts;
pub mod student;
mod svg;
pub mod teacher;

pub use feedback::stress_page;
pub use judge::page;
