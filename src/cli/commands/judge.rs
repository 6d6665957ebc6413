//! `judge`: a verdict for each program.

use std::ffi::OsString;
use std::path::PathBuf;

use super::programs::{Programs, is_collection};
use crate::options::{DataArgs, RunArgs};
use crate::report::console::{self, Console};
use crate::report::judge::JudgeResult;
use crate::{Exit, report};
use tempter_judge::run::Runner;
use tempter_judge::{Schedule, TestOptions, claim_file};
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::notes::Notes;
use tempter_plumbing::wording::count;
use tempter_problem::Statement;
use tempter_problem::dataset::{DataSource, FoundData, Problem, seed_or_own};

/// Run programs on a dataset and give each a verdict
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter judge solution.cpp
  tempter judge class --csv marks.csv --html report.html
  tempter judge --data mazes.in -- python3 solution.py")]
pub struct Args {
    /// Source files, executables, or folders or archives of them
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
    data: DataArgs,
    /// A plan whose edition to go by, for data that has no manifest
    #[arg(long, value_name = "PLAN", requires = "data")]
    problem: Option<PathBuf>,
    /// The suite's seed [default: one that is drawn once for you, and kept]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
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
    run: RunArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<Exit> {
    let problem = Problem::find(args.problem.as_deref(), console)?;
    let data = args.data.source().find_for(&problem, args.seed, console)?;
    let mut run = args.run.options();
    if args.programs.iter().any(|path| is_collection(path)) {
        run = run.for_strangers();
    }
    let runner = run.runner(data.edition(), data.limits_from(), console)?;
    let programs = Programs::at(&args.programs, run.project, &runner.settings, console)?
        .and_command(&args.command);

    let mut inputs = run.inputs_with(data.inputs(), &programs.submissions);
    for path in &args.programs {
        inputs.add(path);
    }
    let claim = |path| claim_file(path, &inputs, &runner.settings.languages);
    let csv = args.csv.as_deref().map(claim).transpose()?;
    let html = args.html.as_deref().map(claim).transpose()?;
    if let (Some(csv), Some(html)) = (&csv, &html)
        && csv.collides_with(html)
    {
        return Err(Error::Occupied(
            "--csv and --html name the same file".into(),
        ));
    }

    // Making a suite leaves a core idle.
    let result = rayon::in_place_scope(|scope| {
        scope.spawn(|_| runner.make_pch_for(&programs.submissions));
        judge(args, &problem, &data, &runner, &programs, console)
    })?;
    console::show(&result, args.json)?;
    if let Some(file) = html {
        file.commit(report::html::page(&result).as_bytes())?;
    }
    if let Some(file) = csv {
        file.commit(&report::judge::csv(&result).trying("write the table")?)?;
    }
    if result
        .submissions
        .iter()
        .any(|judged| judged.verdict.is_none())
    {
        return Ok(Exit::FAILED);
    }
    Ok(Exit::ok_if(result.accepted() == result.submissions.len()))
}

fn judge(
    args: &Args,
    problem: &Problem,
    data: &FoundData,
    runner: &Runner,
    programs: &Programs,
    notes: &dyn Notes,
) -> Result<JudgeResult> {
    let seed = matches!(data, FoundData::Plan(_)).then(|| seed_or_own(args.seed, notes));
    let dataset = data.load(seed, notes)?;
    if dataset.messy_count() > 0 && !args.raw {
        let inputs = count(dataset.messy_count(), "messy input");
        notes.remark(format!(
            "programs get the canonical form of {inputs}; --raw hands over the bytes"
        ));
    }

    let mut test_options = TestOptions {
        all: args.all,
        raw: args.raw,
        ..TestOptions::default()
    };
    let mut stress_options = args.run.options().shell_words();
    let source = args.data.source();
    stress_options.push(source.shell_words());
    stress_options.extend(problem.shell_words());
    stress_options.extend(seed.map(|seed| format!("--seed {seed}")));
    if let DataSource::Data(path) = &source {
        test_options.data = Some(path);
    }
    let raw_tests = dataset
        .tests
        .iter()
        .filter(|test| args.raw && test.messy.is_some());
    let schedule = Schedule {
        runner,
        edition: &dataset.edition,
        tests: &dataset.tests,
        options: test_options,
        notes,
    };
    let mut submissions = schedule.judge(&programs.submissions);
    if dataset.edition.subtasks.is_empty() {
        for judged in &mut submissions {
            judged.subtasks.clear();
        }
    }
    Ok(JudgeResult {
        sandbox: runner.confinement.into(),
        seed,
        submissions,
        skipped: programs.skipped.clone(),
        title: Statement::first(&dataset.edition).title,
        subtasks: dataset.edition.subtasks,
        raw_tests: raw_tests.map(|test| test.name.clone()).collect(),
        test_names: dataset.tests.into_iter().map(|test| test.name).collect(),
        stress_options,
    })
}
