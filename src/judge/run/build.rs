//! A program's private copy on its way through its compiler, which runs confined.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;

use super::compiler::Compiler;
use super::forgive::{Complaints, Forgiven, Remedy, remedies, void_mains};
use super::hints::Imports;
use super::languages::Dialect;
use super::program::Recipe;
use super::protocol::Role;
use super::sources::Sources;
use super::toolchain::Toolchain;
use super::{
    Ending, Language, Limits, Outcome, Prepared, Program, Runner, java, pch_header, punctuation,
};
use tempter_plumbing::error::{Context, Result};
use tempter_plumbing::{escape, kept};

const COMPILER: Limits = Limits {
    cpu: Duration::from_secs(60),
    memory: ByteSize::gib(2),
    output: ByteSize::mib(4),
};
/// Each try is of one remedy.
const MAX_TRIES: usize = 20;
const MAX_LINES_SHOWN: usize = 30;
/// Hidden, so that no file of a project has this name.
const OUTPUT: &str = ".program";

pub struct Build<'a> {
    runner: &'a Runner,
    pub language: &'a Language,
    toolchain: Toolchain,
    folder: PathBuf,
    cache: Option<PathBuf>,
    pch_folder: Option<PathBuf>,
    object_file: Option<PathBuf>,
    sources: Sources,
    forgiven: Forgiven,
    /// Added to every try.
    extra_flags: Vec<String>,
    recipe: Recipe,
}

/// A variant of a program, and all that the compiler said of it, unescaped.
pub struct Variant {
    pub program: Option<Box<Program>>,
    pub messages: String,
}

impl<'a> Build<'a> {
    pub fn new(runner: &'a Runner, language: &'a Language, sources: Sources) -> Result<Self> {
        let header = pch_header::header_for(sources.files.values());
        Ok(Self {
            pch_folder: header.and_then(|header| runner.pch_folder(language, header)),
            ..Self::plain(runner, language, sources)?
        })
    }

    /// Without a precompiled header.
    pub fn plain(runner: &'a Runner, language: &'a Language, sources: Sources) -> Result<Self> {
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
        let mut forgiven = Forgiven::default();
        if toolchain.compiler == Some(Compiler::Clang) && language.is_cpp() {
            forgiven.stand_in_for_everything();
        }
        Ok(Self {
            runner,
            language,
            toolchain,
            folder,
            cache,
            pch_folder: None,
            object_file: None,
            sources,
            forgiven,
            extra_flags: Vec::new(),
            recipe: Recipe::default(),
        })
    }

    pub fn with_flags(self, flags: &[impl AsRef<str>]) -> Self {
        Self {
            extra_flags: flags.iter().map(|flag| flag.as_ref().into()).collect(),
            ..self
        }
    }

    pub fn linked_with(self, object_file: Option<PathBuf>) -> Self {
        Self {
            object_file,
            ..self
        }
    }

    /// The compiler's output, which need not be a program.
    pub fn into_output(self) -> Option<PathBuf> {
        matches!(self.compile(&[]), Ok(None)).then(|| self.folder.join(OUTPUT))
    }

    /// One try, with nothing forgiven and the machine not doubted.
    pub fn finish_unaided(self) -> Result<Prepared> {
        match self.compile(&[])? {
            Some(failure) => Ok(Prepared::CompileError(self.complaint(&failure))),
            None => self.ready(),
        }
    }

    /// One try, with whatever the original was forgiven.
    pub fn finish_like(mut self, original: Option<&Program>) -> Result<Variant> {
        let recipe = original
            .map(|program| program.recipe.clone())
            .unwrap_or_default();
        if !self.runner.settings.strict {
            self.forgiven
                .before_compiling(&mut self.sources, self.language);
        }
        for remedy in &recipe.remedies {
            remedy.apply(&mut self.forgiven, &mut self.sources);
        }
        if recipe.has_retry_flags {
            self.extra_flags
                .extend(self.language.retry.iter().flatten().cloned());
        }
        let outcome = self.run_compiler(&[])?;
        let messages = outcome.as_ref().map(said).unwrap_or_default();
        let mut program = None;
        if outcome.is_none_or(|outcome| outcome.ending == Ending::Exited(0))
            && let Prepared::Ready(ready) = self.ready()?
        {
            program = Some(ready);
        }
        Ok(Variant { program, messages })
    }

    /// A source that cannot be compiled at all gets the message of the first try.
    pub fn finish(mut self) -> Result<Prepared> {
        let forgives = !self.runner.settings.strict;
        if forgives {
            self.forgiven
                .before_compiling(&mut self.sources, self.language);
        }
        let Some(first) = self.compile(&[])? else {
            return self.ready_without_void_main();
        };
        let hint = punctuation::hint(&self.sources, &said(&first));
        if forgives && matches!(first.ending, Ending::Exited(_)) && self.try_again(&first)? {
            return self.ready_without_void_main();
        }
        let mut complaint = self.complaint(&first);
        if let Some(hint) = hint {
            complaint = format!("{}\n{complaint}", hint.text(self.runner.settings.lang));
        }
        self.runner
            .rule_out_machine_for_compile_error(self.language, &said(&first))?;
        Ok(Prepared::CompileError(complaint))
    }

    /// In C, a `void main` compiles, and then exits with whatever a register holds.
    fn ready_without_void_main(mut self) -> Result<Prepared> {
        if self.runner.settings.strict || self.language.dialect != Some(Dialect::C) {
            return self.ready();
        }
        let retry = self.language.retry.as_deref();
        let flags = retry
            .filter(|_| self.recipe.has_retry_flags)
            .unwrap_or_default();
        let suspects = void_mains(&self.sources);
        let was_tried = !suspects.is_empty();
        for remedy in suspects.into_iter().take(MAX_TRIES) {
            let before = self.sources.clone();
            remedy.apply(&mut self.forgiven, &mut self.sources);
            if self.compile(flags)?.is_none() {
                self.forgiven.notes.extend(remedy.note(&[None].into()));
                self.recipe.remedies.push(remedy);
                return self.ready();
            }
            self.sources = before;
        }
        // A linker that fails removes the program.
        if was_tried {
            self.compile(flags)?;
        }
        self.ready()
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
        if self.try_remedies(dialect, first)? {
            return Ok(true);
        }
        Ok(!self.recipe.remedies.is_empty() && self.try_retry_flags()?)
    }

    fn try_retry_flags(&mut self) -> Result<bool> {
        if let Some(flags) = &self.language.retry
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

    /// Safe to print.
    fn complaint(&self, outcome: &Outcome) -> String {
        let bytes = [&outcome.stdout[..], &outcome.stderr].concat();
        let said = escape::excerpt(&self.runner.settings.in_utf8(bytes), MAX_LINES_SHOWN);
        match outcome.ending {
            Ending::Exited(_) if !said.is_empty() => said,
            ending => format!("the compiler {ending}\n{said}").trim_end().into(),
        }
    }

    /// The compiler's run, if it failed.
    fn compile(&self, flags: &[String]) -> Result<Option<Outcome>> {
        let outcome = self.run_compiler(flags)?;
        Ok(outcome.filter(|outcome| outcome.ending != Ending::Exited(0)))
    }

    /// `None` for a language without one.
    fn run_compiler(&self, flags: &[String]) -> Result<Option<Outcome>> {
        for (name, bytes) in self.sources.files.iter().chain(&self.forgiven.stand_ins) {
            let path = self.folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&self.folder))
                .at("write in", &self.folder)?;
            fs::write(path, bytes).at("write in", &self.folder)?;
        }
        let Some(command) = &self.language.compile else {
            return Ok(None);
        };
        let baseline = self.toolchain.compiler.zip(self.language.dialect);
        let baseline =
            baseline.map_or(Vec::new(), |(compiler, dialect)| compiler.baseline(dialect));
        let added = [&self.extra_flags, &self.forgiven.flags, flags].concat();
        let mut command = with_flags(command, &added);
        command.splice(1..1, baseline.iter().map(|flag| flag.to_string()));
        let mut job = self
            .runner
            .job(Role::Compiler, &self.toolchain, &self.folder, COMPILER);
        job.argv = self.argv(&command)?;
        if let Some(pch_folder) = &self.pch_folder {
            job.argv.extend(["-I".into(), pch_folder.into()]);
            job.guards.read.push(pch_folder.into());
        }
        if let Some(object_file) = &self.object_file {
            job.argv.insert(1, object_file.into());
            job.guards.read.push(object_file.into());
        }
        job.guards.write.push(self.folder.clone().into());
        job.guards
            .write
            .extend(self.cache.clone().map(OsString::from));
        job.env.extend(self.toolchain.environment(self.language));
        self.runner.execute(job, &[]).map(Some)
    }

    fn ready(mut self) -> Result<Prepared> {
        let mut main_class = None;
        if self.language.jvm {
            let Some(class) = java::main_class(&self.folder, self.sources.main_stem()) else {
                return Ok(Prepared::CompileError(
                    "no class has a `main` method".into(),
                ));
            };
            self.toolchain.placeholders.set("class", &class);
            main_class = Some(class);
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
        program.recipe = self.recipe;
        program.main_class = main_class;
        program.file_name = self.sources.named.into_iter().next();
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

/// A flag such as `--edition=2024` takes the place of the command's own, since rustc refuses one that comes twice.
fn with_flags(command: &[String], flags: &[String]) -> Vec<String> {
    let is_replaced = |word: &str| match word.split_inclusive('=').next() {
        Some(name) if name.starts_with("--") && name.ends_with('=') => {
            flags.iter().any(|flag| flag.starts_with(name))
        }
        _ => false,
    };
    let kept = command.iter().filter(|word| !is_replaced(word));
    kept.chain(flags).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::with_flags;

    #[test]
    fn only_a_long_flag_with_a_value_replaces_its_namesake() {
        let words = |line: &str| line.split(' ').map(String::from).collect::<Vec<_>>();
        for (command, flags, expected) in [
            (
                "rustc --edition=2021 a",
                "--edition=2024",
                "rustc a --edition=2024",
            ),
            (
                "rustc --edition=2021 a",
                "--edition-x=1",
                "rustc --edition=2021 a --edition-x=1",
            ),
            (
                "gcc -fsanitize=leak a",
                "-fsanitize=address",
                "gcc -fsanitize=leak a -fsanitize=address",
            ),
        ] {
            assert_eq!(with_flags(&words(command), &words(flags)), words(expected));
        }
    }
}
