//! Judges many submissions on many tests in parallel, with results that do not depend on the order
//! in which they finish.

use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::{TestResult, Verdict, assess, run_test};
use crate::dataset::Test;
use crate::plumbing::error::Result;
use crate::run::{Limits, Prepared, Program, Runner, Submission, Usage};

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Go on after a submission's first failure.
    pub all: bool,
    /// Hand over the files' own bytes, not their canonical form.
    pub raw: bool,
    /// Where the data lies, to warn if a contestant can read it.
    pub data: Option<&'a Path>,
    /// Let programs run for this many times their limit.
    pub stretch: u32,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            all: false,
            raw: false,
            data: None,
            stretch: 1,
        }
    }
}

pub enum Event {
    Prepared,
    /// A test has been run, or skipped.
    Tested,
}

/// One submission's results.
pub struct Judged {
    pub submission: Submission,
    pub standing: Standing,
    pub language: Option<String>,
    pub limits: Option<Limits>,
    pub notes: Vec<String>,
    /// In dataset order, up to the first failure unless all were asked for.
    pub tests: Vec<TestResult>,
}

pub enum Standing {
    Ran,
    /// What the compiler said.
    CompileError(String),
    /// The tool could not do its job. This is no verdict.
    Error(String),
}

impl Judged {
    pub fn verdict(&self) -> Option<Verdict> {
        match self.standing {
            Standing::Ran => Some(
                self.first_failure()
                    .map_or(Verdict::Accepted, |test| test.verdict),
            ),
            Standing::CompileError(_) => Some(Verdict::CompileError),
            Standing::Error(_) => None,
        }
    }

    pub fn first_failure(&self) -> Option<&TestResult> {
        self.tests.iter().find(|test| test.failure.is_some())
    }

    /// The most that any test used of each thing.
    pub fn peak(&self) -> Option<Usage> {
        self.tests
            .iter()
            .map(|test| test.usage)
            .reduce(|a, b| Usage {
                cpu: a.cpu.max(b.cpu),
                wall: a.wall.max(b.wall),
                memory: a.memory.max(b.memory),
            })
    }
}

/// A submission while its tests are under way.
struct Entrant {
    prepared: Result<Prepared>,
    results: Vec<OnceLock<Result<TestResult>>>,
    /// No test after this one matters.
    last_needed: AtomicUsize,
}

pub fn judge(
    runner: &Runner,
    submissions: &[Submission],
    tests: &[Test],
    options: Options,
    on_event: impl Fn(Event) + Sync,
) -> Vec<Judged> {
    let enter = |submission| {
        let prepared = runner.prepare(submission);
        on_event(Event::Prepared);
        Entrant {
            prepared,
            results: tests.iter().map(|_| OnceLock::new()).collect(),
            last_needed: usize::MAX.into(),
        }
    };
    let entrants: Vec<Entrant> = submissions.par_iter().with_max_len(1).map(enter).collect();

    // Test by test across the submissions, so that a failure is usually known before the same
    // submission's next test would start.
    let next = AtomicUsize::new(0);
    rayon::broadcast(|_| {
        let tasks = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for task in tasks.take_while(|&task| task < entrants.len() * tests.len()) {
            let index = task / entrants.len();
            entrants[task % entrants.len()].attempt(runner, index, &tests[index], options);
            on_event(Event::Tested);
        }
    });
    submissions
        .iter()
        .zip(entrants)
        .map(|(submission, entrant)| entrant.conclude(submission, options))
        .collect()
}

impl Entrant {
    fn attempt(&self, runner: &Runner, index: usize, test: &Test, options: Options) {
        let Ok(Prepared::Ready(program)) = &self.prepared else {
            return;
        };
        if index > self.last_needed.load(Relaxed) {
            return;
        }
        let input = if options.raw {
            test.raw()
        } else {
            test.input.as_bytes()
        };
        let limits = Limits {
            cpu: program.limits().cpu * options.stretch,
            ..program.limits()
        };
        let outcome = run_test(runner, program, test, input, limits);
        let result = outcome.map(|outcome| assess(program, test, &outcome));
        if !result
            .as_ref()
            .is_ok_and(|result| options.all || result.failure.is_none())
        {
            self.last_needed.fetch_min(index, Relaxed);
        }
        let _ = self.results[index].set(result);
    }

    fn conclude(self, submission: &Submission, options: Options) -> Judged {
        let mut judged = Judged {
            submission: submission.clone(),
            standing: Standing::Ran,
            language: None,
            limits: None,
            notes: Vec::new(),
            tests: Vec::new(),
        };
        let program: Box<Program> = match self.prepared {
            Ok(Prepared::Ready(program)) => program,
            Ok(Prepared::CompileError(message)) => {
                return Judged {
                    standing: Standing::CompileError(message),
                    ..judged
                };
            }
            Err(error) => {
                return Judged {
                    standing: Standing::Error(error.to_string()),
                    ..judged
                };
            }
        };
        let needed = self.last_needed.into_inner().saturating_add(1);
        for result in self
            .results
            .into_iter()
            .take(needed)
            .filter_map(OnceLock::into_inner)
        {
            match result {
                Ok(result) => judged.tests.push(result),
                Err(error) => judged.standing = Standing::Error(error.to_string()),
            }
        }
        let exposed = options.data.is_some_and(|data| program.is_granted(data));
        judged
            .notes
            .extend(exposed.then(|| "the dataset lies under a path that it may read".into()));
        judged.limits = Some(program.limits());
        judged.language = program.language;
        judged.notes.extend(program.notes);
        judged
    }
}
