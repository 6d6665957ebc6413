//! The tool's own failures. A contestant's failure is a verdict, and never comes this way.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::escape;
use crate::read_error::ReadError;

pub type Result<T> = std::result::Result<T, Error>;

/// Why a job could not be done. Every message is safe to print.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An input is not a list of mazes.
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("cannot {action}: {source}")]
    Io { action: String, source: io::Error },
    /// Whoever was reading the output has had enough, as `head` does.
    #[error("the output was closed")]
    OutputClosed,
    /// An option, or a file that the user named, is wrong.
    #[error("{0}")]
    Invalid(String),
    /// The request is well formed, but no data meets it.
    #[error("{0}")]
    Impossible(String),
    /// Writing the output would lose something.
    #[error("{0}")]
    Occupied(String),
    /// This machine lacks what the job needs, such as a compiler.
    #[error("{0}")]
    Machine(String),
    #[error("{0}. This is a bug in tempter; please report it")]
    Bug(String),
    #[error("{place}: {source}")]
    Within { place: String, source: Box<Error> },
}

impl Error {
    /// Names the file, or the part of one, in which the error arose.
    pub fn within(self, place: impl Display) -> Self {
        Self::Within {
            place: place.to_string(),
            source: Box::new(self),
        }
    }
}

/// Says what was being attempted when an I/O error struck.
pub trait Context<T> {
    /// "cannot `action`: cause".
    fn trying(self, action: &str) -> Result<T>;
    /// "cannot `verb` `path`: cause".
    fn at(self, verb: &str, path: &Path) -> Result<T>;
}

impl<T, E: Into<io::Error>> Context<T> for std::result::Result<T, E> {
    fn trying(self, action: &str) -> Result<T> {
        self.map_err(|source| failure(action.into(), source.into()))
    }

    fn at(self, verb: &str, path: &Path) -> Result<T> {
        self.map_err(|source| failure(format!("{verb} {}", escape::path(path)), source.into()))
    }
}

fn failure(action: String, source: io::Error) -> Error {
    if source.kind() == io::ErrorKind::BrokenPipe {
        Error::OutputClosed
    } else {
        Error::Io { action, source }
    }
}
