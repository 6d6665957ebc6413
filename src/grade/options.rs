//! What a run of `grade` is asked to do, and the options that a folder keeps for later runs.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::Moment;
use crate::download::Layout;
use crate::list::AttemptRule;
use tempter_judge::RunOptions;
use tempter_plumbing::messages::Lang;
use tempter_problem::dataset::DataSource;

/// What is `None` here is taken from the folder.
pub struct Request {
    /// An archive or a folder.
    pub class: Option<PathBuf>,
    /// A dry run needs none.
    pub output: Option<PathBuf>,
    pub tests: Option<DataSource>,
    pub seed: Option<u64>,
    pub roster: Option<PathBuf>,
    /// The site's own sheet, which serves as a roster too.
    pub worksheet: Option<PathBuf>,
    /// The worksheet's assignment.
    pub column: Option<String>,
    pub options: Options,
    /// What is to be forgotten first.
    pub reset: Vec<Kept>,
    /// These two hold for one run.
    pub rejudge: bool,
    pub overwrite: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Options {
    pub layout: Option<Layout>,
    pub attempt: Option<AttemptRule>,
    pub due: Option<Moment>,
    pub late_penalty: Option<u32>,
    pub late_penalty_per_day: Option<u32>,
    /// What it costs to have slips of input and output ignored, if they may be.
    pub forgive: Option<u32>,
    pub lang: Option<Lang>,
    pub shows_fixes: bool,
    pub run: RunOptions,
}

/// Something that a folder keeps, and that has no value for its default.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Kept {
    Roster,
    Worksheet,
    Layout,
    Attempt,
    Due,
    Forgive,
    ShowFixes,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    Sandbox,
    AllowFork,
    AllowRead,
    Languages,
    Language,
    Strict,
    Encoding,
}

impl Options {
    /// Those that are given replace those that are kept.
    pub fn updated(self, given: &Self, reset: &[Kept]) -> Self {
        let keeps = |option| !reset.contains(&option);
        let (run, kept) = (given.run.clone(), self.run);
        let keeps_grants = run.allow_read.is_empty() && keeps(Kept::AllowRead);
        Self {
            layout: given.layout.or(self.layout.filter(|_| keeps(Kept::Layout))),
            attempt: given
                .attempt
                .or(self.attempt.filter(|_| keeps(Kept::Attempt))),
            due: given.due.or(self.due.filter(|_| keeps(Kept::Due))),
            late_penalty: given.late_penalty.or(self.late_penalty),
            late_penalty_per_day: given.late_penalty_per_day.or(self.late_penalty_per_day),
            forgive: given
                .forgive
                .or(self.forgive.filter(|_| keeps(Kept::Forgive))),
            lang: given.lang.or(self.lang),
            shows_fixes: given.shows_fixes || (self.shows_fixes && keeps(Kept::ShowFixes)),
            run: RunOptions {
                time_limit: run
                    .time_limit
                    .or(kept.time_limit.filter(|_| keeps(Kept::TimeLimit))),
                memory_limit: run
                    .memory_limit
                    .or(kept.memory_limit.filter(|_| keeps(Kept::MemoryLimit))),
                output_limit: run
                    .output_limit
                    .or(kept.output_limit.filter(|_| keeps(Kept::OutputLimit))),
                sandbox: run
                    .sandbox
                    .or(kept.sandbox.filter(|_| keeps(Kept::Sandbox))),
                allow_fork: run.allow_fork || (kept.allow_fork && keeps(Kept::AllowFork)),
                allow_read: if keeps_grants {
                    kept.allow_read
                } else {
                    run.allow_read
                },
                language: run
                    .language
                    .or(kept.language.filter(|_| keeps(Kept::Language))),
                strict: run.strict || (kept.strict && keeps(Kept::Strict)),
                encoding: run
                    .encoding
                    .or(kept.encoding.filter(|_| keeps(Kept::Encoding))),
                ..RunOptions::default()
            },
        }
    }

    pub fn attempt(&self) -> AttemptRule {
        self.attempt.unwrap_or_default()
    }

    pub fn lang(&self) -> Lang {
        self.lang.unwrap_or_default()
    }

    /// For being late at all, and for each day.
    pub fn penalties(&self) -> (u32, u32) {
        (
            self.late_penalty.unwrap_or(0),
            self.late_penalty_per_day.unwrap_or(0),
        )
    }

    pub fn counts_lateness(&self) -> bool {
        self.penalties() != (0, 0)
    }

    /// Those that are not at their defaults, as they are typed.
    pub fn shell_words(&self) -> Vec<String> {
        let (flat, daily) = self.penalties();
        let attempt = match self.attempt() {
            AttemptRule::Latest => None,
            AttemptRule::Last => Some("--attempt last".into()),
            AttemptRule::Best => Some("--attempt best".into()),
        };
        let own = [
            self.layout
                .map(|it| format!("--layout {}", it.title().to_lowercase())),
            attempt,
            self.due.map(|due| format!("--due '{due}'")),
            (flat > 0).then(|| format!("--late-penalty {flat}")),
            (daily > 0).then(|| format!("--late-penalty-per-day {daily}")),
            self.forgive.map(|points| format!("--forgive {points}")),
            self.lang.map(|lang| format!("--lang {}", lang.code())),
            self.shows_fixes.then(|| "--show-fixes".into()),
        ];
        own.into_iter()
            .flatten()
            .chain(self.run.shell_words())
            .collect()
    }
}
