//! Options that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use encoding_rs::Encoding;

use tempter_judge::RunOptions;
use tempter_judge::run::SandboxMode;
use tempter_plumbing::error::Result;
use tempter_plumbing::messages::Lang;
use tempter_problem::dataset::{DataSource, FoundData, Gathered};
use tempter_problem::{parse_size, parse_time};

/// Which tests to use.
#[derive(clap::Args)]
pub struct DataArgs {
    /// A folder, an archive, a package or one input file, in place of a suite
    #[arg(long, value_name = "DATA", conflicts_with = "suite")]
    data: Option<PathBuf>,
    /// standard, hard, course, or a plan file
    #[arg(long, value_name = "NAME", default_value = "standard")]
    suite: PathBuf,
}

impl DataArgs {
    pub fn source(&self) -> DataSource {
        data_or_suite(&self.data, &self.suite)
    }
}

pub fn data_or_suite(data: &Option<PathBuf>, suite: &Path) -> DataSource {
    match data {
        Some(path) => DataSource::Data(path.clone()),
        None => DataSource::Suite(suite.into()),
    }
}

/// For a command that states the limits, and runs no contestant.
#[derive(clap::Args)]
pub struct LimitArgs {
    /// With --data, the time limit to state in place of the data's
    #[arg(long, requires = "data", value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// With --data, the memory limit to state in place of the data's
    #[arg(long, requires = "data", value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<ByteSize>,
}

impl LimitArgs {
    pub fn apply_to(&self, data: &mut FoundData) -> Result<()> {
        let FoundData::Files(Gathered { edition, .. }) = data else {
            return Ok(());
        };
        edition.stated_time_limit = self.time_limit.or(edition.stated_time_limit);
        edition.stated_memory_limit = self.memory_limit.or(edition.stated_memory_limit);
        edition.require_limits(false, false)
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
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Running programs")]
pub struct RunArgs {
    /// CPU time for each file, before the language's factor [default: the data's, or 1s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// Resident memory, before the language's allowance [default: the data's, or 64MiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<ByteSize>,
    /// Standard output [default: 4MiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    output_limit: Option<ByteSize>,
    /// How far to confine programs and compilers [default: require for a class, a folder or an archive, or else auto]
    #[arg(long, value_name = "MODE")]
    sandbox: Option<SandboxChoice>,
    /// Let the program start processes, as a wrapper script must
    #[arg(long)]
    allow_fork: bool,
    /// Let the program read and run this file or folder; may be repeated
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// A TOML file that extends or overrides the language table
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
    /// The language for files that two could take, as pypy for .py
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
    /// Forgive no habit of another compiler, and no legacy encoding
    #[arg(long)]
    strict: bool,
    /// Take a folder as one program of several files
    #[arg(long)]
    project: bool,
    /// Of file names, CSV files and what programs print, if not UTF-8, as in gbk or windows-1252
    #[arg(long, value_name = "LABEL", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
}

fn parse_encoding(label: &str) -> std::result::Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected the name of an encoding, as in gbk")
}

impl RunArgs {
    pub fn options(&self) -> RunOptions {
        RunOptions {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            output_limit: self.output_limit,
            sandbox: self.sandbox.map(|choice| match choice {
                SandboxChoice::Auto => SandboxMode::Auto,
                SandboxChoice::Require => SandboxMode::Require,
                SandboxChoice::Off => SandboxMode::Off,
            }),
            allow_fork: self.allow_fork,
            allow_read: self.allow_read.clone(),
            languages: self.languages.clone(),
            language: self.language.clone(),
            strict: self.strict,
            project: self.project,
            encoding: self.encoding,
            lang: Lang::default(),
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LangChoice {
    En,
    Zh,
}

impl From<LangChoice> for Lang {
    fn from(choice: LangChoice) -> Self {
        match choice {
            LangChoice::En => Self::English,
            LangChoice::Zh => Self::Chinese,
        }
    }
}
