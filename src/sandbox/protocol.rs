//! What a worker and its helper say to each other: one job out, then output and a result back.
//!
//! An empty job stands for the one before. That is the usual case, and saves encoding it.

use std::ffi::OsString;
use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};

pub use super::confinement::{Guards, Role};
use super::{Ending, Limits, Usage};

/// One process to run. Paths are `OsString`s, which serde carries even if they are not UTF-8.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// The first word is an absolute path.
    pub argv: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    pub cwd: OsString,
    pub stdin: OsString,
    pub files: NamedFiles,
    pub limits: Limits,
    /// How many running programs share each core.
    pub crowding: u32,
    pub may_raise_stack: bool,
    /// In place of the usual, which is the memory limit.
    pub stack_bytes: Option<u64>,
    pub guards: Guards,
}

/// Bare names, in the program's current folder.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl NamedFiles {
    pub fn are_used(&self) -> bool {
        self.input.is_some() || self.output.is_some()
    }
}

/// The end of a run, or why it could not start.
pub type JobResult = Result<(Ending, Usage), StartFailure>;

/// An `io::Error` that can be sent.
#[derive(Serialize, Deserialize)]
pub enum StartFailure {
    Errno(i32),
    Other(String),
}

impl From<io::Error> for StartFailure {
    fn from(error: io::Error) -> Self {
        match error.raw_os_error() {
            Some(errno) => Self::Errno(errno),
            None => Self::Other(error.to_string()),
        }
    }
}

impl From<StartFailure> for io::Error {
    fn from(failure: StartFailure) -> Self {
        match failure {
            StartFailure::Errno(errno) => Self::from_raw_os_error(errno),
            StartFailure::Other(message) => Self::other(message),
        }
    }
}

pub const JOB: u8 = 0;
pub const STDOUT: u8 = 1;
pub const STDERR: u8 = 2;
pub const RESULT: u8 = 3;

pub fn send(mut to: impl Write, tag: u8, body: &[u8]) -> io::Result<()> {
    let mut message = vec![tag];
    message.extend((body.len() as u32).to_le_bytes());
    message.extend(body);
    to.write_all(&message)
}

pub fn receive(mut from: impl Read) -> io::Result<(u8, Vec<u8>)> {
    let mut prefix = [0; 5];
    from.read_exact(&mut prefix)?;
    let [tag, length @ ..] = prefix;
    let mut body = vec![0; u32::from_le_bytes(length) as usize];
    from.read_exact(&mut body)?;
    Ok((tag, body))
}
