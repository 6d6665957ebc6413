//! The answers of `solve`, as they stream out. The JSON has a case to a line.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::Serialize;

use super::mismatch::picture;
use super::{SCHEMA, console};
use tempter_judge::Picture;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::wording::count;

#[derive(Serialize)]
pub struct Answer<'a> {
    /// From 1.
    pub case: u64,
    pub answer: &'a str,
    #[serde(flatten)]
    pub explanation: Option<Box<Explanation>>,
}

#[derive(Serialize)]
pub struct Explanation {
    /// Rows and columns from 1.
    pub path: Option<Vec<[u32; 2]>>,
    pub reason: Option<&'static str>,
    pub detail: Option<String>,
    pub lengths: Vec<PathCount>,
    #[serde(skip)]
    pub picture: Picture,
}

/// A T that would work.
#[derive(Serialize)]
pub struct PathCount {
    pub time: usize,
    pub paths: u64,
}

/// Answers are too many to hold, and are worded on all cores.
pub struct AnswerPrinter {
    as_json: bool,
    has_begun: AtomicBool,
}

impl AnswerPrinter {
    pub fn new(as_json: bool) -> Self {
        Self {
            as_json,
            has_begun: false.into(),
        }
    }

    /// Closes the JSON, also where an error has cut the answers short.
    pub fn end(&self, error: Option<&Error>) -> Result<()> {
        if !self.as_json || !self.has_begun.load(Relaxed) {
            return Ok(());
        }
        let error = serde_json::Value::from(error.map(Error::to_string));
        self.write(&format!("\n], \"error\": {error}}}\n"))
    }

    /// Called once the input has been opened.
    pub fn begin(&self) -> Result<()> {
        self.has_begun.store(true, Relaxed);
        if self.as_json {
            self.write(&format!("{{\"schema\": {SCHEMA}, \"cases\": ["))?;
        }
        Ok(())
    }

    pub fn word(&self, answer: &Answer, text: &mut String) {
        let is_first = answer.case == 1;
        if self.as_json {
            *text += if is_first { "\n" } else { ",\n" };
            *text += &serde_json::to_string(answer).expect("an answer has only text for keys");
        } else if let Some(explanation) = &answer.explanation {
            if !is_first {
                text.push('\n');
            }
            *text += &explained(answer.case, explanation);
        } else {
            *text += answer.answer;
            text.push('\n');
        }
    }

    pub fn write(&self, text: &str) -> Result<()> {
        console::data(text.as_bytes())
    }
}

fn explained(number: u64, explanation: &Explanation) -> String {
    let mut times = Vec::new();
    for length in &explanation.lengths {
        times.push(format!("{} ({})", length.time, count(length.paths, "path")));
    }
    if times.is_empty() {
        times.push("none".into());
    }
    format!(
        "Case {number}, {}T that would work: {}\n",
        picture(
            &explanation.picture,
            tempter_plumbing::messages::Lang::English
        ),
        times.join(", ")
    )
}
