//! How to run a contestant's program, as a user asks for it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use crate::run::{
    Confinement, Languages, Limits, NamedFiles, Runner, SandboxMode, Settings, Submission,
};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::input::Inputs;
use tempter_plumbing::messages::Lang;
use tempter_plumbing::notes::Notes;
use tempter_plumbing::output::NewFile;
use tempter_plumbing::{escape, json, wording};
use tempter_problem::Edition;

const OUTPUT_LIMIT: ByteSize = ByteSize::mib(4);

/// Opens a file for a report or for data, unless that would replace an input or a program.
pub fn claim_file(path: &Path, inputs: &Inputs, languages: &Languages) -> Result<NewFile> {
    refuse_program(path, languages)?;
    NewFile::create(path, inputs)
}

/// A program is what `--csv class/*.c` names as the output, when that has been left out.
pub fn refuse_program(output: &Path, languages: &Languages) -> Result<()> {
    if output.is_file() && languages.is_program(output) {
        let shown = escape::path(output);
        return Err(Error::Occupied(format!(
            "{shown} is a program, so it is not replaced; was the output's name left out?"
        )));
    }
    Ok(())
}

/// How to run a contestant. A limit that is not given is the edition's. A graded folder stores these.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RunOptions {
    pub time_limit: Option<Duration>,
    #[serde(with = "json::bytes")]
    pub memory_limit: Option<ByteSize>,
    #[serde(with = "json::bytes")]
    pub output_limit: Option<ByteSize>,
    pub sandbox: Option<SandboxMode>,
    pub allow_fork: bool,
    pub allow_read: Vec<PathBuf>,
    #[serde(skip)]
    pub languages: Option<PathBuf>,
    /// The language for files that more than one could take.
    pub language: Option<String>,
    /// Forgive a program nothing.
    pub strict: bool,
    /// Whether a folder is one program.
    #[serde(skip)]
    pub project: bool,
    /// Of text that is not UTF-8.
    pub encoding: Option<&'static Encoding>,
    #[serde(skip)]
    pub lang: Lang,
}

impl RunOptions {
    /// Strangers' code runs without every guard only where the user has asked for that.
    pub fn for_strangers(&self) -> Self {
        Self {
            sandbox: self.sandbox.or(Some(SandboxMode::Require)),
            ..self.clone()
        }
    }

    pub fn settings(&self, edition: &Edition) -> Result<Settings> {
        Ok(self.settings_with(self.languages()?, edition))
    }

    fn settings_with(&self, languages: Languages, edition: &Edition) -> Settings {
        Settings {
            limits: Limits {
                cpu: self.time_limit.unwrap_or(edition.time_limit()),
                memory: self.memory_limit.unwrap_or(edition.memory_limit()),
                output: self.output_limit.unwrap_or(OUTPUT_LIMIT),
            },
            files: NamedFiles {
                input: edition.io.input_file.clone(),
                output: edition.io.output_file.clone(),
            },
            sandbox: self.sandbox.unwrap_or_default(),
            allow_fork: self.allow_fork,
            allow_read: self.allow_read.clone(),
            strict: self.strict,
            encoding: self.encoding,
            lang: self.lang,
            languages,
        }
    }

    pub fn languages(&self) -> Result<Languages> {
        Languages::load(self.languages.as_deref(), self.language.as_deref())
    }

    /// Also says what is really enforced. `limits_from` is the file that states the edition's limits.
    pub fn runner(
        &self,
        edition: &Edition,
        limits_from: Option<String>,
        notes: &dyn Notes,
    ) -> Result<Runner> {
        self.runner_with(self.languages()?, edition, limits_from, notes)
    }

    /// The same, where the language table has been read.
    pub fn runner_with(
        &self,
        languages: Languages,
        edition: &Edition,
        limits_from: Option<String>,
        notes: &dyn Notes,
    ) -> Result<Runner> {
        edition.require_limits(self.time_limit.is_some(), self.memory_limit.is_some())?;
        let runner = Runner::new(self.settings_with(languages, edition))?;
        let line = format!("sandbox: {}", runner.confinement);
        if runner.confinement.is_complete() {
            notes.status(line);
        } else {
            notes.warn(line);
        }

        let Limits { cpu, memory, .. } = runner.settings.limits;
        let origin = |flag: &str, is_given: bool, is_stated: bool| match &limits_from {
            _ if is_given => format!("from {flag}"),
            Some(file) if is_stated => format!("from {file}"),
            _ => "by default".into(),
        };
        notes.status(format!(
            "limits: {} {}, {} {}",
            wording::duration(cpu),
            origin(
                "--time-limit",
                self.time_limit.is_some(),
                edition.stated_time_limit.is_some()
            ),
            wording::size(memory),
            origin(
                "--memory-limit",
                self.memory_limit.is_some(),
                edition.stated_memory_limit.is_some()
            ),
        ));
        for shortfall in runner.shortfalls() {
            notes.warn(shortfall);
        }
        Ok(runner)
    }

    /// What a command reads that runs these programs on data with these `inputs`.
    pub fn inputs_with(&self, inputs: &Inputs, submissions: &[Submission]) -> Inputs {
        let mut all = Inputs::default();
        all.add_all(inputs);
        for path in self.languages.iter().chain(&self.allow_read) {
            all.add(path);
        }
        for submission in submissions {
            for path in submission.paths() {
                all.add(path);
            }
        }
        all
    }

    /// The options that were given, to paste into a shell.
    pub fn shell_words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if let Some(limit) = self.time_limit {
            words.push(format!("--time-limit {}", wording::duration(limit)));
        }
        if let Some(limit) = self.memory_limit {
            words.push(format!("--memory-limit {}", wording::size(limit)));
        }
        if let Some(limit) = self.output_limit {
            words.push(format!("--output-limit {}", wording::size(limit)));
        }
        match self.sandbox {
            None => {}
            Some(SandboxMode::Auto) => words.push("--sandbox auto".into()),
            Some(SandboxMode::Require) => words.push("--sandbox require".into()),
            Some(SandboxMode::Off) => words.push("--sandbox off".into()),
        }
        if let Some(path) = &self.languages {
            words.push(format!("--languages {}", escape::shell_word(path.as_ref())));
        }
        for path in &self.allow_read {
            words.push(format!(
                "--allow-read {}",
                escape::shell_word(path.as_ref())
            ));
        }
        if let Some(name) = &self.language {
            words.push(format!("--language {}", escape::shell_word(name.as_ref())));
        }
        if let Some(encoding) = self.encoding {
            words.push(format!("--encoding {}", encoding.name()));
        }
        for (flag, is_given) in [
            ("--allow-fork", self.allow_fork),
            ("--strict", self.strict),
            ("--project", self.project),
        ] {
            if is_given {
                words.push(flag.into());
            }
        }
        words
    }
}

/// What is really enforced.
#[derive(Serialize)]
pub struct Enforced {
    limits: bool,
    files: bool,
    syscalls: bool,
    pub summary: String,
}

impl From<Confinement> for Enforced {
    fn from(confinement: Confinement) -> Self {
        Self {
            limits: true,
            files: confinement.files,
            syscalls: confinement.syscalls,
            summary: confinement.to_string(),
        }
    }
}
