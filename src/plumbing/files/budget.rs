//! The one limit on all that a command unpacks, however deeply.

use std::cell::Cell;
use std::io::{self, Read};

use bytesize::ByteSize;

use crate::wording::number;

/// For the files that stay in memory.
const MAX_HELD: ByteSize = ByteSize::mib(256);
/// For all that is unpacked. An inner archive is dropped once it is opened, and a tar has to be read
/// through even where its files are not wanted.
const MAX_UNPACKED: ByteSize = ByteSize::gib(1);
const MAX_FILES: usize = 250_000;

#[derive(Default)]
pub struct Budget {
    pub held: Cell<u64>,
    unpacked: Cell<u64>,
    files: Cell<usize>,
}

impl Budget {
    pub fn hold(&self, bytes: u64) -> io::Result<()> {
        self.held.update(|held| held.saturating_add(bytes));
        self.check()
    }

    pub fn count_files(&self, count: usize) -> io::Result<()> {
        self.files.update(|files| files + count);
        self.check()
    }

    /// Counts the bytes as they come, because an archive can lie about its sizes.
    pub fn meter<R: Read>(&self, source: R) -> Metered<'_, R> {
        Metered {
            source,
            budget: self,
        }
    }

    /// Once this fails, it fails for good.
    pub fn check(&self) -> io::Result<()> {
        let cause = if self.held.get() > MAX_HELD.as_u64() {
            format!("the files together are over {MAX_HELD} when unpacked")
        } else if self.unpacked.get() > MAX_UNPACKED.as_u64() {
            format!("the archives together are over {MAX_UNPACKED} when unpacked")
        } else if self.files.get() > MAX_FILES {
            format!("it is over the limit of {} files", number(MAX_FILES))
        } else {
            return Ok(());
        };
        Err(io::Error::other(cause))
    }
}

pub struct Metered<'a, R> {
    source: R,
    budget: &'a Budget,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.budget.unpacked.update(|bytes| bytes + count as u64);
        self.budget.check()?;
        Ok(count)
    }
}
