//! Where a command's tests and its edition come from: `--data`, `--suite`, `--problem` and `--seed`.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Dataset, Gathered, PLAN_FILE_NAME, Plan, gather, load, seed_or_fresh, suite};
use crate::Edition;
use tempter_plumbing::error::Result;
use tempter_plumbing::escape;
use tempter_plumbing::files::is_archive;
use tempter_plumbing::input::Inputs;
use tempter_plumbing::notes::Notes;

/// Which tests to use.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DataSource {
    /// A folder, an archive or one input file.
    Data(PathBuf),
    /// A built-in suite or a plan file.
    Suite(PathBuf),
}

/// Data that has been found, but not yet read or made, which is the long part.
pub enum FoundData {
    Files(Gathered),
    Plan(Plan),
}

impl DataSource {
    /// `seed` is the one that the user gave for the suite.
    pub fn find(&self, seed: Option<u64>, notes: &dyn Notes) -> Result<FoundData> {
        self.find_for(&Problem::default(), seed, notes)
    }

    /// The same, where files are held to the edition of `problem`.
    pub fn find_for(
        &self,
        problem: &Problem,
        seed: Option<u64>,
        notes: &dyn Notes,
    ) -> Result<FoundData> {
        match self {
            Self::Data(path) => {
                if seed.is_some() {
                    notes.warn("--seed has no effect with --data".into());
                }
                Ok(FoundData::Files(problem.gather(path, notes)?))
            }
            Self::Suite(name) => Ok(FoundData::Plan(Plan::find(name, notes)?)),
        }
    }

    pub fn shell_words(&self) -> String {
        match self {
            Self::Data(path) => format!("--data {}", escape::shell_word(path.as_ref())),
            Self::Suite(name) => format!("--suite {}", escape::shell_word(name.as_ref())),
        }
    }
}

impl FoundData {
    pub fn inputs(&self) -> &Inputs {
        match self {
            Self::Files(gathered) => &gathered.inputs,
            Self::Plan(plan) => &plan.inputs,
        }
    }

    pub fn edition(&self) -> &Edition {
        match self {
            Self::Files(gathered) => &gathered.edition,
            Self::Plan(plan) => &plan.edition,
        }
    }

    /// Whether its subtasks are those of the built-in course.
    pub fn is_course(&self) -> bool {
        match self {
            Self::Files(gathered) => gathered.plan().is_some_and(|plan| plan.is_course),
            Self::Plan(plan) => plan.is_course,
        }
    }

    /// The file that states the edition's limits, if any does.
    pub fn limits_from(&self) -> Option<String> {
        match self {
            Self::Files(gathered) => gathered.limits_from.clone(),
            Self::Plan(plan) => plan.path.as_deref().map(escape::path),
        }
    }

    /// Without a seed, a suite gets a fresh one.
    pub fn load(&self, seed: Option<u64>, notes: &dyn Notes) -> Result<Dataset> {
        match self {
            Self::Files(gathered) => load(gathered, notes),
            Self::Plan(plan) => suite(plan, seed_or_fresh(seed, notes), seed.is_some(), notes),
        }
    }
}

/// The edition that `--problem` names.
#[derive(Default)]
pub struct Problem {
    pub edition: Edition,
    /// The files that it was read from.
    pub inputs: Inputs,
    /// `None` if the option was not given.
    pub path: Option<PathBuf>,
}

impl Problem {
    /// That of a plan or of a dataset, and without a name the original.
    pub fn find(name: Option<&Path>, notes: &dyn Notes) -> Result<Self> {
        let Some(name) = name else {
            return Ok(Self::default());
        };
        let is_data = if name.is_dir() {
            !name.join(PLAN_FILE_NAME).exists()
        } else {
            is_archive(&name.to_string_lossy())
        };
        let (edition, inputs) = if is_data {
            let data = gather(name, notes)?;
            (data.edition, data.inputs)
        } else {
            let plan = Plan::find(name, notes)?;
            (plan.edition, plan.inputs)
        };
        Ok(Self {
            edition,
            inputs,
            path: Some(name.into()),
        })
    }

    /// The tests at `data`, held to this edition if one was named.
    pub fn gather(&self, data: &Path, notes: &dyn Notes) -> Result<Gathered> {
        let mut gathered = gather(data, notes)?;
        if let Some(path) = &self.path {
            gathered.restate(&self.edition, path);
            gathered.inputs.add_all(&self.inputs);
        }
        Ok(gathered)
    }

    /// The option, to paste into a shell.
    pub fn shell_words(&self) -> Option<String> {
        let path = self.path.as_ref()?;
        Some(format!("--problem {}", escape::shell_word(path.as_ref())))
    }
}
