//! Whether an input, and its answers if it has any, may be shipped as they are.

use super::{Source, check_answers};
use crate::maze::{self, answer_text};
use crate::plumbing::error::Result;
use crate::plumbing::escape;
use crate::solve;

pub struct Validated {
    pub file: String,
    /// The number of cases, or the first thing wrong.
    pub outcome: std::result::Result<usize, Problem>,
}

pub enum Problem {
    Input(maze::ReadError),
    /// Safe to print.
    Answers(String),
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::Answers(message) => f.write_str(message),
        }
    }
}

/// An error is a file that cannot be opened; one that is invalid is a result.
pub fn validate(source: &Source) -> Result<Validated> {
    let file = source.input.label.clone();
    let outcome = match (maze::validate(source.input.open()?, &file), &source.answers) {
        (Err(error), _) => Err(Problem::Input(error)),
        (Ok(cases), None) => Ok(cases.len()),
        (Ok(cases), Some(blob)) => {
            let (answers, bytes) = (solve::answers(&cases), blob.bytes()?);
            match check_answers(&blob.label, &bytes, &answers) {
                Some(wrong) => Err(Problem::Answers(wrong.to_string())),
                None if bytes == answer_text(&answers).as_bytes() => Ok(cases.len()),
                None => Err(Problem::Answers(format!(
                    "{}: the answers are right, but not in upper case, one to a line, each ended by LF",
                    escape::visible(&blob.label)
                ))),
            }
        }
    };
    Ok(Validated { file, outcome })
}
