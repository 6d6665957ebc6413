//! Every exit code.

use std::process::ExitCode;

use tempter_plumbing::error::{Error, Result};

#[derive(Clone, Copy)]
pub struct Exit(u8);

impl Exit {
    pub const OK: Self = Self(0);
    /// Something was rejected, invalid, disproved or left uncaught.
    pub const FINDING: Self = Self(1);
    /// The tool could not do the job.
    pub const FAILED: Self = Self(2);

    /// `check` alone follows testlib, where 0 and 1 mean the same and the rest differ.
    pub const TESTLIB_PRESENTATION: Self = Self(2);
    pub const TESTLIB_FAILURE: Self = Self(3);

    /// For a command whose output is all that it has to tell, and whose reader may have had enough.
    pub fn after_stream<T>(outcome: Result<T>) -> Result<Self> {
        match outcome {
            Ok(_) | Err(Error::OutputClosed) => Ok(Self::OK),
            Err(error) => Err(error),
        }
    }

    pub fn ok_if(all_is_well: bool) -> Self {
        if all_is_well { Self::OK } else { Self::FINDING }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        exit.0.into()
    }
}
