//! The problem as a value, and all that is made from it: datasets, statements and packages.
//!
//! What ships with it lies in folders beside this file: the statement, the sample, the
//! validators, inputs that are invalid, and solutions by their verdict.

pub mod dataset;
mod edition;
pub mod export;
mod guarantee;
mod image;
pub mod markdown;
mod quantities;
pub mod shipped;
mod skills;
mod statement;
pub mod typeset;

pub use edition::{
    CREDIT, Description, Edition, Goal, MAX_POINTS, MEMORY_LIMITS, SITE_TIME, Subtask, TIME_LIMITS,
    Wording,
};
pub use image::{Image, Images};
pub use quantities::{parse_size, parse_time};
pub use skills::skills;
pub use statement::{Statement, drawing, subtask_line};

use std::io::Read;

use tempter_maze::{Case, IoStyle, ReadError};

/// The usual spelling of a folder of solutions: `wrong_answer` for `Wrong-Answer`.
pub fn verdict_folder(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

/// The cases of a file that a contest on the original problem may ship, or the first reason why it
/// may not.
pub fn validate(source: impl Read, name: &str) -> Result<Vec<Case>, ReadError> {
    tempter_maze::read_strictly(
        source,
        name,
        &Edition::default().bounds,
        IoStyle::original(),
    )
}
