//! The small files on which a failing program is watched.

use rayon::prelude::*;

use crate::dataset::Test;
use crate::generators::{EXPLAIN_PROBES, Key, make_file};
use crate::plumbing::error::Result;
use crate::problem::Edition;
use crate::run::Limits;
use crate::stress::{Run, Subject, own_files};

/// The cheapest first. None is empty.
pub struct Probes(pub Vec<Test>);

impl Probes {
    pub fn for_edition(edition: &Edition) -> Result<Self> {
        let mut tests = Vec::new();
        for plan in own_files(EXPLAIN_PROBES, edition)? {
            let file = make_file(&plan, Key::new(0).child(&plan.name))?;
            tests.extend(edition.tests(&file.cases));
        }
        Ok(Self(tests))
    }

    pub fn run_on(&self, subject: Subject) -> Result<Vec<Run>> {
        self.0
            .par_iter()
            .map(|test| subject.run_test(test.clone(), short_limits(subject)))
            .collect()
    }
}

/// For a file that takes no time, so that an endless program is not waited for.
pub fn short_limits(subject: Subject) -> Limits {
    let limits = subject.program.limits();
    Limits {
        cpu: limits.cpu / 3,
        output: limits.output.min(bytesize::ByteSize::kib(256)),
        ..limits
    }
}
