//! A submission that has been made ready to run.

use std::path::Path;

use super::forgive::Remedy;
use super::hints::{Imports, contains};
use super::protocol::Job;
use super::{Ending, Limit, Limits, Outcome};

pub enum Prepared {
    Ready(Box<Program>),
    /// What the compiler said, safe to print.
    CompileError(String),
}

/// Something that can be run.
#[derive(Clone)]
pub struct Program {
    pub(super) job: Job,
    pub(super) imports: Imports,
    pub(super) out_of_memory: Vec<String>,
    pub(super) language_key: Option<String>,
    pub(super) recipe: Recipe,
    /// What its compiler and its runtime call its main source.
    pub file_name: Option<String>,
    pub main_class: Option<String>,
    pub language: Option<String>,
    /// What was forgiven.
    pub notes: Vec<String>,
}

/// What it took to compile a program, so that a variant of it can be built at the first try.
#[derive(Clone, Default)]
pub struct Recipe {
    pub has_retry_flags: bool,
    pub remedies: Vec<Remedy>,
}

impl Program {
    /// With its language's time factor and memory allowance applied.
    pub fn limits(&self) -> Limits {
        self.job.limits
    }

    /// Why the sandbox is to blame for a failure, if it is. `has_answered` is whether the output was right.
    pub fn guard_hint(&self, outcome: &Outcome, has_answered: bool) -> Option<&'static str> {
        self.imports.hint(&self.job, outcome, has_answered)
    }

    /// Whether the program could read `path`, given that files are guarded.
    pub fn is_granted(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else {
            return false;
        };
        let mut grants = self
            .job
            .guards
            .read
            .iter()
            .filter_map(|grant| Path::new(grant).canonicalize().ok());
        self.job.guards.confinement.files
            && grants.any(|grant| path.starts_with(&grant) || grant.starts_with(&path))
    }

    /// A runtime that is refused memory crashes before any of it is resident.
    pub(super) fn classify(&self, mut outcome: Outcome) -> Outcome {
        if outcome.ending.is_crash()
            && self
                .out_of_memory
                .iter()
                .any(|text| contains(&outcome.stderr, text.as_bytes()))
        {
            outcome.ending = Ending::Exceeded(Limit::Memory);
        }
        outcome
    }
}
