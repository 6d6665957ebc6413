//! Everything that a package is made from, checked before any of it is written.

use super::Package;
use crate::dataset::{Test, sha256};
use crate::maze::{self, answer_text, limits};
use crate::plumbing::error::Result;

pub const TITLE: &str = "Tempter of the Bone";
pub const SHORT_NAME: &str = "tempter";
pub const SOURCE: &str = "After ZOJ 2110 and HDU 1010, by Zheng Zhang (ZJCPC 2004)";
pub const AUTHOR: &str = "The tempter project";
pub const SECONDS: u64 = limits::TIME_LIMIT.as_secs();
pub const MEBIBYTES: u64 = limits::MEMORY_LIMIT.as_u64() >> 20;

pub struct Problem {
    pub sample: Test,
    pub tests: Vec<Test>,
}

impl Problem {
    /// Fails unless a contest may ship the canonical form of every test.
    pub fn new(tests: Vec<Test>) -> Result<Self> {
        for test in &tests {
            maze::validate(test.input.as_bytes(), &format!("{}.in", test.name))?;
        }
        Ok(Self {
            sample: Test::sample(),
            tests,
        })
    }

    /// `1.in`, `1.out`, `2.in` and so on, with `folder` before each name.
    pub(super) fn numbered(&self, folder: &str) -> Package {
        let mut package = Package::default();
        for (number, test) in (1..).zip(&self.tests) {
            package.add(format!("{folder}{number}.in"), &*test.input);
            package.add(format!("{folder}{number}.out"), answer_text(&test.answers));
        }
        package
    }

    /// Made from the data, so that it is the same for the same data and tells nothing of the seed.
    pub(super) fn uuid(&self) -> String {
        let inputs: String = self.tests.iter().map(|test| test.input.as_str()).collect();
        let hex = sha256(inputs.as_bytes());
        // Version 8 is for UUIDs made in a way of one's own.
        format!(
            "{}-{}-8{}-a{}-{}",
            &hex[..8],
            &hex[8..12],
            &hex[12..15],
            &hex[15..18],
            &hex[18..30]
        )
    }

    /// Standalone C++, with the same limits as `validate` and the statement.
    pub(super) fn input_validator() -> String {
        let constants = [
            ("MIN_SIDE", u64::from(*limits::SIDE.start())),
            ("MAX_SIDE", u64::from(*limits::SIDE.end())),
            ("MIN_TIME", *limits::TIME.start()),
            ("MAX_TIME", *limits::TIME.end()),
            ("MAX_CASES", limits::MAX_CASES as u64),
        ];
        let defines: String = constants
            .map(|(name, value)| format!("#define {name} {value}\n"))
            .concat();
        format!("{defines}\n{}", include_str!("input_validator.cpp"))
    }
}
