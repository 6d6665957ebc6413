//! Other builds of a program that has been prepared once: with other flags, or from edited source.
//! Each is as confined as the original.

use std::path::{Path, PathBuf};

use bytesize::ByteSize;

use super::build::{Build, Variant};
use super::protocol::Role;
use super::sources::Sources;
use super::{Ending, Language, Limits, NamedFiles, Prepared, Program, Runner, Submission};
use tempter_plumbing::error::Result;

impl Runner {
    /// The language and the bytes of a submission that is one source file.
    pub fn source_of(&self, submission: &Submission) -> Option<(&Language, Vec<u8>)> {
        let languages = &self.settings.languages;
        let (language, sources) = match submission {
            Submission::File(path) => {
                let language = languages.for_file(path)?;
                (language, Sources::of_file(language, path).ok()?)
            }
            Submission::Found(found) if found.paths.len() == 1 && found.fallbacks.is_empty() => {
                (languages.named(&found.language_key), found.sources.clone())
            }
            _ => return None,
        };
        Some((language, sources.files.into_values().next()?))
    }

    /// Just as a file with these bytes would be judged.
    pub fn prepare_source(&self, language: &Language, bytes: Vec<u8>) -> Result<Prepared> {
        let build = Build::new(self, language, Sources::single(language, bytes, ""))?;
        Ok(build.finish()?.mended())
    }

    pub fn prepare_variant(
        &self,
        original: Option<&Program>,
        language: &Language,
        sources: Sources,
        object_file: Option<PathBuf>,
        flags: &[&str],
    ) -> Result<Variant> {
        Build::new(self, language, sources)?
            .linked_with(object_file)
            .with_flags(flags)
            .finish_like(original)
    }

    /// For C and C++.
    pub fn prepare_with_flags(
        &self,
        submission: &Submission,
        original: &Program,
        flags: &[&str],
    ) -> Option<Variant> {
        let build = self.build_like(submission, original)?;
        if !build.language.is_c() {
            return None;
        }
        build.with_flags(flags).finish_like(Some(original)).ok()
    }

    /// If its language and this machine have sanitizers.
    pub fn prepare_sanitized(
        &self,
        submission: &Submission,
        original: &Program,
    ) -> Option<Box<Program>> {
        Self::sanitized(self.build_like(submission, original)?, Some(original), &[])
    }

    /// The same for other bytes, with more flags after the table's.
    pub fn prepare_sanitized_source(
        &self,
        language: &Language,
        bytes: Vec<u8>,
        original: &Program,
        flags: &[&str],
    ) -> Option<Box<Program>> {
        Self::sanitized(
            Build::new(self, language, Sources::single(language, bytes, "")).ok()?,
            Some(original),
            flags,
        )
    }

    /// Whether its smallest program can be built with them, and then runs.
    pub fn has_sanitizers(&self, language: &Language) -> bool {
        let text = language.smallest_program.clone().unwrap_or_default();
        let build = Build::plain(self, language, Sources::single(language, text.into(), ""));
        let program = build
            .ok()
            .and_then(|build| Self::sanitized(build, None, &[]));
        let outcome = program.and_then(|program| self.execute(program.job, &[]).ok());
        outcome.is_some_and(|outcome| outcome.ending == Ending::Exited(0))
    }

    /// Of the same files as the original.
    fn build_like(&self, submission: &Submission, original: &Program) -> Option<Build<'_>> {
        let mut selections = self.selections(submission).ok()?.into_iter();
        let (language, sources) = selections.nth(original.recipe.selection)?;
        Build::new(self, language, sources).ok()
    }

    fn sanitized(build: Build, original: Option<&Program>, more: &[&str]) -> Option<Box<Program>> {
        let mut flags = build.language.sanitize.clone()?;
        flags.extend(more.iter().map(|flag| flag.to_string()));
        let mut program = build
            .with_flags(&flags)
            .finish_like(original)
            .ok()?
            .program?;
        program.job.guards.role = Role::Sanitized;
        program.job.limits.memory += ByteSize::mib(512);
        // Endless recursion is then found long before memory runs out.
        program.job.stack_bytes = Some(ByteSize::mib(8).as_u64());
        // The leak check needs ptrace, and a leak is no cause of a wrong answer.
        program
            .job
            .env
            .push(("ASAN_OPTIONS".into(), "detect_leaks=0".into()));
        Some(program)
    }
}

impl Program {
    pub fn with_stack(&self, stack: ByteSize) -> Self {
        let mut program = self.clone();
        program.job.stack_bytes = Some(stack.as_u64());
        program
    }

    pub fn with_files(&self, files: NamedFiles) -> Self {
        let mut program = self.clone();
        program.job.files = files;
        program
    }

    /// For a file that takes no time, so that an endless program is not waited for.
    pub fn short_limits(&self) -> Limits {
        let limits = self.limits();
        Limits {
            cpu: limits.cpu / 3,
            output: limits.output.min(ByteSize::kib(256)),
            ..limits
        }
    }

    /// A harness has the standard streams in any edition, and may start a process for each trial.
    pub fn serve_as_harness(&mut self, forks: bool) {
        self.job.files = NamedFiles::default();
        if forks {
            self.job.guards.role = Role::Wrapper;
        }
        // Symbols are then bound once, and not in each child.
        self.job.env.push(("LD_BIND_NOW".into(), "1".into()));
        // No trial lasts long enough to gain by the JVM's second compiler.
        self.job
            .env
            .push(("JAVA_TOOL_OPTIONS".into(), "-XX:TieredStopAtLevel=1".into()));
    }

    /// Removes its private folder now, and not with the runner's. Only for what `Build` made.
    pub fn discard(&self) {
        if self.file_name.is_some() {
            let _ = std::fs::remove_dir_all(Path::new(&self.job.cwd));
        }
        self.mended.iter().for_each(|mended| mended.discard());
    }
}
