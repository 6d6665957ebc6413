//! Datasets: planning and building them, and loading them as people have them.

mod build;
mod cache;
mod data_file;
mod fps;
mod gather;
mod ladder;
mod listing;
mod load;
mod manifest;
mod package;
mod pairing;
mod plan;
mod stated_limits;
mod xml;

pub use build::{build, claim_folder};
pub use cache::suite;
pub use data_file::{ANSWER_LIMIT, DataFile, INPUT_LIMIT};
pub use gather::{Gathered, TestFiles, gather};
pub use ladder::{Ladder, Pace};
pub use load::{check_answers, load, load_one};
pub use manifest::Manifest;
pub use plan::{FILE_NAME as PLAN_FILE_NAME, Plan, fitted_files};

use crate::maze::{Case, input_text};
use crate::problem::Edition;

/// One input file, with the reference's answers.
#[derive(Clone)]
pub struct Test {
    /// The input's path within the dataset, without `.in`.
    pub name: String,
    /// An index into the edition's subtasks.
    pub subtask: Option<usize>,
    pub cases: Vec<Case>,
    pub answers: Vec<bool>,
    /// The canonical form.
    pub input: String,
    /// The file's own bytes, where they are not the canonical form.
    pub messy: Option<Vec<u8>>,
}

impl Test {
    pub fn new(name: String, cases: Vec<Case>) -> Self {
        let (answers, input) = (crate::solve::answers(&cases), input_text(&cases));
        Self {
            name,
            subtask: None,
            cases,
            answers,
            input,
            messy: None,
        }
    }

    pub fn unnamed(cases: Vec<Case>) -> Self {
        Self::new(String::new(), cases)
    }

    /// How many cases are YES.
    pub fn yes(&self) -> usize {
        self.answers.iter().filter(|&&yes| yes).count()
    }

    /// Each case, with its answer.
    pub fn answered(&self) -> impl Iterator<Item = (&Case, bool)> {
        self.cases.iter().zip(self.answers.iter().copied())
    }

    /// The cases that are NO.
    pub fn nos(&self) -> Vec<Case> {
        self.answered()
            .filter(|(_, yes)| !yes)
            .map(|(case, _)| *case)
            .collect()
    }

    /// The file as it was found.
    pub fn raw(&self) -> &[u8] {
        self.messy.as_deref().unwrap_or(self.input.as_bytes())
    }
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
