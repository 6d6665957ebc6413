//! Makes a submission ready to run.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;

use super::build::Build;
use super::hints::Imports;
use super::protocol::Role;
use super::sources::Sources;
use super::submission::is_executable;
use super::toolchain::Toolchain;
use super::{FoundProgram, Language, Prepared, Program, Runner, Submission, machine};
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::{escape, input};

const EXECUTABLE_LIMIT: ByteSize = ByteSize::mib(256);
/// Arguments of a `-- COMMAND` with these extensions are its code, as are known sources.
const SCRIPTS: [&str; 7] = ["sh", "jar", "rb", "pl", "lua", "php", "exe"];
/// A JVM keeps a part of its heap for new objects, which one large array cannot use.
const NURSERY_MIB: u64 = 16;

impl Runner {
    /// With every remedy that it may need.
    pub fn prepare(&self, submission: &Submission) -> Result<Prepared> {
        Ok(self.prepare_as_sent(submission)?.mended())
    }

    /// With only the remedies that it needs to compile. If no selection of its files does, the message is the
    /// first one's.
    pub(crate) fn prepare_as_sent(&self, submission: &Submission) -> Result<Prepared> {
        let mut first_failure = None;
        for (index, (language, sources)) in self.selections(submission)?.into_iter().enumerate() {
            match Build::new(self, language, sources)?
                .of_selection(index)
                .finish()?
            {
                failure @ Prepared::CompileError(_) => _ = first_failure.get_or_insert(failure),
                ready => return Ok(ready),
            }
        }
        if let Some(failure) = first_failure {
            return Ok(failure);
        }
        let program = match submission {
            Submission::Command(words) => self.command(words)?,
            Submission::File(path) => self.executable(path)?,
            Submission::Project(_) | Submission::Found(_) => {
                unreachable!("these are always source")
            }
        };
        Ok(Prepared::Ready(program.into()))
    }

    /// Empty unless the submission is source.
    pub(super) fn selections(&self, submission: &Submission) -> Result<Vec<(&Language, Sources)>> {
        let languages = &self.settings.languages;
        let each = |found: &FoundProgram| {
            let language = languages.named(&found.language_key);
            Vec::from_iter(found.selections().map(|it| (language, it.sources.clone())))
        };
        Ok(match submission {
            Submission::Command(_) => Vec::new(),
            Submission::Found(found) => each(found),
            Submission::Project(folder) => each(&FoundProgram::in_folder(folder, languages)?),
            Submission::File(path) => match languages.for_file(path) {
                Some(language) => vec![(language, Sources::of_file(language, path)?)],
                None => Vec::new(),
            },
        })
    }

    pub(super) fn new_folder(&self) -> Result<PathBuf> {
        let made = tempfile::Builder::new()
            .prefix("program-")
            .tempdir_in(self.scratch());
        Ok(made.at("write in", self.scratch())?.keep())
    }

    pub(super) fn toolchain_with_limits(&self, language: &Language) -> Result<Toolchain> {
        Ok(self.with_limits(self.toolchain(language)?.clone()))
    }

    /// Fills in the placeholders that tell a runtime its limits.
    fn with_limits(&self, mut toolchain: Toolchain) -> Toolchain {
        let memory = self.settings.limits.memory;
        let memory_mib = (memory.as_u64() / bytesize::MIB).max(8);
        // The rest is for the runtime's own frames.
        let stack_kib = machine::granted_stack(memory).as_u64() / bytesize::KIB * 7 / 8;
        for (name, value) in [
            ("memory_mib", memory_mib),
            ("nursery_mib", NURSERY_MIB),
            ("heap_mib", memory_mib + NURSERY_MIB),
            ("stack_kib", stack_kib),
        ] {
            toolchain.placeholders.set(name, value.to_string());
        }
        toolchain
    }

    fn executable(&self, path: &Path) -> Result<Program> {
        let shown = escape::path(path);
        if path.metadata().at("read", path)?.is_dir() {
            return Err(Error::Invalid(format!(
                "{shown} is a folder; if it holds one program, pass --project"
            )));
        }
        if !is_executable(path) {
            return Err(Error::Invalid(format!(
                "{shown} is neither an executable nor source in a known language; \
                 `tempter doctor` lists the extensions"
            )));
        }
        self.require_executable_scratch()?;
        let bytes = input::read(path, EXECUTABLE_LIMIT).at("read", path)?;
        let folder = self.new_folder()?;
        let copy = folder.join(path.file_name().unwrap_or("program".as_ref()));
        fs::write(&copy, &bytes).at("write", &copy)?;
        fs::set_permissions(&copy, fs::Permissions::from_mode(0o700)).at("write", &copy)?;

        // It may need the libraries of a compiler outside /usr.
        let cpp = self.settings.languages.iter().find(|it| it.is_cpp());
        let toolchain = cpp.and_then(|cpp| self.toolchain(cpp).ok().cloned());
        let mut program = self.program(None, &toolchain.unwrap_or_default(), &folder);
        program.job.argv = vec![copy.into()];
        program.imports = Imports::of_binary(&bytes);
        Ok(program)
    }

    /// Runs where the user is, so that relative paths mean what the user meant.
    fn command(&self, words: &[OsString]) -> Result<Program> {
        let Ok(found) = which::which(&words[0]) else {
            let name = escape::path(words[0].as_ref());
            return Err(Error::Invalid(format!(
                "`{name}` was not found, or is not executable"
            )));
        };
        let mut first = std::path::absolute(&found).at("find", &found)?;
        let language = self.settings.languages.for_interpreter(&first);
        let mut toolchain = Toolchain::default();
        let mut flags = Vec::new();
        if let Some(language) = language {
            (toolchain, first) = Toolchain::for_command(language, &first, self.settings.strict)?;
            toolchain = self.with_limits(toolchain);
            flags.extend(
                language
                    .interpreter_flags
                    .iter()
                    .map(|flag| toolchain.placeholders.expand(flag)),
            );
        }
        toolchain.include(&first);

        let mut program = self.program(language, &toolchain, &self.new_folder()?);
        program.job.cwd = std::env::current_dir()
            .trying("find the current folder")?
            .into();
        program.job.argv = [&[first.into()], &flags[..], &words[1..]].concat();
        for path in words[1..].iter().map(Path::new) {
            let is_script = path
                .extension()
                .is_some_and(|extension| SCRIPTS.iter().any(|known| extension == *known));
            if path.is_file() && (is_script || self.settings.languages.is_program(path)) {
                program
                    .job
                    .guards
                    .read
                    .extend(path.canonicalize().map(OsString::from));
            }
        }
        Ok(program)
    }

    /// Everything but the command line.
    pub(super) fn program(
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
        job.files = self.settings.files.clone();
        let mut out_of_memory = Vec::new();
        if let Some(language) = language {
            job.limits = language.limits(job.limits);
            job.env.extend(toolchain.environment(language));
            out_of_memory.clone_from(&language.out_of_memory);
        } else {
            // An executable may have been written in any language.
            for language in self.settings.languages.iter() {
                out_of_memory.extend(language.out_of_memory.iter().cloned());
            }
        }
        Program {
            job,
            imports: Imports::default(),
            recipe: Default::default(),
            file_name: None,
            main_class: None,
            out_of_memory,
            missing_module: language
                .map(|it| it.missing_module.clone())
                .unwrap_or_default(),
            mended: None,
            open_end: None,
            language_key: language.map(|language| language.key.clone()),
            language: language.map(|language| language.title.clone()),
            notes: Vec::new(),
        }
    }
}
