//! An edition's statement, section by section.

use super::Edition;

/// Each section is Markdown, with formulas between dollar signs and no final newline.
pub struct Statement {
    pub story: String,
    pub input: String,
    pub output: String,
    pub credit: String,
}

impl Statement {
    /// The section on input is written from the bounds, so the two cannot disagree.
    pub fn of(edition: &Edition) -> Self {
        let mut formulas = Vec::new();
        for inequality in edition.bounds.inequalities() {
            formulas.push(format!("${}$", inequality.replace('≤', "\\le")));
        }
        let input = include_str!("statement/en/input.md")
            .replace("{max_cases}", &edition.bounds.max_cases.to_string())
            .replace("{bounds}", &formulas.join(" and "));
        Self {
            story: edition.story.trim_end().into(),
            input: input.trim_end().into(),
            output: include_str!("statement/en/output.md").trim_end().into(),
            credit: format!("{}.", edition.source),
        }
    }
}
