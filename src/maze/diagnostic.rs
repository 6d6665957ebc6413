//! A fault in an input file, with its place.

use std::fmt;

use crate::escape;

/// Input that could not be read. It is displayed with the file, the place and the offending line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub(super) file: String,
    pub(super) line: u64,
    pub(super) case: u64,
    pub(super) text: Vec<u8>,
    pub(super) flaw: Flaw,
}

/// What is wrong with a line, and at which of its bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Flaw {
    pub offset: usize,
    pub cause: String,
}

impl Flaw {
    pub fn at(offset: usize, cause: impl Into<String>) -> Self {
        Self {
            offset,
            cause: cause.into(),
        }
    }
}

impl ReadError {
    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> usize {
        String::from_utf8_lossy(self.before()).chars().count() + 1
    }

    /// The case being read, from 1.
    pub fn case(&self) -> u64 {
        self.case
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.flaw.cause
    }

    fn before(&self) -> &[u8] {
        &self.text[..self.flaw.offset.min(self.text.len())]
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const CONTEXT: usize = 40;
        let Self {
            file, line, case, ..
        } = self;
        write!(
            f,
            "{file}:{line}:{}: case {case}: {}",
            self.column(),
            self.cause()
        )?;
        if self.text.is_empty() {
            return Ok(());
        }
        let skipped = self.before().len().saturating_sub(CONTEXT);
        let cut = if skipped > 0 { "…" } else { "" };
        let shown = escape::clipped(&self.text[skipped..], 3 * CONTEXT);
        let indent = format!("{cut}{}", escape::visible(&self.before()[skipped..]))
            .chars()
            .count();
        let gutter = line.to_string().len();
        write!(
            f,
            "\n  {line} | {cut}{shown}\n  {:gutter$} | {:indent$}^",
            "", ""
        )
    }
}

impl std::error::Error for ReadError {}

/// The character that `bytes` starts with, quoted for a message.
pub(super) fn quote_first(bytes: &[u8]) -> String {
    let first = bytes
        .utf8_chunks()
        .next()
        .and_then(|chunk| chunk.valid().chars().next());
    let length = first.map_or(bytes.len().min(1), char::len_utf8);
    format!("`{}`", escape::visible(&bytes[..length]))
}
