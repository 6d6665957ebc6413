//! The answers of `solve`, as they stream out. The JSON has a case to a line.

use super::mismatch::picture;
use super::{SCHEMA, console};
use crate::commands::solve::{Answer, AnswerSink, Explanation};
use crate::plumbing::error::Result;
use crate::plumbing::wording::count;

pub struct AnswerPrinter {
    pub as_json: bool,
}

impl AnswerPrinter {
    pub fn end(&self) -> Result<()> {
        if self.as_json {
            self.write("\n]}\n")?;
        }
        Ok(())
    }
}

impl AnswerSink for AnswerPrinter {
    fn begin(&self) -> Result<()> {
        if self.as_json {
            self.write(&format!("{{\"schema\": {SCHEMA}, \"cases\": ["))?;
        }
        Ok(())
    }

    #[inline]
    fn word(&self, answer: &Answer, text: &mut String) {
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

    fn write(&self, text: &str) -> Result<()> {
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
        picture(&explanation.picture),
        times.join(", ")
    )
}
