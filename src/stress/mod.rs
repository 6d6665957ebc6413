//! From "it is wrong somewhere" to the smallest input that shows where.

mod batches;
mod confirm;
mod diagnose;
mod search;
mod shrink;
mod simplify;
mod slow;
mod tolerance;

pub use confirm::CounterExample;
pub use search::Coverage;
pub use slow::Slowest;

use std::time::Duration;

use crate::dataset::Test;
use crate::faults::Fault;
use crate::generators::Key;
use crate::judge::{TestResult, Verdict, assess, run_test};
use crate::plumbing::error::Result;
use crate::run::{Limits, Program, Runner, Submission};

/// The program under test.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub runner: &'a Runner,
    pub submission: &'a Submission,
    pub program: &'a Program,
}

/// One run of the program on one file.
#[derive(Clone)]
pub struct Sighting {
    pub test: Test,
    pub result: TestResult,
    pub stdout: Vec<u8>,
}

pub enum Finding {
    Failure(Box<Explained>),
    Slowest(Box<Slowest>),
    /// With the untidy forms of input on which the program breaks.
    Nothing {
        intolerances: Vec<&'static str>,
    },
}

pub struct Explained {
    pub example: CounterExample,
    pub likely_fault: Option<&'static Fault>,
    /// The line of a sanitizer's first finding.
    pub sanitizer: Option<String>,
}

pub struct Stressed {
    pub coverage: Coverage,
    pub finding: Finding,
}

pub enum Event {
    /// So many cases have passed.
    Searching(usize),
    Shrinking,
    Diagnosing,
}

impl Subject<'_> {
    /// Searches for a failure, or with `slow` for the case that takes longest.
    pub fn stress(
        self,
        seed: u64,
        budget: Duration,
        slow: bool,
        on_event: &(impl Fn(Event) + Sync),
    ) -> Result<Stressed> {
        let key = Key::new(seed).child("stress");
        let (coverage, failure) = if slow {
            match slow::hunt(self, key, budget, on_event)? {
                (coverage, Ok(slowest)) => {
                    return Ok(Stressed {
                        coverage,
                        finding: Finding::Slowest(slowest.into()),
                    });
                }
                (coverage, Err(failure)) => (coverage, Some(failure)),
            }
        } else {
            search::search(self, key, budget, on_event)?
        };
        let Some(original) = failure else {
            return Ok(Stressed {
                coverage,
                finding: Finding::Nothing {
                    intolerances: tolerance::intolerances(self)?,
                },
            });
        };
        on_event(Event::Shrinking);
        let example = confirm::counter_example(self, &original)?;
        on_event(Event::Diagnosing);
        let (likely_fault, sanitizer) = rayon::join(
            || diagnose::likely_fault(self, &example, &original),
            || diagnose::sanitizer_finding(self, &example.sighting),
        );
        let explained = Explained {
            example,
            likely_fault: likely_fault?,
            sanitizer,
        };
        Ok(Stressed {
            coverage,
            finding: Finding::Failure(explained.into()),
        })
    }

    fn run(self, test: Test) -> Result<Sighting> {
        self.run_for(test, self.program.limits().cpu)
    }

    fn run_for(self, test: Test, cpu: Duration) -> Result<Sighting> {
        let limits = Limits {
            cpu,
            ..self.program.limits()
        };
        let outcome = run_test(
            self.runner,
            self.program,
            &test,
            test.input.as_bytes(),
            limits,
        )?;
        Ok(Sighting {
            result: assess(self.program, &test, &outcome),
            test,
            stdout: outcome.stdout,
        })
    }
}

impl Sighting {
    pub fn verdict(&self) -> Verdict {
        self.result.verdict
    }

    /// The same verdict, and for a crash the same signal or exit code.
    fn fails_like(&self, other: &Self) -> bool {
        let ending = |sighting: &Self| {
            sighting
                .result
                .failure
                .as_ref()
                .map(|failure| failure.ending)
        };
        self.verdict() == other.verdict()
            && (self.verdict() != Verdict::RuntimeError || ending(self) == ending(other))
    }
}

impl Stressed {
    pub fn verdict(&self) -> Verdict {
        match &self.finding {
            Finding::Failure(explained) => explained.example.sighting.verdict(),
            Finding::Slowest(slowest) => slowest.sighting.verdict(),
            Finding::Nothing { .. } => Verdict::Accepted,
        }
    }

    /// The run to show: the counter-example, or the slowest case.
    pub fn sighting(&self) -> Option<&Sighting> {
        match &self.finding {
            Finding::Failure(explained) => Some(&explained.example.sighting),
            Finding::Slowest(slowest) => Some(&slowest.sighting),
            Finding::Nothing { .. } => None,
        }
    }
}
