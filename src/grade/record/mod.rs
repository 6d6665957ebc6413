//! What a graded folder keeps from one run to the next.

mod migration;
mod old_class;
mod old_marks;
mod old_report;
mod outputs;
mod store;

pub use migration::{Carried, Migration};
pub use outputs::{Outputs, Written};
pub use store::Store;

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::changes::{Change, Standing};
use super::class::Class;
use super::options::Options;
use super::upload::Ledger;
use tempter_problem::dataset::DataSource;

const FORMAT: u32 = 2;

/// It is one file, which is replaced whole. What it names by hash is saved before it.
#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    pub options: Options,
    /// The hash of the table that `--languages` gave.
    pub languages: Option<String>,
    pub seed: Option<u64>,
    pub tests: Option<KeptTests>,
    /// Marks are kept under this number, which goes up whenever every program is to be judged again.
    pub round: u32,
    pub conditions: Option<Conditions>,
    pub class: Class,
    pub ledger: Ledger,
    /// As the last run to finish gave them out.
    pub standings: Option<Vec<Standing>>,
    /// The oldest first.
    pub history: Vec<Moves>,
    pub migration: Option<Migration>,
    pub written: Written,
}

/// A dataset within the folder, and what it was made from.
#[derive(Clone, Serialize, Deserialize)]
pub struct KeptTests {
    pub source: DataSource,
    /// The suite and its revision, or the path of the data.
    pub label: String,
    pub seed: Option<u64>,
    /// The hash of the files that it was made from, unless some cannot be read twice.
    pub recipe: Option<String>,
    /// The dataset's folder among the record's own.
    pub folder: String,
    /// The hash of all in it that a mark depends on.
    pub content: String,
    pub is_course: bool,
    /// A manifest has only whole mebibytes.
    pub memory_limit_bytes: Option<u64>,
}

/// All that a mark depends on, apart from the program.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    pub tests: String,
    pub time_limit: Duration,
    pub memory_limit_bytes: u64,
    pub output_limit_bytes: u64,
    pub is_unconfined: bool,
    pub allow_fork: bool,
    pub allow_read: Vec<PathBuf>,
    pub languages: Option<String>,
    pub language: Option<String>,
    pub strict: bool,
    pub encoding: Option<String>,
}

/// The marks that one run has moved.
#[derive(Clone, Serialize, Deserialize)]
pub struct Moves {
    /// In UTC.
    pub date: String,
    pub changes: Vec<Change>,
}
