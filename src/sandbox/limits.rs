//! What a process may use, what it used, and how it ended.

use std::fmt;
use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Resident memory.
    #[serde(with = "exact")]
    pub memory: ByteSize,
    #[serde(with = "exact")]
    pub output: ByteSize,
}

impl Limits {
    /// CPU time decides. This only catches a program that sleeps or blocks.
    pub fn wall(&self) -> Duration {
        3 * self.cpu + Duration::from_secs(1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident memory.
    #[serde(with = "exact")]
    pub memory: ByteSize,
    pub has_read_input: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// Killed for this limit, or found to be over it at the end.
    Exceeded(Limit),
}

impl Ending {
    /// Whether the process failed of its own accord.
    pub fn is_crash(self) -> bool {
        matches!(self, Self::Exited(1..) | Self::Signalled(_))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exited(code) => write!(f, "exited with code {code}"),
            Self::Signalled(signal) => match signal_hook::low_level::signal_name(signal) {
                Some(name) => write!(f, "was killed by {name}"),
                None => write!(f, "was killed by signal {signal}"),
            },
            Self::Exceeded(Limit::Cpu) => write!(f, "went over the time limit"),
            Self::Exceeded(Limit::Wall) => write!(f, "slept or waited past the wall-clock limit"),
            Self::Exceeded(Limit::Memory) => write!(f, "went over the memory limit"),
            Self::Exceeded(Limit::Output) => write!(f, "went over the output limit"),
        }
    }
}

/// A finished run.
pub struct Outcome {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    /// Only the beginning, if there was much.
    pub stderr: Vec<u8>,
}

/// `ByteSize`'s own form is rounded for people.
mod exact {
    use bytesize::ByteSize;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(size: &ByteSize, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(size.as_u64())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ByteSize, D::Error> {
        u64::deserialize(deserializer).map(ByteSize)
    }
}
