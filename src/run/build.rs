//! A program's private copy on its way through its compiler, which runs confined.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;

use super::forgive::Forgiven;
use super::hints::Imports;
use super::protocol::Role;
use super::sources::Sources;
use super::toolchain::Toolchain;
use super::{Ending, Language, Limits, Outcome, Prepared, Runner, java};
use crate::plumbing::error::{Context, Result};
use crate::plumbing::{escape, kept};

const COMPILER: Limits = Limits {
    cpu: Duration::from_secs(60),
    memory: ByteSize::gib(2),
    output: ByteSize::mib(4),
};
/// A missing header ends a compiler's run, so each try may bring up only one more habit.
const MOST_MENDINGS: u32 = 10;
/// Hidden, so that no file of a project has this name.
const OUTPUT: &str = ".program";

pub struct Build<'a> {
    runner: &'a Runner,
    pub language: &'a Language,
    toolchain: Toolchain,
    folder: PathBuf,
    cache: Option<PathBuf>,
    sources: Sources,
    forgiven: Forgiven,
    /// Added to every try.
    extra_flags: Vec<String>,
}

impl<'a> Build<'a> {
    pub fn new(runner: &'a Runner, language: &'a Language, sources: Sources) -> Result<Self> {
        let mut toolchain = runner.toolchain_with_limits(language)?;
        let folder = runner.new_folder()?;
        let mut words = language
            .env
            .values()
            .chain(language.compile.iter().flatten());
        let mut cache = None;
        if words.any(|word| word.contains("{cache}")) {
            cache = kept::cache(&format!("compilers/{}", language.key));
        }

        let placeholders = &mut toolchain.placeholders;
        placeholders.set("source", &sources.named[0]);
        placeholders.set("output", folder.join(OUTPUT));
        placeholders.set("folder", &folder);
        placeholders.set(
            "cache",
            cache.clone().unwrap_or_else(|| folder.join(".cache")),
        );
        Ok(Self {
            runner,
            language,
            toolchain,
            folder,
            cache,
            sources,
            forgiven: Forgiven::default(),
            extra_flags: Vec::new(),
        })
    }

    pub fn with_flags(self, flags: &[String]) -> Self {
        Self {
            extra_flags: flags.to_vec(),
            ..self
        }
    }

    /// One try, with nothing forgiven and the machine not doubted.
    pub fn finish_unaided(self) -> Result<Prepared> {
        match self.compile(&[])? {
            Some(failure) => Ok(Prepared::CompileError(complaint(&failure))),
            None => self.ready(),
        }
    }

    /// A source that cannot be compiled at all gets the message of the first try.
    pub fn finish(mut self) -> Result<Prepared> {
        let forgives = !self.runner.settings.strict;
        if forgives {
            self.forgiven
                .before_compiling(&mut self.sources, self.language);
        }
        let Some(first) = self.compile(&[])? else {
            return self.ready();
        };
        if forgives && matches!(first.ending, Ending::Exited(_)) && self.try_again(&first)? {
            return self.ready();
        }
        let complaint = complaint(&first);
        self.runner
            .rule_out_machine_for_compile_error(self.language, &said(&first))?;
        Ok(Prepared::CompileError(complaint))
    }

    /// Whether it compiles with the table's `retry` flags, or with what the compiler objects to
    /// mended.
    fn try_again(&mut self, first: &Outcome) -> Result<bool> {
        if let Some(flags) = &self.language.retry
            && self.compile(flags)?.is_none()
        {
            self.forgiven.note(format!(
                "it compiled only with {}",
                escape::visible(flags.join(" "))
            ));
            return Ok(true);
        }
        let mut objections = said(first);
        for _ in 0..MOST_MENDINGS {
            if !self
                .forgiven
                .after_failure(&mut self.sources, self.language, &objections)
            {
                break;
            }
            match self.compile(&[])? {
                None => return Ok(true),
                Some(failure) if matches!(failure.ending, Ending::Exited(_)) => {
                    objections = said(&failure)
                }
                Some(_) => break,
            }
        }
        Ok(false)
    }

    /// The compiler's run, if it failed.
    fn compile(&self, flags: &[String]) -> Result<Option<Outcome>> {
        for (name, bytes) in self.sources.files.iter().chain(&self.forgiven.stand_ins) {
            let path = self.folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&self.folder))
                .at("write in", &self.folder)?;
            fs::write(path, bytes).at("write in", &self.folder)?;
        }
        let Some(command) = &self.language.compile else {
            return Ok(None);
        };
        let command = [command, &self.extra_flags, &self.forgiven.flags, flags].concat();
        let mut job = self
            .runner
            .job(Role::Compiler, &self.toolchain, &self.folder, COMPILER);
        job.argv = self.argv(&command)?;
        job.guards.write.push(self.folder.clone().into());
        job.guards
            .write
            .extend(self.cache.clone().map(OsString::from));
        job.env.extend(self.toolchain.environment(self.language));
        let outcome = self.runner.execute(job, &[])?;
        Ok(if outcome.ending == Ending::Exited(0) {
            None
        } else {
            Some(outcome)
        })
    }

    fn ready(mut self) -> Result<Prepared> {
        if self.language.jvm {
            let Some(class) = java::main_class(&self.folder, self.sources.main_stem()) else {
                return Ok(Prepared::CompileError(
                    "no class has a `main` method".into(),
                ));
            };
            self.toolchain.placeholders.set("class", class);
        }
        let mut program = self
            .runner
            .program(Some(self.language), &self.toolchain, &self.folder);
        if let Some(command) = &self.language.run {
            let command = [
                &command[..1],
                &self.language.interpreter_flags,
                &command[1..],
            ]
            .concat();
            program.job.argv = self.argv(&command)?;
        } else {
            self.runner.require_executable_scratch()?;
            let output = self.folder.join(OUTPUT);
            if which::which(&output).is_err() {
                return Ok(Prepared::CompileError(
                    "the compiler made no executable; is there a `main`?".into(),
                ));
            }
            program.imports = Imports::of_binary(&fs::read(&output).at("read", &output)?);
            program.job.argv = vec![output.into()];
        }
        program.notes = self.forgiven.notes;
        Ok(Prepared::Ready(program.into()))
    }

    fn argv(&self, command: &[String]) -> Result<Vec<OsString>> {
        let mut argv = vec![self.toolchain.program(self.language, &command[0])?.into()];
        for word in &command[1..] {
            if word == "{source}" {
                argv.extend(self.sources.named.iter().map(OsString::from));
            } else {
                argv.push(self.toolchain.placeholders.expand(word));
            }
        }
        Ok(argv)
    }
}

fn said(outcome: &Outcome) -> String {
    String::from_utf8_lossy(&[&outcome.stdout[..], &outcome.stderr].concat()).into()
}

/// Safe to print.
fn complaint(outcome: &Outcome) -> String {
    let said = escape::excerpt(&[&outcome.stdout[..], &outcome.stderr].concat(), 30);
    match outcome.ending {
        Ending::Exited(_) if !said.is_empty() => said,
        ending => format!("the compiler {ending}\n{said}").trim_end().into(),
    }
}
