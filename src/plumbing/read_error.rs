//! A fault in an input file, with its place.

use std::fmt;

use crate::escape;

/// Input that could not be read. It is displayed with the file, the place and the offending line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    file: String,
    line: u64,
    case: u64,
    text: Vec<u8>,
    flaw: Flaw,
}

/// What is wrong with a line, and at which of its bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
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
    #[doc(hidden)]
    pub fn new(file: String, line: u64, case: u64, text: Vec<u8>, flaw: Flaw) -> Self {
        Self {
            file,
            line,
            case,
            text,
            flaw,
        }
    }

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
        /// The most bytes that are shown before the flaw.
        const CONTEXT: usize = 40;
        let Self {
            file, line, case, ..
        } = self;
        let column = self.column();
        write!(f, "{file}:{line}:{column}: case {case}: {}", self.cause())?;
        if self.text.is_empty() {
            return Ok(());
        }
        let skipped = self.before().len().saturating_sub(CONTEXT);
        let cut = if skipped > 0 { "…" } else { "" };
        let shown = escape::clipped(&self.text[skipped..], 3 * CONTEXT);
        write!(f, "\n  {line} | {cut}{shown}")?;

        let lead = format!("{cut}{}", escape::visible(&self.before()[skipped..]));
        let gutter = " ".repeat(line.to_string().len());
        let indent = " ".repeat(lead.chars().count());
        write!(f, "\n  {gutter} | {indent}^")
    }
}

impl std::error::Error for ReadError {}

/// The character that `bytes` starts with, quoted for a message.
pub fn quote_first(bytes: &[u8]) -> String {
    let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let length = match text.chars().next() {
        Some(first) => first.len_utf8(),
        None => bytes.len().min(1),
    };
    format!("`{}`", escape::visible(&bytes[..length]))
}
