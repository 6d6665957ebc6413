use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::Exit;
use super::options::{self, RunOptions};
use crate::judge::Verdict;
use crate::plumbing::error::Result;
use crate::plumbing::escape;
use crate::plumbing::files::NewFile;
use crate::report::stress::{NotCompiled, StressReport};
use crate::report::{console, count};
use crate::run::{Prepared, Submission};
use crate::stress::{Event, Subject};

const BUDGET: Duration = Duration::from_secs(10);

/// Find the smallest input on which a program fails
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter stress solution.cpp
  tempter stress --budget 2s -o found.in -- python3 solution.py
  tempter stress solution.cpp --slow --budget 3s")]
pub struct Args {
    /// A source file or an executable
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    program: Option<PathBuf>,
    /// A command to run instead
    #[arg(last = true)]
    command: Vec<OsString>,
    /// The same seed gives the same counter-example [default: drawn and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to search [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    budget: Option<Duration>,
    /// Search for the valid case that takes the program longest
    #[arg(long)]
    slow: bool,
    /// Save the input that is found
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(args: &Args) -> Result<Exit> {
    let output = args
        .output
        .as_deref()
        .map(|path| NewFile::create(path).map(|file| (file, path)))
        .transpose()?;
    let submission = args.program.clone().map_or_else(
        || Submission::Command(args.command.clone()),
        Submission::File,
    );
    let runner = args.run.runner()?;
    let program = match runner.prepare(&submission)? {
        Prepared::Ready(program) => program,
        Prepared::CompileError(message) => {
            return console::show(&NotCompiled(message), args.json).map(|()| Exit::FINDING);
        }
    };
    program.notes.iter().for_each(console::note);

    let (seed, spinner) = (options::seed(args.seed), console::spinner());
    let on_event = |event| match event {
        Event::Searching(cases) => {
            spinner.set_message(format!("searching: {}", count(cases, "case")))
        }
        Event::Shrinking => spinner.set_message("shrinking"),
        Event::Diagnosing => spinner.set_message("diagnosing"),
    };
    let subject = Subject {
        runner: &runner,
        submission: &submission,
        program: &program,
    };
    let stressed = subject.stress(seed, args.budget.unwrap_or(BUDGET), args.slow, &on_event)?;
    drop(spinner);

    let budget = args
        .budget
        .map(|time| format!("--budget {} ", options::duration_word(time)))
        .unwrap_or_default();
    let slow = if args.slow { "--slow " } else { "" };
    let command = format!(
        "tempter stress --seed {seed} {budget}{slow}{}{}",
        args.run.shell_words(),
        submission.shell_words()
    );
    console::show(
        &StressReport {
            stressed: &stressed,
            seed,
            confinement: runner.confinement,
            command,
        },
        args.json,
    )?;
    if let (Some((file, path)), Some(sighting)) = (output, stressed.sighting()) {
        file.commit(sighting.test.input.as_bytes())?;
        console::aside(format!("saved the input to {}", escape::path(path)));
    }
    Ok(Exit::ok_if(stressed.verdict() == Verdict::Accepted))
}
