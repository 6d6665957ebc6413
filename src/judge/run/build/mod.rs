//! A program's private copy on its way through its compiler, which runs confined.

mod modules;
mod tries;

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;

use super::compiler::Compiler;
use super::forgive::{Forgiven, Place, Remedy, open_end};
use super::hints::Imports;
use super::program::Recipe;
use super::protocol::{Job, Role};
use super::sources::Sources;
use super::toolchain::Toolchain;
use super::{
    Ending, Language, Limits, Outcome, Prepared, Program, Runner, class_archive, java, pch_header,
};
use tempter_plumbing::error::{Context, Result};
use tempter_plumbing::{escape, kept};

pub const COMPILER: Limits = Limits {
    cpu: Duration::from_secs(60),
    memory: ByteSize::gib(2),
    output: ByteSize::mib(4),
};
const MAX_LINES_SHOWN: usize = 30;
/// Hidden, so that no file of a project has this name.
const OUTPUT: &str = ".program";

#[derive(Clone)]
pub struct Build<'a> {
    runner: &'a Runner,
    pub language: &'a Language,
    toolchain: Toolchain,
    folder: PathBuf,
    cache: Option<PathBuf>,
    pch_folder: Option<PathBuf>,
    class_archive: Option<PathBuf>,
    object_file: Option<PathBuf>,
    sources: Sources,
    forgiven: Forgiven,
    /// Added to every try.
    extra_flags: Vec<String>,
    recipe: Recipe,
    /// From the last try.
    open_end: Option<Place>,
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
            class_archive: runner.class_archive(language),
            ..Self::plain(runner, language, sources)?
        })
    }

    /// Without a precompiled header, or an archive of classes.
    pub fn plain(runner: &'a Runner, language: &'a Language, sources: Sources) -> Result<Self> {
        let mut toolchain = runner.toolchain_with_limits(language)?;
        let mut words = language
            .env
            .values()
            .chain(language.compile.iter().flatten());
        let mut cache = None;
        if words.any(|word| word.contains("{cache}")) {
            cache = kept::cache(&format!("compilers/{}", language.key));
        }

        toolchain.placeholders.set("source", &sources.named[0]);
        let mut forgiven = Forgiven::default();
        if toolchain.compiler == Some(Compiler::Clang) && language.is_cpp() {
            forgiven.stand_in_for_everything();
        }
        let mut build = Self {
            runner,
            language,
            toolchain,
            folder: PathBuf::new(),
            cache,
            pch_folder: None,
            class_archive: None,
            object_file: None,
            sources,
            forgiven,
            extra_flags: Vec::new(),
            recipe: Recipe::default(),
            open_end: None,
        };
        build.move_to(runner.new_folder()?);
        Ok(build)
    }

    fn move_to(&mut self, folder: PathBuf) {
        let cache = self.cache.clone().unwrap_or_else(|| folder.join(".cache"));
        let placeholders = &mut self.toolchain.placeholders;
        placeholders.set("output", folder.join(OUTPUT));
        placeholders.set("folder", &folder);
        placeholders.set("cache", cache);
        self.folder = folder;
    }

    pub fn of_selection(mut self, index: usize) -> Self {
        self.recipe.selection = index;
        self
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
    pub fn into_output(mut self) -> Option<PathBuf> {
        matches!(self.compile(&[]), Ok(None)).then(|| self.folder.join(OUTPUT))
    }

    /// One try, with nothing forgiven and the machine not doubted.
    pub fn finish_unaided(mut self) -> Result<Prepared> {
        match self.compile(&[])? {
            Some(failure) => Ok(Prepared::CompileError(self.complaint(&failure))),
            None => self.ready(),
        }
    }

    /// One try, with whatever the original was forgiven. With no original, only what needs no try is mended.
    pub fn finish_like(mut self, original: Option<&Program>) -> Result<Variant> {
        match original {
            Some(program) => self.recipe = program.recipe.clone(),
            None if self.runner.settings.strict => {}
            None => {
                self.recipe.remedies.push(Remedy::ByteOrderMark);
                self.recipe
                    .remedies
                    .extend(self.language.is_c().then_some(Remedy::WideFormats));
            }
        }
        for remedy in &self.recipe.remedies {
            remedy.apply(&mut self.forgiven, &mut self.sources);
        }
        let outcome = self.run_compiler(self.retry_flags())?;
        let messages = outcome.as_ref().map(said).unwrap_or_default();
        let mut program = None;
        if outcome.is_none_or(|outcome| outcome.ending == Ending::Exited(0))
            && let Prepared::Ready(ready) = self.ready()?
        {
            program = Some(ready);
        }
        Ok(Variant { program, messages })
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

    /// The table's, if the source needs them.
    fn retry_flags(&self) -> &'a [String] {
        let flags = self.language.retry.as_deref();
        flags
            .filter(|_| self.recipe.has_retry_flags)
            .unwrap_or_default()
    }

    /// The compiler's run, if it failed.
    fn compile(&mut self, flags: &[String]) -> Result<Option<Outcome>> {
        let outcome = self.run_compiler(flags)?;
        if self.language.is_cpp() {
            self.open_end = outcome
                .as_ref()
                .and_then(|it| open_end(&said(it), &self.sources));
        }
        Ok(outcome.filter(|outcome| outcome.ending != Ending::Exited(0)))
    }

    /// `None` for a language without one.
    fn run_compiler(&self, flags: &[String]) -> Result<Option<Outcome>> {
        self.write_files()?;
        let Some(command) = &self.language.compile else {
            return Ok(None);
        };
        let baseline = self.toolchain.compiler.zip(self.language.dialect);
        let baseline =
            baseline.map_or(Vec::new(), |(compiler, dialect)| compiler.baseline(dialect));
        let added = [&self.extra_flags, &self.forgiven.flags, flags].concat();
        let mut command = with_flags(&with_flags(command, &self.project_flags()), &added);
        command.splice(1..1, baseline.iter().map(|flag| flag.to_string()));
        if let Some(failure) = self.prepare_modules(&mut command)? {
            return Ok(Some(failure));
        }
        self.run_tool(&command, &self.sources.named).map(Some)
    }

    fn write_files(&self) -> Result<()> {
        let sources = self
            .sources
            .files
            .iter()
            .filter(|(name, _)| !self.is_withheld(name));
        for (name, bytes) in sources.chain(&self.forgiven.stand_ins) {
            self.write(name, bytes)?;
        }
        for (name, text) in &self.language.files {
            self.write(
                name,
                self.toolchain.placeholders.expand(text).as_encoded_bytes(),
            )?;
        }
        Ok(())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.folder)).at("write in", &self.folder)?;
        fs::write(path, bytes).at("write in", &self.folder)
    }

    /// `named` are the files that `{source}` stands for.
    fn run_tool(&self, command: &[String], named: &[String]) -> Result<Outcome> {
        let mut job = self
            .runner
            .job(Role::Compiler, &self.toolchain, &self.folder, COMPILER);
        job.argv = self.argv(command, named)?;
        if let Some(pch_folder) = &self.pch_folder {
            job.argv.extend(["-I".into(), pch_folder.into()]);
            job.guards.read.push(pch_folder.into());
        }
        if let Some(object_file) = &self.object_file {
            job.argv.insert(1, object_file.into());
            job.guards.read.push(object_file.into());
        }
        self.attach_class_archive(&mut job);
        job.guards.write.push(self.folder.clone().into());
        job.guards
            .write
            .extend(self.cache.clone().map(OsString::from));
        job.env.extend(self.toolchain.environment(self.language));
        self.runner.execute(job, &[])
    }

    fn attach_class_archive(&self, job: &mut Job) {
        if let Some(archive) = &self.class_archive {
            class_archive::attach(archive, job);
        }
    }

    fn ready(mut self) -> Result<Prepared> {
        let mut main_class = None;
        if self
            .language
            .run
            .iter()
            .flatten()
            .any(|word| word.contains("{class}"))
        {
            let jar = self.folder.join(format!("{OUTPUT}.jar"));
            let Some(class) = java::main_class(&self.folder, &jar, self.sources.main_stem()) else {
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
            program.job.argv = self.argv(&command, &self.started()?)?;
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
        self.attach_class_archive(&mut program.job);
        program.notes = self.forgiven.notes;
        program.recipe = self.recipe;
        program.open_end = self.open_end;
        program.main_class = main_class;
        program.file_name = self.sources.named.into_iter().next();
        Ok(Prepared::Ready(program.into()))
    }

    fn argv(&self, command: &[String], named: &[String]) -> Result<Vec<OsString>> {
        let mut argv = vec![self.toolchain.program(self.language, &command[0])?.into()];
        for word in &command[1..] {
            if word == "{source}" {
                argv.extend(named.iter().map(OsString::from));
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
