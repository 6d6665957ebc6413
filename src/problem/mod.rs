//! The problem as a value, and the files that ship with it.
//!
//! The folders beside this file hold those as ordinary files: the statement, the sample, the
//! validators, inputs that are invalid, and solutions by their verdict.

mod edition;
mod image;
pub mod markdown;
mod phrases;
mod quantities;
pub mod shipped;
mod statement;

pub use edition::{
    CREDIT, Description, Edition, Goal, MAX_POINTS, MEMORY_LIMITS, SITE_TIME, Subtask, TIME_LIMITS,
    Wording,
};
pub use image::{Image, Images};
pub use phrases::Phrases;
pub use quantities::{parse_size, parse_time};
pub use statement::{Statement, drawing, subtask_line};

use std::io::Read;

use crate::maze::{self, Case, IoStyle, ReadError};

/// The cases of a file that a contest on the original problem may ship, or the first reason why it
/// may not.
pub fn validate(source: impl Read, name: &str) -> Result<Vec<Case>, ReadError> {
    maze::read_strictly(
        source,
        name,
        &Edition::default().bounds,
        IoStyle::original(),
    )
}
