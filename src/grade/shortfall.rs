//! Whether a mark may be too low through something that we did, or left undone.

use crate::doubt::Shortfall;
use crate::list::{Attempt, Student};
use crate::mark::Mark;
use crate::marks::Marks;
use tempter_judge::Verdict;
use tempter_judge::run::{Languages, is_notebook};

/// For a mark below the full one, which `chosen` earned among these candidates.
pub fn of(
    student: &Student,
    chosen: &Attempt,
    candidates: &[&Attempt],
    marks: &Marks,
    languages: &Languages,
) -> Option<Shortfall> {
    let unjudged = candidates.iter().find(|it| marks[&it.hash].is_err());
    if let Some(file) = unjudged
        .map(|it| &it.names()[0])
        .or(student.unjudged.as_ref())
    {
        return Some(Shortfall::Unjudged(file.clone()));
    }
    if let Some(file) = student.unread.first() {
        return Some(Shortfall::Unread(file.clone()));
    }
    let mark = marks[&chosen.hash].as_ref().ok()?;
    let does_not_run = matches!(mark.verdict, Verdict::CompileError | Verdict::RuntimeError);
    if chosen.is_typed && mark.score == 0 && does_not_run {
        return Some(Shortfall::TypedText);
    }
    // The program that failed to build may be the real one, and the chosen one only a helper.
    let mut serious = candidates
        .iter()
        .filter(|it| !it.is_minor || it.hash == chosen.hash);
    serious.find_map(|attempt| of_attempt(attempt, marks[&attempt.hash].as_ref().ok()?, languages))
}

fn of_attempt(attempt: &Attempt, mark: &Mark, languages: &Languages) -> Option<Shortfall> {
    if mark.lacks_module {
        return Some(Shortfall::MissingModule);
    }
    if mark.score == 0 && is_notebook(&attempt.names()[0]) {
        return Some(Shortfall::Notebook);
    }
    let messages = mark.compiler_message.as_ref()?;
    let (program, language) = (attempt.program(), languages.named(attempt.language_key()));
    if let Some(text) = &language.outdated {
        return Some(Shortfall::OutdatedCompiler(text.clone()));
    }
    (program.is_project && !program.has_syntax_error(language, messages))
        .then_some(Shortfall::Project)
}
