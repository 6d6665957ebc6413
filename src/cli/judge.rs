use std::ffi::OsString;
use std::path::PathBuf;

use super::Exit;
use super::options::{DataOptions, RunOptions};
use crate::dataset::Test;
use crate::judge::{self, Event, Judged, Options, Standing};
use crate::plumbing::error::{Context, Result};
use crate::plumbing::files::NewFile;
use crate::report::judge::Judgement;
use crate::report::{self, console, count};
use crate::run::{Runner, Submission};

/// Run programs on a dataset and give each a verdict
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter judge solution.cpp
  tempter judge class --csv marks.csv --html report.html
  tempter judge --data mazes.in -- python3 solution.py")]
pub struct Args {
    /// Source files, executables, or folders of them
    #[arg(
        value_name = "PROGRAM",
        required_unless_present = "command",
        conflicts_with = "command"
    )]
    programs: Vec<PathBuf>,
    /// A command to run instead
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    data: DataOptions,
    /// The suite's seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Run every test, even after one has failed
    #[arg(long)]
    all: bool,
    /// Hand over each input's own bytes, not its canonical form
    #[arg(long)]
    raw: bool,
    /// Write the table of verdicts for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a self-contained page for people
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(args: &Args) -> Result<Exit> {
    let csv = args.csv.as_deref().map(NewFile::create).transpose()?;
    let html = args.html.as_deref().map(NewFile::create).transpose()?;
    let runner = args.run.runner()?;
    let mut submissions = Vec::from_iter(
        (!args.command.is_empty()).then(|| Submission::Command(args.command.clone())),
    );
    for path in &args.programs {
        let (found, notes) = Submission::find(path, &runner.settings.languages)?;
        submissions.extend(found);
        notes.iter().for_each(console::note);
    }
    let tests = args.data.load(|| args.seed)?.tests;
    let messy = tests.iter().filter(|test| test.messy.is_some()).count();
    if messy > 0 && !args.raw {
        console::note(format!(
            "programs get the canonical form of {}; --raw hands over the bytes",
            count(messy, "messy input")
        ));
    }

    let options = Options {
        all: args.all,
        raw: args.raw,
        data: args.data.data.as_deref(),
        ..Options::default()
    };
    let judged = with_progress(&runner, &submissions, &tests, options);
    let judgement = Judgement {
        submissions: &judged,
        confinement: runner.confinement,
        tests: tests.iter().map(|test| test.name.as_str()).collect(),
        run_options: args.run.shell_words(),
    };
    console::show(&judgement, args.json)?;
    if let Some(file) = html {
        file.commit(report::html::page(&judgement).as_bytes())?;
    }
    if let Some(file) = csv {
        file.commit(&report::csv::csv(&judged).trying("write the table")?)?;
    }
    Ok(if tell_errors(&judged) {
        Exit::FAILED
    } else {
        Exit::ok_if(judgement.accepted() == judged.len())
    })
}

pub fn with_progress(
    runner: &Runner,
    submissions: &[Submission],
    tests: &[Test],
    options: Options,
) -> Vec<Judged> {
    let bar = console::progress(submissions.len() * (tests.len() + 1), "compiling");
    bar.tick();
    judge::judge(runner, submissions, tests, options, |event| {
        bar.set_message(if matches!(event, Event::Prepared) {
            "compiling"
        } else {
            "judging"
        });
        bar.inc(1);
    })
}

/// Prints each distinct failure of the tool, and says whether there was any.
pub fn tell_errors<'a>(judged: impl IntoIterator<Item = &'a Judged>) -> bool {
    let errors: std::collections::BTreeSet<_> = (judged.into_iter())
        .filter_map(|judged| {
            if let Standing::Error(message) = &judged.standing {
                Some(message)
            } else {
                None
            }
        })
        .collect();
    errors.iter().for_each(console::error);
    !errors.is_empty()
}
