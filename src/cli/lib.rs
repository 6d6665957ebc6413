//! The command line. Only this crate prints.

mod commands;
mod exit;
mod options;
mod report;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::report::console::Console;
use commands::{
    audit, build, check, completions, doctor, export, generate, grade, handout, harden, init,
    judge, man, solve, statement, stress, validate,
};
use exit::Exit;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::notes::{Notes, Progress};

/// Test data, a reference solver and a judge for "Tempter of the Bone": can a dog walk from S to D
/// in exactly T steps, never entering a cell twice?
#[derive(Parser)]
#[command(
    name = "tempter",
    version,
    max_term_width = 100,
    after_help = "\
Exit codes: 0 all is well, 1 a finding, 2 the job could not be done.

Examples:
  tempter judge solution.cpp      a verdict on the built-in suite
  tempter stress solution.cpp     the smallest maze that it gets wrong
  tempter build -o data           a dataset for a contest"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How many things to do at once [default: one for each core]
    #[arg(long, short, global = true, value_name = "N", display_order = 100)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    Gen(generate::Args),
    Solve(solve::Args),
    Validate(validate::Args),
    Init(init::Args),
    Build(build::Args),
    Harden(harden::Args),
    Statement(statement::Args),
    Judge(judge::Args),
    Handout(handout::Args),
    Grade(grade::Args),
    Check(check::Args),
    Stress(stress::Args),
    Audit(audit::Args),
    Export(export::Args),
    Doctor(doctor::Args),
    Man(man::Args),
    Completions(completions::Args),
}

/// The whole `tempter` program. It starts copies of the current executable, so only that
/// program's own `main` can call it.
pub fn main() -> ExitCode {
    match tempter_judge::run::internal_entry() {
        Some(true) => return Exit::OK.into(),
        Some(false) => return Exit::FAILED.into(),
        None => {}
    }
    let console = Console::default();
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    if is_check() {
        check::spell_testlibs_flag_long(&mut arguments);
    }
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) => return usage(&error, &console).into(),
    };
    let exit = match run(cli, &console) {
        Ok(exit) => exit,
        Err(error) => {
            console.progress(Progress::Finished);
            console.error(error.to_string());
            Exit::FAILED
        }
    };
    exit.into()
}

fn usage(error: &clap::Error, console: &Console) -> Exit {
    // To testlib's callers, 2 would be the contestant's presentation error.
    if error.use_stderr() && is_check() {
        return check::fail(error.render().to_string().trim_end(), console);
    }
    let _ = error.print();
    if error.use_stderr() {
        Exit::FAILED
    } else {
        Exit::OK
    }
}

/// Whether the first command that the arguments name is `check`, however wrong they are.
fn is_check() -> bool {
    let cli = Cli::command();
    let command = std::env::args_os()
        .skip(1)
        .find(|word| cli.find_subcommand(word).is_some());
    command.is_some_and(|command| command == "check")
}

fn run(cli: Cli, console: &Console) -> Result<Exit> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(cli.jobs.map_or(0, usize::from));
    pool.build_global()
        .map_err(|error| Error::Machine(format!("cannot start threads: {error}")))?;
    match cli.command {
        Command::Gen(args) => generate::run(&args, console),
        Command::Solve(args) => solve::run(&args, console),
        Command::Validate(args) => validate::run(&args, console),
        Command::Init(args) => init::run(&args),
        Command::Build(args) => build::run(&args, console),
        Command::Harden(args) => harden::run(&args, console),
        Command::Statement(args) => statement::run(&args, console),
        Command::Judge(args) => judge::run(&args, console),
        Command::Handout(args) => handout::run(&args, console),
        Command::Grade(args) => grade::run(args, console),
        Command::Check(args) => Ok(check::run(&args, console)),
        Command::Stress(args) => stress::run(&args, console),
        Command::Audit(args) => audit::run(&args, console),
        Command::Export(args) => export::run(&args, console),
        Command::Doctor(args) => doctor::run(&args),
        Command::Man(args) => man::run(&args, Cli::command()),
        Command::Completions(args) => completions::run(&args, Cli::command()),
    }
}
