//! `stress`: the smallest input on which a program fails, or the one that takes it longest.

mod args;
mod many;
mod session;

pub use args::Args;

use std::path::PathBuf;

use super::programs::{Programs, is_collection};
use crate::Exit;
use crate::report::console::{self, Console};
use many::ManyResults;
use session::{Destination, Session};
use tempter_judge::Verdict;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::input::Inputs;
use tempter_plumbing::notes::Notes;
use tempter_problem::Edition;
use tempter_problem::dataset::{FoundData, Problem, Test, seed_or_fresh};

pub fn run(args: &Args, console: &Console) -> Result<Exit> {
    args.check_outputs()?;
    let problem = Problem::find(args.problem.as_deref(), console)?;
    let data = args
        .source()
        .map(|data| data.find_for(&problem, None, console));
    let data = data.transpose()?;
    let (edition, limits_from) = match &data {
        Some(data) if problem.path.is_none() => (data.edition(), data.limits_from()),
        _ => (&problem.edition, problem.path.as_deref().map(escape::path)),
    };
    let mut options = args.run_options();
    if args.gives_table() && args.programs.iter().any(|path| is_collection(path)) {
        options = options.for_strangers();
    }
    let runner = options.runner(edition, limits_from, console)?;
    let programs = Programs::at(&args.programs, options.project, &runner.settings, console)?;
    let submissions = programs.and_command(&args.command).submissions;

    let mut data_inputs = Inputs::default();
    data_inputs.add_all(&problem.inputs);
    if let Some(data) = &data {
        data_inputs.add_all(data.inputs());
    }
    let inputs = options.inputs_with(&data_inputs, &submissions);
    let claim = |path: &Option<PathBuf>| {
        let claim = |path| Destination::claim(path, &inputs, &runner.settings.languages);
        path.as_deref().map(claim).transpose()
    };
    let files = [
        claim(&args.output)?,
        claim(&args.patch)?,
        claim(&args.html)?,
    ];

    let seed = seed_or_fresh(args.seed, console);
    let session = Session {
        args,
        runner: &runner,
        problem: &problem,
        edition,
        first_tests: first_tests(data.as_ref(), edition, args, seed, console)?,
        seed,
        notes: console,
    };
    if args.gives_table() {
        let results = ManyResults::of(&session, &submissions)?;
        console::show(&results, args.json)?;
        return Ok(Exit::ok_if(results.are_all_accepted()));
    }
    let result = session.explain(&submissions[0], files)?;
    Ok(Exit::ok_if(result.verdict == Verdict::Accepted))
}

fn first_tests(
    data: Option<&FoundData>,
    edition: &Edition,
    args: &Args,
    seed: u64,
    notes: &dyn Notes,
) -> Result<Vec<Test>> {
    // `--slow` takes only the edition from the data.
    let Some(data) = data.filter(|_| !args.slow) else {
        return Ok(Vec::new());
    };
    let mut tests = data.load(Some(seed), notes)?.tests;
    tests.retain(|test| !test.cases.is_empty());
    if let Some(name) = &args.test {
        tests.retain(|test| test.name == *name);
        if tests.is_empty() {
            return Err(Error::Invalid(format!(
                "the data has no test named `{}`",
                escape::visible(name)
            )));
        }
    }
    let mut restyled = Vec::new();
    for test in tests {
        if test.io == edition.io {
            restyled.push(test);
        } else {
            restyled.extend(edition.tests(&test.cases));
        }
    }
    Ok(restyled)
}
