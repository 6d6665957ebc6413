//! Everything that a package is made from, checked before any of it is written.

use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::Package;
use crate::dataset::{Dataset, Test};
use crate::maze::{self, answer_text};
use crate::plumbing::error::Result;
use crate::plumbing::notes::Notes;
use crate::problem::{Edition, Statement};

pub struct Contents<'a> {
    pub edition: &'a Edition,
    pub statement: Statement,
    pub sample: Test,
    pub tests: &'a [Test],
    pub notes: &'a dyn Notes,
}

impl<'a> Contents<'a> {
    /// Fails unless a contest may ship the canonical form of every test.
    pub fn new(dataset: &'a Dataset, notes: &'a dyn Notes) -> Result<Self> {
        let Dataset { edition, tests } = dataset;
        for test in tests {
            maze::read_strictly(
                test.input.as_bytes(),
                &format!("{}.in", test.name),
                &edition.bounds,
            )?;
        }
        Ok(Self {
            edition,
            statement: Statement::of(edition),
            sample: Test::new("sample".into(), edition.sample.clone()),
            tests,
            notes,
        })
    }

    /// `1.in`, `1.out`, `2.in` and so on, with `folder` before each name.
    pub(super) fn numbered(&self, folder: &str) -> Package {
        let mut package = Package::default();
        for (number, test) in (1..).zip(self.tests) {
            package.add(format!("{folder}{number}.in"), &*test.input);
            package.add(format!("{folder}{number}.out"), answer_text(&test.answers));
        }
        package
    }

    /// Made from the data, so that it is the same for the same data and tells nothing of the seed.
    pub(super) fn uuid(&self) -> String {
        let mut hasher = Sha256::new();
        for test in self.tests {
            hasher.update(&test.input);
        }
        let mut first = [0; 16];
        first.copy_from_slice(&hasher.finalize()[..16]);
        let hash = u128::from_be_bytes(first);
        // Version 8 is for UUIDs made in a way of one's own. The hash flows round the two digits
        // that give the version and the variant.
        let bits = |from: u32, count: u32| (hash << from) >> (128 - count);
        let high = (bits(0, 48) << 16) | (0x8 << 12) | bits(48, 12);
        let low = (0xa << 60) | bits(60, 60);
        Uuid::from_u64_pair(high as u64, low as u64).to_string()
    }
}
