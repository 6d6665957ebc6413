//! Datasets: planning and building them, and loading them as people have them.

mod build;
mod cache;
mod copy;
mod data_files;
mod fitting;
mod fps;
mod gather;
mod ladder;
mod load;
mod manifest;
mod package;
mod pairing;
mod plan;
mod practice;
mod restate;
mod seed;
mod source;
mod stated_limits;
mod stated_subtasks;
mod steady;
mod strength;
#[cfg(test)]
mod tests;
mod xml;

pub use build::{Built, build, claim_folder, manifest_in};
pub use cache::suite;
pub use copy::manifest_if_intact;
pub use data_files::{ANSWER_LIMIT, INPUT_LIMIT};
pub use fitting::{fit, fitted_files};
pub use gather::{Gathered, gather};
pub use ladder::{Ladder, Pace};
pub use load::{check_answers, load, load_one};
pub use manifest::Manifest;
pub use plan::{FILE_NAME as PLAN_FILE_NAME, Plan, hacks_folder, without_revision};
pub use practice::{practice_tests, single_cases_together};
pub use restate::restate;
pub use seed::{seed_or_fresh, seed_or_own};
pub use source::{DataSource, FoundData, Problem};
pub use strength::{CheatStrength, Strength, catching, catching_cheat};
pub use tempter_maze::Test;

use std::collections::BTreeMap;

use crate::Edition;
use tempter_plumbing::files::DataFile;

/// By their path below the data's root, with `/` between the parts.
type DataFiles = BTreeMap<String, DataFile>;

/// A test that has not been read yet.
pub struct TestFiles {
    pub name: String,
    pub subtask: Option<usize>,
    pub input: DataFile,
    pub answers: Option<DataFile>,
}

pub struct Dataset {
    pub edition: Edition,
    /// At least one, in natural order.
    pub tests: Vec<Test>,
}

impl Dataset {
    /// How many inputs are not in the canonical form.
    pub fn messy_count(&self) -> usize {
        self.tests
            .iter()
            .filter(|test| test.messy.is_some())
            .count()
    }
}
