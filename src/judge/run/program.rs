//! A submission that has been made ready to run.

use std::path::Path;

use super::forgive::{Place, Remedy};
use super::hints::{Imports, MISSING_MODULE, contains};
use super::protocol::Job;
use super::{Ending, Limit, Limits, Outcome};

pub enum Prepared {
    Ready(Box<Program>),
    /// What the compiler said, safe to print.
    CompileError(String),
}

impl Prepared {
    pub(super) fn mended(self) -> Self {
        match self {
            Self::Ready(mut program) => Self::Ready(program.mended.take().unwrap_or(program)),
            failure => failure,
        }
    }
}

/// Something that can be run.
#[derive(Clone)]
pub struct Program {
    pub(super) job: Job,
    pub(super) imports: Imports,
    pub(super) out_of_memory: Vec<String>,
    pub(super) missing_module: Vec<String>,
    /// The same with the habits mended that a compiler takes without a word, if it has any.
    pub(crate) mended: Option<Box<Program>>,
    /// Where the compiler warned that a function may end without its `return`.
    pub(super) open_end: Option<Place>,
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
    /// Which selection of its files it is.
    pub selection: usize,
    pub has_retry_flags: bool,
    pub remedies: Vec<Remedy>,
}

impl Program {
    /// With its language's time factor and memory allowance applied.
    pub fn limits(&self) -> Limits {
        self.job.limits
    }

    /// Why the sandbox or the machine may be to blame for a failure. `has_answered` is whether the output was right.
    pub fn hint(&self, outcome: &Outcome, has_answered: bool) -> Option<&'static str> {
        if has_died_saying(outcome, &self.missing_module) {
            return Some(MISSING_MODULE);
        }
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
        if has_died_saying(&outcome, &self.out_of_memory) {
            outcome.ending = Ending::Exceeded(Limit::Memory);
        }
        outcome
    }
}

fn has_died_saying(outcome: &Outcome, texts: &[String]) -> bool {
    outcome.ending.is_crash()
        && texts
            .iter()
            .any(|text| contains(&outcome.stderr, text.as_bytes()))
}
