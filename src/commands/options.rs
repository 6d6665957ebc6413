//! Options that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use serde::Serialize;

use crate::dataset::{self, Dataset};
use crate::plumbing::error::Result;
use crate::plumbing::notes::Notes;
use crate::plumbing::{escape, wording};
use crate::problem::Edition;
use crate::run::{Confinement, Languages, Limits, Runner, Sandbox, Settings};

const OUTPUT_LIMIT: ByteSize = ByteSize::mib(4);

/// The seed that was given, or a fresh one, which is told so that the run can be repeated.
pub fn seed_or_fresh(given: Option<u64>, notes: &dyn Notes) -> u64 {
    if let Some(seed) = given {
        return seed;
    }
    // 53 bits, which every JSON reader keeps exactly.
    let seed = rand::random::<u64>() >> 11;
    notes.status(format!("seed: {seed}"));
    seed
}

/// Which tests to use.
pub enum DataSource {
    /// A folder, an archive or one input file.
    Data(PathBuf),
    /// A built-in suite or a plan file.
    Suite { name: PathBuf, seed: Option<u64> },
}

impl DataSource {
    pub fn load(&self, notes: &dyn Notes) -> Result<Dataset> {
        match self {
            Self::Data(path) => dataset::load(path, notes),
            Self::Suite { name, seed } => dataset::suite(name, seed_or_fresh(*seed, notes), notes),
        }
    }
}

/// How to run a contestant. A limit that is not given is the edition's.
#[derive(Clone, Default)]
pub struct RunOptions {
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<ByteSize>,
    pub output_limit: Option<ByteSize>,
    pub sandbox: Sandbox,
    pub allow_fork: bool,
    pub allow_read: Vec<PathBuf>,
    pub languages: Option<PathBuf>,
}

impl RunOptions {
    pub fn settings(&self, edition: &Edition) -> Result<Settings> {
        Ok(Settings {
            limits: Limits {
                cpu: self.time_limit.unwrap_or(edition.time_limit),
                memory: self.memory_limit.unwrap_or(edition.memory_limit),
                output: self.output_limit.unwrap_or(OUTPUT_LIMIT),
            },
            sandbox: self.sandbox,
            allow_fork: self.allow_fork,
            allow_read: self.allow_read.clone(),
            languages: Languages::load(self.languages.as_deref())?,
        })
    }

    /// Also says, in one line, what is really enforced.
    pub fn runner(&self, edition: &Edition, notes: &dyn Notes) -> Result<Runner> {
        let runner = Runner::new(self.settings(edition)?)?;
        let line = format!("sandbox: {}", runner.confinement);
        if runner.confinement.is_complete() {
            notes.status(line);
        } else {
            notes.warn(line);
        }
        Ok(runner)
    }

    /// The options that were given, to paste into a shell.
    pub fn shell_words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if let Some(limit) = self.time_limit {
            words.push(format!("--time-limit {}", wording::duration(limit)));
        }
        if let Some(limit) = self.memory_limit {
            words.push(format!("--memory-limit {}", wording::size(limit)));
        }
        if let Some(limit) = self.output_limit {
            words.push(format!("--output-limit {}", wording::size(limit)));
        }
        match self.sandbox {
            Sandbox::Auto => {}
            Sandbox::Require => words.push("--sandbox require".into()),
            Sandbox::Off => words.push("--sandbox off".into()),
        }
        if let Some(path) = &self.languages {
            words.push(format!("--languages {}", escape::shell_word(path.as_ref())));
        }
        for path in &self.allow_read {
            words.push(format!(
                "--allow-read {}",
                escape::shell_word(path.as_ref())
            ));
        }
        if self.allow_fork {
            words.push("--allow-fork".into());
        }
        words
    }
}

/// What is really enforced.
#[derive(Serialize)]
pub struct Enforced {
    limits: bool,
    files: bool,
    syscalls: bool,
    pub summary: String,
}

impl From<Confinement> for Enforced {
    fn from(confinement: Confinement) -> Self {
        Self {
            limits: true,
            files: confinement.files,
            syscalls: confinement.syscalls,
            summary: confinement.to_string(),
        }
    }
}
