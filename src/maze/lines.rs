//! Splits a stream into lines in a fixed buffer, for both readers.

use std::io::{self, Read};
use std::ops::Range;

use tempter_plumbing::escape;
use tempter_plumbing::read_error::{Flaw, ReadError};

const MAX_LINE: usize = 4096;
const BUFFER: usize = 64 * 1024;

/// The byte that ended a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineEnd {
    Lf,
    /// A carriage return, with or without a line feed after it.
    Cr,
    EndOfFile,
}

pub struct Lines<R> {
    source: R,
    file: String,
    buffer: Box<[u8]>,
    unread: Range<usize>,
    line: Range<usize>,
    number: u64,
    line_end: LineEnd,
    /// The case that errors are attributed to.
    pub case: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R, file: &str) -> Self {
        Self {
            source,
            file: escape::visible(file),
            buffer: vec![0; BUFFER].into(),
            unread: 0..0,
            line: 0..0,
            number: 0,
            line_end: LineEnd::Lf,
            case: 1,
        }
    }

    /// Moves to the next line; `false` at the end of the input.
    #[inline]
    pub fn advance(&mut self) -> Result<bool, ReadError> {
        if self.line_end == LineEnd::EndOfFile {
            self.line = 0..0;
            return Ok(false);
        }
        self.number += 1;
        loop {
            if self.line_end == LineEnd::Cr && !self.unread.is_empty() {
                if self.buffer[self.unread.start] == b'\n' {
                    self.unread.start += 1;
                }
                self.line_end = LineEnd::Lf;
            }
            let unread = &self.buffer[self.unread.clone()];
            let end = memchr::memchr2(b'\n', b'\r', unread);
            let length = end.unwrap_or(unread.len());
            self.line = self.unread.start..self.unread.start + length;
            if length > MAX_LINE {
                return Err(self.error(Flaw::at(0, "the line is longer than 4 KiB")));
            }
            if end.is_some() {
                self.line_end = if unread[length] == b'\n' {
                    LineEnd::Lf
                } else {
                    LineEnd::Cr
                };
                self.unread.start += length + 1;
                return Ok(true);
            }
            if self.refill()? == 0 {
                self.line_end = LineEnd::EndOfFile;
                return Ok(length > 0);
            }
        }
    }

    #[cold]
    fn refill(&mut self) -> Result<usize, ReadError> {
        self.buffer.copy_within(self.unread.clone(), 0);
        self.unread = 0..self.unread.len();
        self.line = self.unread.clone();
        loop {
            match self.source.read(&mut self.buffer[self.unread.end..]) {
                Ok(count) => {
                    self.unread.end += count;
                    return Ok(count);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(self.error(Flaw::at(0, format!("cannot read: {error}")))),
            }
        }
    }

    /// What is buffered after the current line.
    #[inline]
    pub fn ahead(&self) -> &[u8] {
        // After a carriage return, a line feed may still be due.
        if self.line_end == LineEnd::Lf {
            &self.buffer[self.unread.clone()]
        } else {
            &[]
        }
    }

    /// Skips whole lines of [`Self::ahead`].
    #[inline]
    pub fn skip(&mut self, bytes: usize, lines: u32) {
        self.unread.start += bytes;
        self.number += u64::from(lines);
    }

    /// The current line, without its ending.
    #[inline]
    pub fn text(&self) -> &[u8] {
        &self.buffer[self.line.clone()]
    }

    pub fn line_end(&self) -> LineEnd {
        self.line_end
    }

    /// Places a flaw on the current line.
    #[cold]
    pub fn error(&self, flaw: Flaw) -> ReadError {
        let text = self.text()[..self.line.len().min(MAX_LINE)].to_vec();
        ReadError::new(self.file.clone(), self.number, self.case, text, flaw)
    }
}
