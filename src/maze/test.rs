//! A test: one input file and its answers.

use std::sync::Arc;

use crate::{Case, IoStyle};

/// One input file, with the reference's answers.
#[derive(Clone)]
pub struct Test {
    /// The input's path within the dataset, without `.in`.
    pub name: String,
    /// An index into the edition's subtasks.
    pub subtask: Option<usize>,
    pub cases: Vec<Case>,
    pub answers: Vec<bool>,
    pub io: Arc<IoStyle>,
    /// The canonical form, in that style.
    pub input: String,
    /// The file's own bytes, where they are not the canonical form.
    pub messy: Option<Vec<u8>>,
}

impl Test {
    pub fn new(name: String, cases: Vec<Case>, io: &Arc<IoStyle>) -> Self {
        let (answers, input) = (crate::solve::answers(&cases), io.input_text(&cases));
        Self {
            name,
            subtask: None,
            cases,
            answers,
            io: io.clone(),
            input,
            messy: None,
        }
    }

    /// In the original style, for a test that no program reads.
    pub fn unnamed(cases: Vec<Case>) -> Self {
        Self::new(String::new(), cases, IoStyle::original())
    }

    /// The canonical answer file.
    pub fn answer_text(&self) -> String {
        self.io.answer_text(&self.answers)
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
