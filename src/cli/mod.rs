//! The command line: one small file per command.

mod audit;
mod build;
mod check;
mod completions;
mod doctor;
mod exit;
mod export;
mod generate;
mod judge;
mod options;
mod solve;
mod stress;
mod validate;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::plumbing::error::{Error, Result, refused};
use crate::report::console;
use exit::Exit;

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
    Build(build::Args),
    Judge(judge::Args),
    Check(check::Args),
    Stress(stress::Args),
    Audit(audit::Args),
    Export(export::Args),
    Doctor(doctor::Args),
    Completions(completions::Args),
}

/// The whole `tempter` program. It starts copies of the current executable, so only that
/// program's own `main` can call it.
#[doc(hidden)]
pub fn main() -> ExitCode {
    if let Some(went_well) = crate::run::internal_entry() {
        return if went_well { Exit::OK } else { Exit::FAILED }.into();
    }
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return usage(&error).into(),
    };
    match run(cli) {
        Ok(exit) => exit,
        // Whoever was reading has had enough, as `head` does.
        Err(Error::OutputClosed) => Exit::OK,
        Err(error) => {
            console::error(error);
            Exit::FAILED
        }
    }
    .into()
}

fn usage(error: &clap::Error) -> Exit {
    // To testlib's callers, 2 would be the contestant's presentation error.
    if error.use_stderr()
        && std::env::args_os()
            .nth(1)
            .is_some_and(|command| command == "check")
    {
        return check::fail(error.render().to_string().trim_end());
    }
    let _ = error.print();
    if error.use_stderr() {
        Exit::FAILED
    } else {
        Exit::OK
    }
}

fn run(cli: Cli) -> Result<Exit> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(cli.jobs.map_or(0, usize::from));
    pool.build_global()
        .map_err(|error| refused!("cannot start threads: {error}"))?;
    match cli.command {
        Command::Gen(args) => generate::run(args),
        Command::Solve(args) => solve::run(&args),
        Command::Validate(args) => validate::run(&args),
        Command::Build(args) => build::run(&args),
        Command::Judge(args) => judge::run(&args),
        Command::Check(args) => Ok(check::run(&args)),
        Command::Stress(args) => stress::run(&args),
        Command::Audit(args) => audit::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Doctor(args) => doctor::run(&args),
        Command::Completions(args) => {
            completions::run(&args, <Cli as clap::CommandFactory>::command())
        }
    }
}
