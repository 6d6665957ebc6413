//! A test: one input file and its answers.

use crate::maze::{Case, input_text};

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
