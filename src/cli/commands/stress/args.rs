//! The arguments of `stress`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::commands::programs::is_collection;
use crate::options::{LangChoice, RunArgs};
use tempter_judge::RunOptions;
use tempter_judge::run::Submission;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::messages::Lang;
use tempter_plumbing::{escape, wording};
use tempter_problem::dataset::{DataSource, Problem};
use tempter_problem::parse_time;

/// Find the smallest input on which a program fails, and the line that is to blame
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter stress solution.cpp --patch fix.diff
  tempter stress --budget 2s -o found.in -- python3 solution.py
  tempter stress solution.cpp --slow --budget 3s
  tempter stress class --budget 5s")]
pub struct Args {
    /// A source file or an executable. Several, or a folder or an archive of them, give a table.
    #[arg(
        value_name = "PROGRAM",
        required_unless_present = "command",
        conflicts_with = "command"
    )]
    pub(super) programs: Vec<PathBuf>,
    /// A command to run instead
    #[arg(last = true)]
    pub(super) command: Vec<OsString>,
    /// The same seed gives the same counter-example [default: drawn and printed]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// How long to search after one pass over every kind of file, for each program [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub(super) budget: Option<Duration>,
    /// Search for the valid case that takes the program longest
    #[arg(long)]
    pub(super) slow: bool,
    /// Run these tests first, under their limits: a folder, an archive or one input file
    #[arg(long, value_name = "DATA", group = "tests")]
    pub(super) data: Option<PathBuf>,
    /// The same for a suite or a plan file, made from the seed
    #[arg(long, value_name = "NAME", group = "tests")]
    pub(super) suite: Option<PathBuf>,
    /// Of those, run only the test of this name
    #[arg(long, value_name = "NAME", requires = "tests", conflicts_with = "slow")]
    pub(super) test: Option<String>,
    /// Save the input that is found
    #[arg(long, short, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
    /// Save the patch, if one is found. The program's own file is never changed.
    #[arg(long, value_name = "FILE")]
    pub(super) patch: Option<PathBuf>,
    /// Save a page that shows the source beside the maze and the walk
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    /// Do not search for a patch
    #[arg(long, conflicts_with_all = ["patch", "patch_budget"])]
    pub(super) no_patch: bool,
    /// How long to search for a patch [default: 30s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub(super) patch_budget: Option<Duration>,
    /// A plan whose edition to go by
    #[arg(long, value_name = "PLAN")]
    pub(super) problem: Option<PathBuf>,
    /// The language of the explanation and of the page
    #[arg(long, value_name = "CODE", default_value = "en")]
    pub(super) lang: LangChoice,
    /// Print JSON
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) run: RunArgs,
}

impl Args {
    /// Whether it is given more than one program, or a place that may hold more.
    pub(super) fn gives_table(&self) -> bool {
        let holds_many =
            |path: &PathBuf| is_collection(path) && !(path.is_dir() && self.run_options().project);
        self.programs.len() > 1 || self.programs.iter().any(holds_many)
    }

    /// Each file that it may write, after its flag.
    fn outputs(&self) -> Vec<(&'static str, &Path)> {
        let outputs = [
            ("--output", &self.output),
            ("--patch", &self.patch),
            ("--html", &self.html),
        ];
        outputs
            .into_iter()
            .filter_map(|(flag, path)| Some((flag, path.as_deref()?)))
            .collect()
    }

    pub(super) fn check_outputs(&self) -> Result<()> {
        let outputs = self.outputs();
        let for_one = outputs
            .first()
            .map(|(flag, _)| *flag)
            .or(self.slow.then_some("--slow"));
        if let Some(flag) = for_one.filter(|_| self.gives_table()) {
            return Err(Error::Invalid(format!(
                "{flag} is for one program, and not for several"
            )));
        }
        let absolute = |path: &Path| std::path::absolute(path).ok();
        for (index, (flag, path)) in outputs.iter().enumerate() {
            if let Some((earlier, _)) = outputs[..index]
                .iter()
                .find(|(_, other)| absolute(other) == absolute(path))
            {
                return Err(Error::Invalid(format!(
                    "{earlier} and {flag} name the same file"
                )));
            }
        }
        Ok(())
    }

    /// Tests to run first, whatever the budget. The edition is theirs too.
    pub(super) fn source(&self) -> Option<DataSource> {
        let data = self.data.clone().map(DataSource::Data);
        data.or(self.suite.clone().map(DataSource::Suite))
    }

    pub(super) fn run_options(&self) -> RunOptions {
        RunOptions {
            lang: self.lang.into(),
            ..self.run.options()
        }
    }

    pub(super) fn command_to_repeat(
        &self,
        seed: u64,
        problem: &Problem,
        submission: &Submission,
    ) -> String {
        let mut words = vec![format!("tempter stress --seed {seed}")];
        if let Some(budget) = self.budget {
            words.push(format!("--budget {}", wording::duration(budget)));
        }
        if self.slow {
            words.push("--slow".into());
        }
        if self.run_options().lang != Lang::English {
            words.push(format!("--lang {}", self.run_options().lang.code()));
        }
        if self.no_patch {
            words.push("--no-patch".into());
        }
        words.extend(self.source().map(|data| data.shell_words()));
        if let Some(name) = &self.test {
            words.push(format!("--test={}", escape::shell_word(name.as_ref())));
        }
        words.extend(problem.shell_words());
        words.extend(self.run_options().shell_words());
        words.push(submission.shell_words());
        words.join(" ")
    }
}
