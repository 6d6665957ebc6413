//! Options that several commands share.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;

use crate::dataset::{self, Dataset};
use crate::maze::limits::{MEMORY_LIMIT, TIME_LIMIT};
use crate::plumbing::error::Result;
use crate::plumbing::escape;
use crate::report::console;
use crate::run::{Languages, Limits, Runner, Sandbox, Settings};

const OUTPUT_LIMIT: ByteSize = ByteSize::mib(4);

/// The seed that was given, or a fresh one, which is printed so that the run can be repeated.
pub fn seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| {
        // 53 bits, which every JSON reader keeps exactly.
        let seed = rand::random::<u64>() >> 11;
        console::aside(format!("seed: {seed}"));
        seed
    })
}

pub fn duration(text: &str) -> std::result::Result<Duration, String> {
    let allowed = Duration::from_millis(1)..=Duration::from_secs(24 * 3600);
    let parsed = humantime::parse_duration(text)
        .ok()
        .filter(|duration| allowed.contains(duration));
    parsed.ok_or_else(|| "expected a time with its unit, from 1ms to 24h, as in 1s or 500ms".into())
}

/// The one word that [`duration`] reads back.
pub fn duration_word(time: Duration) -> String {
    humantime::format_duration(time)
        .to_string()
        .replace(' ', "")
}

fn size(text: &str) -> std::result::Result<ByteSize, String> {
    let allowed = ByteSize::kib(1)..=ByteSize::tib(1);
    let parsed = text
        .parse()
        .ok()
        .filter(|size| allowed.contains(size) && text.parse::<f64>().is_err());
    parsed.ok_or_else(|| "expected a size with its unit, from 1KiB to 1TiB, as in 64MiB".into())
}

/// Which tests to use.
#[derive(clap::Args)]
pub struct DataOptions {
    /// A folder, a zip or one input file, in place of a suite
    #[arg(long, value_name = "DATA", conflicts_with = "suite")]
    pub data: Option<PathBuf>,
    /// standard, hard, or a plan file
    #[arg(long, value_name = "NAME", default_value = "standard")]
    pub suite: PathBuf,
}

impl DataOptions {
    /// `seed` is asked for only if a suite is used.
    pub fn load(&self, seed: impl FnOnce() -> u64) -> Result<Dataset> {
        let dataset = match &self.data {
            Some(data) => dataset::load(data)?,
            None => dataset::suite(&self.suite, seed(), || console::note("making the suite"))?,
        };
        dataset.notes.iter().for_each(console::note);
        Ok(dataset)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum SandboxChoice {
    /// Use the guards that this system has, and warn of any that it lacks
    Auto,
    /// Refuse to run without every guard
    Require,
    /// Keep the limits and lift the guards
    Off,
}

/// How to run a contestant.
#[derive(clap::Args)]
#[command(next_help_heading = "Running programs")]
pub struct RunOptions {
    /// CPU time for each file, before the language's factor [default: 1s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Resident memory, before the language's allowance [default: 64MiB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory_limit: Option<ByteSize>,
    /// Standard output [default: 4MiB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    output_limit: Option<ByteSize>,
    /// How far to confine programs and compilers
    #[arg(long, value_name = "MODE", default_value = "auto")]
    sandbox: SandboxChoice,
    /// Let the program start processes, as a wrapper script must
    #[arg(long)]
    allow_fork: bool,
    /// Let the program read and run this file or folder; may be repeated
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// A TOML file that extends or overrides the language table
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
}

pub fn default_settings(languages: Languages) -> Settings {
    let limits = Limits {
        cpu: TIME_LIMIT,
        memory: MEMORY_LIMIT,
        output: OUTPUT_LIMIT,
    };
    Settings {
        limits,
        sandbox: Sandbox::Auto,
        allow_fork: false,
        allow_read: Vec::new(),
        languages,
    }
}

impl RunOptions {
    /// Also says, in one line, what is really enforced.
    pub fn runner(&self) -> Result<Runner> {
        let defaults = default_settings(Languages::load(self.languages.as_deref())?);
        let runner = Runner::new(Settings {
            limits: Limits {
                cpu: self.time_limit.unwrap_or(defaults.limits.cpu),
                memory: self.memory_limit.unwrap_or(defaults.limits.memory),
                output: self.output_limit.unwrap_or(defaults.limits.output),
            },
            sandbox: match self.sandbox {
                SandboxChoice::Auto => Sandbox::Auto,
                SandboxChoice::Require => Sandbox::Require,
                SandboxChoice::Off => Sandbox::Off,
            },
            allow_fork: self.allow_fork,
            allow_read: self.allow_read.clone(),
            ..defaults
        })?;
        let line = format!("sandbox: {}", runner.confinement);
        if runner.confinement.is_complete() {
            console::aside(line)
        } else {
            console::warn(line)
        }
        Ok(runner)
    }

    /// The options that were given, each followed by a space, to paste into a shell.
    pub fn shell_words(&self) -> String {
        let size = |size: ByteSize| match size.as_u64() {
            bytes if bytes.is_multiple_of(1 << 20) => format!("{}MiB", bytes >> 20),
            bytes => format!("{bytes}B"),
        };
        let mut given: Vec<(&str, Option<OsString>)> = vec![
            (
                "time-limit",
                self.time_limit.map(|time| duration_word(time).into()),
            ),
            (
                "memory-limit",
                self.memory_limit.map(|limit| size(limit).into()),
            ),
            (
                "output-limit",
                self.output_limit.map(|limit| size(limit).into()),
            ),
            (
                "sandbox",
                (self.sandbox == SandboxChoice::Off).then(|| "off".into()),
            ),
            (
                "sandbox",
                (self.sandbox == SandboxChoice::Require).then(|| "require".into()),
            ),
            ("languages", self.languages.clone().map(Into::into)),
        ];
        given.extend(
            self.allow_read
                .iter()
                .map(|path| ("allow-read", Some(path.into()))),
        );
        let valued = given
            .into_iter()
            .filter_map(|(flag, value)| Some(format!("--{flag} {} ", escape::shell_word(&value?))));
        valued
            .chain(self.allow_fork.then(|| "--allow-fork ".into()))
            .collect()
    }
}
