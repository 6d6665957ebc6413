//! The tool's own failures. A contestant's failure is a verdict, and never comes this way.

use std::io;
use std::path::Path;

use crate::escape;
use crate::maze::ReadError;

pub type Result<T> = std::result::Result<T, Error>;

/// Why a job could not be done. Every message is safe to print.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("cannot {action}: {source}")]
    Io { action: String, source: io::Error },
    #[error("{0}")]
    Refused(String),
}

/// Builds an [`Error::Refused`] from a format string.
macro_rules! refused {
    ($($format:tt)*) => { $crate::error::Error::Refused(format!($($format)*)) };
}
pub(crate) use refused;

/// Says what was being attempted when an I/O error struck.
pub trait Context<T> {
    /// "cannot `action`: cause".
    fn trying(self, action: &str) -> Result<T>;
    /// "cannot `verb` `path`: cause".
    fn at(self, verb: &str, path: &Path) -> Result<T>;
}

impl<T, E: Into<io::Error>> Context<T> for std::result::Result<T, E> {
    fn trying(self, action: &str) -> Result<T> {
        self.map_err(|source| Error::Io {
            action: action.to_owned(),
            source: source.into(),
        })
    }

    fn at(self, verb: &str, path: &Path) -> Result<T> {
        self.or_else(|source| Err(source).trying(&format!("{verb} {}", escape::path(path))))
    }
}
