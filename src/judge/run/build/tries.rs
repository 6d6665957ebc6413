//! The order in which a source is tried: as it was sent, and after a failure with remedies.

use super::{Build, said};
use crate::run::forgive::{self, Complaints, Remedy, remedies};
use crate::run::languages::Dialect;
use crate::run::{Ending, Outcome, Prepared, Program, Sources, punctuation};
use tempter_plumbing::error::Result;
use tempter_plumbing::escape;

/// Each try is of one remedy.
const MAX_TRIES: usize = 20;

impl Build<'_> {
    /// A source that cannot be compiled at all gets the message of the first try that could read it.
    pub fn finish(mut self) -> Result<Prepared> {
        let mut failure = self.compile(&[])?;
        if self.runner.settings.strict {
            return match failure {
                Some(failure) => self.refused(&failure, &self.sources),
                None => self.ready(),
            };
        }
        if failure.is_some() && self.apply_all(forgive::for_reading(&self.sources, self.language)) {
            failure = self.compile(&[])?;
        }
        if let Some(first) = failure {
            let as_read = self.sources.clone();
            if !matches!(first.ending, Ending::Exited(_)) || !self.try_again(&first)? {
                return self.refused(&first, &as_read);
            }
        }
        self.forgiven.note_unportable(&self.sources, self.language);
        let mended = self.mended()?;
        let mut prepared = self.ready()?;
        if let Prepared::Ready(program) = &mut prepared {
            program.mended = mended;
        }
        Ok(prepared)
    }

    fn refused(&self, failure: &Outcome, sources: &Sources) -> Result<Prepared> {
        let messages = said(failure);
        self.runner
            .rule_out_machine_for_compile_error(self.language, &messages)?;
        let hint = punctuation::hint(self.language.syntax(), sources, &messages);
        let mut lines = Vec::from_iter(hint.map(|hint| hint.text(self.runner.settings.lang)));
        lines.extend(self.language.outdated.iter().map(escape::visible));
        lines.push(self.complaint(failure));
        Ok(Prepared::CompileError(lines.join("\n")))
    }

    /// A second build, with each remedy for what a compiler takes without a word, if it still compiles with that.
    fn mended(&self) -> Result<Option<Box<Program>>> {
        let mut mended = None;
        let untried = forgive::for_running(&self.sources, self.language).into_iter();
        for remedy in untried
            .filter(|it| !self.recipe.remedies.contains(it))
            .take(MAX_TRIES)
        {
            let mut next = mended.as_ref().unwrap_or(self).clone();
            if next.apply_all(vec![remedy]) {
                next.move_to(self.runner.new_folder()?);
                if next.compile(next.retry_flags())?.is_none() {
                    mended = Some(next);
                }
            }
        }
        Ok(match mended.map(Self::ready).transpose()? {
            Some(Prepared::Ready(program)) => Some(program),
            _ => None,
        })
    }

    /// Whether any of them changed something.
    fn apply_all(&mut self, remedies: Vec<Remedy>) -> bool {
        let before = self.recipe.remedies.len();
        for remedy in remedies {
            if remedy.apply(&mut self.forgiven, &mut self.sources) {
                self.forgiven.notes.extend(remedy.note(&[None].into()));
                self.recipe.remedies.push(remedy);
            }
        }
        self.recipe.remedies.len() > before
    }

    /// Whether it compiles with the table's `retry` flags, with what the compiler objects to mended, or
    /// with both.
    fn try_again(&mut self, first: &Outcome) -> Result<bool> {
        if self.try_retry_flags()? {
            return Ok(true);
        }
        let Some(dialect @ (Dialect::C | Dialect::Cpp)) = self.language.dialect else {
            return Ok(false);
        };
        let before = self.recipe.remedies.len();
        if self.try_remedies(dialect, first)? {
            return Ok(true);
        }
        Ok(self.recipe.remedies.len() > before && self.try_retry_flags()?)
    }

    fn try_retry_flags(&mut self) -> Result<bool> {
        let language = self.language;
        if let Some(flags) = &language.retry
            && self.compile(flags)?.is_none()
        {
            let flags = escape::visible(flags.join(" "));
            self.forgiven.note(format!("it compiled only with {flags}"));
            self.recipe.has_retry_flags = true;
        }
        Ok(self.recipe.has_retry_flags)
    }

    fn try_remedies(&mut self, dialect: Dialect, first: &Outcome) -> Result<bool> {
        let mut complaints = Complaints::read(&said(first), &self.sources);
        let mut rejected = Vec::new();
        for _ in 0..MAX_TRIES {
            let before = (self.forgiven.clone(), self.sources.clone());
            let mut untried =
                remedies(&complaints, &self.sources, dialect, self.toolchain.compiler);
            untried.retain(|remedy| !rejected.contains(remedy));
            let applies = |remedy: &Remedy| remedy.apply(&mut self.forgiven, &mut self.sources);
            let Some(remedy) = untried.into_iter().find(applies) else {
                break;
            };
            let failure = self.compile(&[])?;
            if failure
                .as_ref()
                .is_some_and(|it| !matches!(it.ending, Ending::Exited(_)))
            {
                break;
            }
            let left = Complaints::read(
                &failure.as_ref().map(said).unwrap_or_default(),
                &self.sources,
            );
            let mut gone = complaints.gone_in(&left);
            // A linker's complaint has no place.
            gone.extend(failure.is_none().then_some(None));
            let Some(note) = remedy.note(&gone) else {
                (self.forgiven, self.sources) = before;
                rejected.push(remedy);
                continue;
            };
            self.forgiven.note(note);
            self.recipe.remedies.push(remedy);
            if failure.is_none() {
                return Ok(true);
            }
            complaints = left;
            rejected.clear();
        }
        Ok(false)
    }
}
