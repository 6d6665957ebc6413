//! Makes a submission ready to run: a private copy, compiled under confinement if it is source.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;

use super::hints::Imports;
use super::program::{self, is_executable};
use super::protocol::{Job, Role};
use super::toolchain::{Placeholders, Toolchain};
use super::{Ending, Language, Limits, Outcome, Prepared, Program, Runner, Submission, java};
use crate::plumbing::error::{Context, Error, Result};
use crate::plumbing::{escape, files};

const COMPILER: Limits = Limits {
    cpu: Duration::from_secs(60),
    memory: ByteSize::gib(2),
    output: ByteSize::mib(4),
};
/// Arguments of a `-- COMMAND` with these extensions are its code, as are known sources.
const SCRIPTS: [&str; 7] = ["sh", "jar", "rb", "pl", "lua", "php", "mjs"];

impl Runner {
    pub fn prepare(&self, submission: &Submission) -> Result<Prepared> {
        let program = match submission {
            Submission::Command(words) => self.command(words)?,
            Submission::File(path) => match self.settings.languages.for_file(path) {
                Some(language) => return Build::new(self, language, path)?.finish(None),
                None => self.executable(path)?,
            },
        };
        Ok(Prepared::Ready(program.into()))
    }

    /// The submission built with sanitizers, if its language and this machine have them.
    pub fn prepare_sanitized(&self, submission: &Submission) -> Option<Box<Program>> {
        let Submission::File(path) = submission else {
            return None;
        };
        let language = self.settings.languages.for_file(path)?;
        let flags = language.sanitize.as_ref()?;
        let Prepared::Ready(mut program) = Build::new(self, language, path)
            .ok()?
            .finish(Some(flags))
            .ok()?
        else {
            return None;
        };
        program.job.guards.role = Role::Sanitized;
        program.job.limits.memory += ByteSize::mib(512);
        // The leak check needs ptrace, and a leak is no cause of a wrong answer.
        program
            .job
            .env
            .push(("ASAN_OPTIONS".into(), "detect_leaks=0".into()));
        Some(program)
    }

    fn new_folder(&self) -> Result<PathBuf> {
        let made = tempfile::Builder::new()
            .prefix("program-")
            .tempdir_in(self.scratch());
        Ok(made.at("write in", self.scratch())?.keep())
    }

    fn executable(&self, path: &Path) -> Result<Program> {
        let bytes = program::read(path)?;
        if !is_executable(path) {
            return Err(Error::Invalid(format!(
                "{} is neither an executable nor source in a known language; `tempter doctor` lists the extensions",
                escape::path(path)
            )));
        }
        let folder = self.new_folder()?;
        let copy = folder.join(path.file_name().unwrap_or("program".as_ref()));
        let written = fs::write(&copy, &bytes);
        written
            .and_then(|()| fs::set_permissions(&copy, fs::Permissions::from_mode(0o700)))
            .at("write", &copy)?;
        let mut program = self.program(None, &Toolchain::default(), &folder);
        program.job.argv = vec![copy.into()];
        program.imports = Imports::of_binary(&bytes);
        Ok(program)
    }

    /// Runs where the user is, so that relative paths mean what the user meant.
    fn command(&self, words: &[OsString]) -> Result<Program> {
        let languages = &self.settings.languages;
        let language = words[0]
            .to_str()
            .and_then(|name| languages.for_interpreter(name));
        let mut toolchain = language
            .map(|language| self.toolchain(language))
            .transpose()?
            .cloned()
            .unwrap_or_default();
        let first = match language.and_then(|language| Some((language, language.run.as_ref()?))) {
            Some((language, run)) => toolchain.program(language, &run[0])?,
            None => which::which(&words[0]).map_err(|_| {
                Error::Invalid(format!(
                    "`{}` was not found, or is not executable",
                    escape::path(words[0].as_ref())
                ))
            })?,
        };
        let first = std::path::absolute(&first).at("find", &first)?;
        toolchain.include(&first);
        let mut program = self.program(language, &toolchain, &self.new_folder()?);
        program.job.cwd = std::env::current_dir()
            .trying("find the current folder")?
            .into();
        program.job.argv = [&[first.into()], &words[1..]].concat();
        let is_code = |path: &&Path| {
            let is_script = path
                .extension()
                .is_some_and(|extension| SCRIPTS.iter().any(|s| extension == *s));
            path.is_file()
                && (is_script || languages.for_file(path).is_some() || is_executable(path))
        };
        let code = words[1..]
            .iter()
            .map(Path::new)
            .filter(is_code)
            .filter_map(|path| path.canonicalize().ok());
        program.job.guards.read.extend(code.map(OsString::from));
        Ok(program)
    }

    /// Everything but the command line.
    fn program(
        &self,
        language: Option<&Language>,
        toolchain: &Toolchain,
        folder: &Path,
    ) -> Program {
        let role = if self.settings.allow_fork {
            Role::Wrapper
        } else {
            Role::Contestant
        };
        let mut job = self.job(role, toolchain, folder, self.settings.limits);
        if let Some(language) = language {
            job.limits.cpu = job.limits.cpu.mul_f64(language.time_factor);
            job.limits.memory += ByteSize::mib(language.extra_memory_mib.into());
            add_environment(&mut job, language, &toolchain.placeholders);
        }
        // An executable may have been written in any language.
        let candidates = language.map_or_else(
            || self.settings.languages.iter().collect(),
            |language| vec![language],
        );
        Program {
            job,
            imports: Imports::default(),
            out_of_memory: candidates
                .iter()
                .flat_map(|language| language.out_of_memory.clone())
                .collect(),
            language: language.map(|language| language.title.clone()),
            notes: Vec::new(),
        }
    }
}

fn add_environment(job: &mut Job, language: &Language, placeholders: &Placeholders) {
    job.env.extend(
        language
            .env
            .iter()
            .map(|(name, value)| (name.into(), placeholders.expand(value))),
    );
}

/// One source file on its way through its compiler.
struct Build<'a> {
    runner: &'a Runner,
    language: &'a Language,
    toolchain: Toolchain,
    folder: PathBuf,
    stem: String,
    cache: Option<PathBuf>,
}

impl<'a> Build<'a> {
    fn new(runner: &'a Runner, language: &'a Language, path: &Path) -> Result<Self> {
        let source = normalised(&program::read(path)?, language);
        let mut toolchain = runner.toolchain(language)?.clone();
        let folder = runner.new_folder()?;
        // The contestant's own file name never reaches a command line.
        let stem = if language.jvm {
            java::public_type(&String::from_utf8_lossy(&source))
                .filter(|name| name.len() < 200)
                .unwrap_or("Main".into())
        } else {
            "main".into()
        };
        let name = format!("{stem}.{}", language.extensions[0]);
        fs::write(folder.join(&name), source).at("write in", &folder)?;

        let words = language
            .env
            .values()
            .chain(language.compile.iter().flatten());
        let cache = (words.into_iter().any(|word| word.contains("{cache}")))
            .then(files::cache_dir)
            .flatten()
            .map(|cache| cache.join("compilers").join(&language.key))
            .filter(|cache| fs::create_dir_all(cache).is_ok());
        let placeholders = &mut toolchain.placeholders;
        placeholders.set("source", name);
        placeholders.set("output", folder.join("program"));
        placeholders.set("folder", &folder);
        placeholders.set(
            "cache",
            cache.clone().unwrap_or_else(|| folder.join("cache")),
        );
        placeholders.set(
            "memory_mib",
            (runner.settings.limits.memory.as_u64() >> 20)
                .max(8)
                .to_string(),
        );
        Ok(Self {
            runner,
            language,
            toolchain,
            folder,
            stem,
            cache,
        })
    }

    fn finish(mut self, extra_flags: Option<&Vec<String>>) -> Result<Prepared> {
        let mut notes = Vec::new();
        if let Some(command) = &self.language.compile {
            let command = [&command[..], extra_flags.map_or(&[], Vec::as_slice)].concat();
            let first = self.compile(&command)?;
            match (first.ending, &self.language.retry) {
                (Ending::Exited(0), _) => {}
                (Ending::Exited(_), Some(flags))
                    if self.compile(&[&command[..], flags].concat())?.ending
                        == Ending::Exited(0) =>
                {
                    notes.push(format!(
                        "it compiled only with {}",
                        escape::visible(flags.join(" "))
                    ));
                }
                _ => return Ok(Prepared::CompileError(complaint(&first))),
            }
        }
        if self.language.jvm {
            let Some(class) = java::main_class(&self.folder, &self.stem) else {
                return Ok(Prepared::CompileError(
                    "no class has a `main` method".into(),
                ));
            };
            self.toolchain.placeholders.set("class", class);
        }
        let mut program = self
            .runner
            .program(Some(self.language), &self.toolchain, &self.folder);
        program.notes = notes;
        match &self.language.run {
            Some(command) => program.job.argv = self.argv(command)?,
            None => {
                let output = self.folder.join("program");
                let Some(binary) = fs::read(&output)
                    .ok()
                    .filter(|_| which::which(&output).is_ok())
                else {
                    return Ok(Prepared::CompileError(
                        "the compiler made no executable; is there a `main`?".into(),
                    ));
                };
                program.imports = Imports::of_binary(&binary);
                program.job.argv = vec![output.into()];
            }
        }
        Ok(Prepared::Ready(program.into()))
    }

    fn compile(&self, command: &[String]) -> Result<Outcome> {
        let mut job = self
            .runner
            .job(Role::Compiler, &self.toolchain, &self.folder, COMPILER);
        job.argv = self.argv(command)?;
        job.guards
            .write
            .extend(self.cache.iter().chain([&self.folder]).map(OsString::from));
        add_environment(&mut job, self.language, &self.toolchain.placeholders);
        self.runner.execute(job, &[])
    }

    fn argv(&self, command: &[String]) -> Result<Vec<OsString>> {
        let arguments = command[1..]
            .iter()
            .map(|word| self.toolchain.placeholders.expand(word));
        Ok([self.toolchain.program(self.language, &command[0])?.into()]
            .into_iter()
            .chain(arguments)
            .collect())
    }
}

/// The source without a byte order mark or UTF-16. For a compiler that insists on UTF-8, a source
/// in some other encoding loses its non-ASCII bytes, which stand in comments as a rule.
fn normalised(bytes: &[u8], language: &Language) -> Vec<u8> {
    let mut source = crate::plumbing::encoding::decode(bytes);
    if !language.keeps_bytes && str::from_utf8(&source).is_err() {
        source
            .iter_mut()
            .filter(|byte| !byte.is_ascii())
            .for_each(|byte| *byte = b'_');
    }
    source
}

fn complaint(outcome: &Outcome) -> String {
    let said = escape::excerpt(&[&outcome.stdout[..], &outcome.stderr].concat(), 30);
    match outcome.ending {
        Ending::Exited(_) if !said.is_empty() => said,
        ending => format!("the compiler {ending}\n{said}").trim_end().into(),
    }
}
