//! Every exit code.

use std::process::ExitCode;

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

    pub fn ok_if(all_is_well: bool) -> Self {
        if all_is_well { Self::OK } else { Self::FINDING }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        exit.0.into()
    }
}
