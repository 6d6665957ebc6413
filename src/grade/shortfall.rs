//! Whether a mark may be too low through something that we did, or left undone.

use crate::doubt::Shortfall;
use crate::list::{Attempt, Student};
use crate::mark::Mark;
use tempter_judge::Verdict;
use tempter_judge::run::{Languages, is_notebook};

/// For a mark below the full one. `unjudged` is another candidate of theirs, which has no mark.
pub fn of(
    student: &Student,
    attempt: &Attempt,
    mark: &Mark,
    unjudged: Option<&Attempt>,
    languages: &Languages,
) -> Option<Shortfall> {
    let unjudged = unjudged
        .map(|other| &other.names()[0])
        .or(student.unjudged.as_ref());
    if let Some(file) = unjudged {
        return Some(Shortfall::Unjudged(file.clone()));
    }
    if let Some(file) = student.unread.first() {
        return Some(Shortfall::Unread(file.clone()));
    }
    if mark.lacks_module {
        return Some(Shortfall::MissingModule);
    }
    if mark.score > 0 {
        return None;
    }
    if is_notebook(&attempt.names()[0]) {
        return Some(Shortfall::Notebook);
    }
    if attempt.is_typed && matches!(mark.verdict, Verdict::CompileError | Verdict::RuntimeError) {
        return Some(Shortfall::TypedText);
    }
    let messages = mark.compiler_message.as_ref()?;
    let (program, language) = (attempt.program(), languages.named(attempt.language_key()));
    if let Some(text) = &language.outdated {
        return Some(Shortfall::OutdatedCompiler(text.clone()));
    }
    (program.is_project && !program.has_syntax_error(language, messages))
        .then_some(Shortfall::Project)
}
