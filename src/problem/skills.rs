//! What each subtask asks for, in a student's words.

use crate::Edition;
use tempter_plumbing::escape;
use tempter_plumbing::messages::{Lang, Message};

/// One for each of the edition's stages, safe to print. Code stands between backticks.
pub fn skills(edition: &Edition, is_course: bool, lang: Lang) -> Vec<String> {
    let mut skills = Vec::new();
    for (index, subtask) in edition.stages() {
        let description = subtask
            .description
            .as_ref()
            .and_then(|it| it.in_language(lang.code()));
        skills.push(match (index, description) {
            (None, _) => Message::new("skill-all").text(lang),
            (_, Some(text)) => {
                escape::visible(text.split_whitespace().collect::<Vec<_>>().join(" "))
            }
            _ if is_course => Message::new("skill-of-course")
                .with("name", subtask.name)
                .text(lang),
            (Some(index), None) => Message::new("skill-numbered")
                .with("number", index + 1)
                .text(lang),
        });
    }
    skills
}
