use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::Exit;
use crate::commands::stress::{StressOptions, stress};
use crate::options::{LangChoice, RunArgs};
use crate::report::{
    self,
    console::{self, Console},
};
use tempter_judge::RunOptions;
use tempter_judge::Verdict;
use tempter_judge::run::Submission;
use tempter_plumbing::error::Result;
use tempter_problem::dataset::DataSource;
use tempter_problem::parse_time;

/// Find the smallest input on which a program fails, and the line that is to blame
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter stress solution.cpp --patch fix.diff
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
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    budget: Option<Duration>,
    /// Search for the valid case that takes the program longest
    #[arg(long)]
    slow: bool,
    /// Run these tests first, under their limits: a folder, an archive or one input file
    #[arg(long, value_name = "DATA", group = "tests")]
    data: Option<PathBuf>,
    /// The same for a suite or a plan file, made from the seed
    #[arg(long, value_name = "NAME", group = "tests")]
    suite: Option<PathBuf>,
    /// Of those, run only the test of this name
    #[arg(long, value_name = "NAME", requires = "tests", conflicts_with = "slow")]
    test: Option<String>,
    /// Save the input that is found
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Save the patch, if one is found. The program's own file is never changed.
    #[arg(long, value_name = "FILE")]
    patch: Option<PathBuf>,
    /// Save a page that shows the source beside the maze and the walk
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Do not search for a patch
    #[arg(long, conflicts_with_all = ["patch", "patch_budget"])]
    no_patch: bool,
    /// How long to search for a patch [default: 30s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    patch_budget: Option<Duration>,
    /// A plan whose edition to go by
    #[arg(long, value_name = "PLAN")]
    problem: Option<PathBuf>,
    /// The language of the explanation and of the page
    #[arg(long, value_name = "CODE", default_value = "en")]
    lang: LangChoice,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Exit> {
    let run = RunOptions {
        lang: args.lang.into(),
        ..args.run.into()
    };
    let submission = match args.program {
        Some(path) if run.project && path.is_dir() => Submission::Project(path),
        Some(path) => Submission::File(path),
        None => Submission::Command(args.command),
    };
    let options = StressOptions {
        submission,
        seed: args.seed,
        budget: args.budget,
        slow: args.slow,
        output: args.output,
        patch: args.patch,
        html: args.html,
        no_patch: args.no_patch,
        patch_budget: args.patch_budget,
        data: args
            .data
            .map(DataSource::Data)
            .or(args.suite.map(DataSource::Suite)),
        test: args.test,
        problem: args.problem,
        run,
    };
    let mut is_half_shown = false;
    let mut result = stress(&options, console, |so_far| {
        is_half_shown = !args.json;
        if is_half_shown {
            console::text(&report::stress::found(so_far))
        } else {
            Ok(())
        }
    })?;
    if let Some(file) = result.page.take() {
        file.save(
            "page",
            Some(report::html::stress_page(&result, result.lang).as_bytes()),
            console,
        )?;
    }
    if is_half_shown {
        console::text(&report::stress::explained(&result))?;
    } else {
        console::show(&result, args.json)?;
    }
    Ok(Exit::ok_if(result.verdict == Verdict::Accepted))
}
