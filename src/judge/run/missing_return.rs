//! A C++ function that ends without its `return`. Unoptimised, as an editor builds it, that usually does no harm.
//! An optimiser takes the end for unreachable, and the program crashes or runs on.

use super::compiler::Compiler;
use super::forgive::Place;
use super::{Program, Runner, Submission};

/// Needs no library: the program stops where a function's end is reached.
const TRAP: [&str; 2] = ["-fsanitize=return", "-fsanitize-undefined-trap-on-error"];

impl Runner {
    /// `None` unless the compiler warned of a missing `return`.
    pub fn prepare_unoptimised(
        &self,
        submission: &Submission,
        original: &Program,
    ) -> Option<Box<Program>> {
        self.unoptimised(submission, original, &[])
    }

    /// Where the compiler warned, if the program `passes` when it is unoptimised, and does reach such an end there.
    pub(crate) fn missing_return<'p>(
        &self,
        submission: &Submission,
        original: &'p Program,
        passes: impl Fn(&Program) -> bool,
    ) -> Option<&'p Place> {
        let passes_with = |flags| {
            let program = self.unoptimised(submission, original, flags)?;
            let has_passed = passes(&program);
            program.discard();
            Some(has_passed)
        };
        original
            .open_end
            .as_ref()
            .filter(|_| passes_with(&[]) == Some(true) && passes_with(&TRAP) == Some(false))
    }

    fn unoptimised(
        &self,
        submission: &Submission,
        original: &Program,
        more: &[&str],
    ) -> Option<Box<Program>> {
        original.open_end.as_ref()?;
        let language = self
            .settings
            .languages
            .named(original.language_key.as_ref()?);
        let flags = self
            .toolchain(language)
            .ok()?
            .compiler
            .map(Compiler::unoptimised)?;
        self.prepare_with_flags(submission, original, &[flags, more].concat())?
            .program
    }
}
