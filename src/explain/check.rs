//! Whether a patched source is right, when it is built and run as the judge would.

use std::sync::OnceLock;
use std::time::Instant;

use rayon::prelude::*;

use crate::dataset::Test;
use crate::generators::Key;
use crate::plumbing::error::Result;
use crate::stress::{Batches, Run, Subject};

/// Files of the quick kinds, of 1,200 cases on average.
const FRESH_FILES: usize = 24;
/// On so few open cells, even a search with no cut at all is quick.
const FEW_CELLS: u32 = 20;

pub enum Checked {
    Right { cases: usize, is_too_slow: bool },
    Wrong(Box<Run>),
    OutOfTime,
}

/// Makes its files when they are first needed.
#[derive(Default)]
pub struct Checker {
    tests: OnceLock<Vec<Test>>,
}

impl Checker {
    fn tests(&self, subject: Subject) -> Result<&[Test]> {
        if let Some(tests) = self.tests.get() {
            return Ok(tests);
        }
        let batches = Batches::new(Key::new(0).child("patch"), subject.edition)?;
        let mut tests = (0..FRESH_FILES)
            .into_par_iter()
            .map(|number| batches.fresh(number))
            .collect::<Result<Vec<_>>>()?
            .concat();
        tests.extend(batches.suite()?);
        Ok(self.tests.get_or_init(|| tests))
    }

    /// The subject is the patched program.
    pub fn check(&self, subject: Subject, deadline: Instant) -> Result<Checked> {
        let (mut cases, mut is_too_slow) = (0, false);
        for wave in self
            .tests(subject)?
            .chunks(2 * rayon::current_num_threads())
        {
            if Instant::now() >= deadline {
                return Ok(Checked::OutOfTime);
            }
            let results: Result<Vec<_>> = wave
                .par_iter()
                .map(|test| check_file(subject, test, is_too_slow))
                .collect();
            for result in results? {
                let Checked::Right {
                    cases: more,
                    is_too_slow: is_slow_here,
                } = result
                else {
                    return Ok(result);
                };
                cases += more;
                is_too_slow |= is_slow_here;
            }
        }
        Ok(Checked::Right { cases, is_too_slow })
    }
}

/// A program that times out still has to answer the file's small cases.
fn check_file(subject: Subject, test: &Test, is_known_to_be_slow: bool) -> Result<Checked> {
    let mut limits = subject.program.limits();
    if is_known_to_be_slow {
        limits.cpu /= 4;
    }
    let mut run = subject.run_test(test.clone(), limits)?;
    let is_too_slow = run.stalls();
    if is_too_slow {
        let small: Vec<_> = test
            .cases
            .iter()
            .copied()
            .filter(|case| case.maze.open_count() <= FEW_CELLS)
            .collect();
        if small.is_empty() {
            return Ok(Checked::Right {
                cases: 0,
                is_too_slow,
            });
        }
        run = subject.run(&small)?;
    }
    if run.result.has_failed() {
        return Ok(Checked::Wrong(run.into()));
    }
    Ok(Checked::Right {
        cases: run.test.cases.len(),
        is_too_slow,
    })
}
