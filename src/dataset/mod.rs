//! Datasets: planning and building them, and loading them as people have them.

mod archive;
mod build;
mod cache;
mod gather;
mod load;
mod manifest;
mod plan;
mod validate;

pub use build::{Built, BuiltFile, Destination, build, make_file};
pub use cache::suite;
pub use gather::{Blob, Source, gather};
pub use load::{check_answers, load, load_one};
pub use manifest::sha256;
pub use plan::{FilePlan, Plan};
pub use validate::{Problem, Validated, validate};

use crate::maze::{Case, input_text};

/// One input file, with the reference's answers.
#[derive(Clone)]
pub struct Test {
    /// The input's path within the dataset, without `.in`.
    pub name: String,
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
            cases,
            answers,
            input,
            messy: None,
        }
    }

    /// The sample of the original statement.
    pub fn sample() -> Self {
        let text = include_str!("../../fixtures/samples/sample.in");
        Self::new(
            "sample".into(),
            crate::maze::validate(text.as_bytes(), "sample").expect("the sample is valid"),
        )
    }

    pub fn unnamed(cases: Vec<Case>) -> Self {
        Self::new(String::new(), cases)
    }

    /// How many cases are YES.
    pub fn yes(&self) -> usize {
        self.answers.iter().filter(|&&yes| yes).count()
    }

    /// The cases that are NO.
    pub fn nos(&self) -> Vec<Case> {
        self.cases
            .iter()
            .zip(&self.answers)
            .filter(|(_, yes)| !**yes)
            .map(|(case, _)| *case)
            .collect()
    }

    /// The file as it was found.
    pub fn raw(&self) -> &[u8] {
        self.messy.as_deref().unwrap_or(self.input.as_bytes())
    }
}

/// At least one test, in natural order.
pub struct Dataset {
    pub tests: Vec<Test>,
    /// What the user should know about how the data was read.
    pub notes: Vec<String>,
}
