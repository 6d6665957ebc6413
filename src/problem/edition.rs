//! One version of the problem.

use std::ops::RangeInclusive;
use std::time::Duration;

use bytesize::ByteSize;

use super::shipped;
use crate::maze::{Bounds, Case, Span};

/// The limits that can be asked for.
pub const TIME_LIMITS: RangeInclusive<Duration> =
    Duration::from_millis(1)..=Duration::from_secs(24 * 3600);
pub const MEMORY_LIMITS: RangeInclusive<ByteSize> = ByteSize::kib(1)..=ByteSize::tib(1);

/// Everything about the problem that a setter may choose. Whatever depends on one of these is
/// handed an edition, and holds no number of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Edition {
    pub title: String,
    /// For the names of files and folders.
    pub short_name: String,
    /// Where the problem comes from.
    pub source: String,
    pub author: String,
    pub license: String,
    pub bounds: Bounds,
    /// CPU time for one file.
    pub time_limit: Duration,
    /// Resident memory for one file.
    pub memory_limit: ByteSize,
    /// The statement up to its section on input, in Markdown.
    pub story: String,
    pub sample: Vec<Case>,
}

/// The original problem, of 2004.
impl Default for Edition {
    fn default() -> Self {
        let sides = Span::new(2, 6);
        Self {
            title: "Tempter of the Bone".into(),
            short_name: "tempter".into(),
            source: "After ZOJ 2110 and HDU 1010, by Zheng Zhang (ZJCPC 2004)".into(),
            author: "The tempter project".into(),
            license: "permission".into(),
            bounds: Bounds {
                rows: sides,
                cols: sides,
                time: Span::new(1, 49),
                max_cases: 2000,
            },
            time_limit: Duration::from_secs(1),
            memory_limit: ByteSize::mib(64),
            story: include_str!("statement/en/story.md").into(),
            sample: shipped::sample(),
        }
    }
}

impl Edition {
    pub fn memory_mib(&self) -> u64 {
        self.memory_limit.as_u64() / bytesize::MIB
    }
}
