//! `audit`: what a dataset catches, what it covers, and what is wrong with it.

mod coverage;
mod solutions;
mod text;

pub use coverage::DataCoverage;
pub use solutions::SolutionsAudit;

use std::path::PathBuf;

use rayon::prelude::*;
use serde::Serialize;

use crate::Exit;
use crate::options::RunArgs;
use crate::report::console::{self, Console};
use tempter_debug::patch::{self, Mutants};
use tempter_judge::RunOptions;
use tempter_maze::solve::cost::{FAIR_COST, ReferenceSolution, plain_cost};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::notes::{Notes, Progress};
use tempter_problem::Edition;
use tempter_problem::dataset::{
    self, CheatStrength, Gathered, Ladder, Problem, Strength, Test, TestFiles,
};

/// Counting stops here, to keep an audit to seconds.
pub const COST_CAP: u64 = 100_000_000;

/// Measure a dataset: which known faults it catches, and what it leaves out
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter audit mazes.in
  tempter audit data --solutions solutions")]
pub struct Args {
    /// A folder, an archive, a package or one input file
    data: PathBuf,
    /// Also run the programs in DIR/accepted, DIR/wrong_answer, DIR/time_limit_exceeded and so on
    #[arg(long, value_name = "DIR")]
    solutions: Option<PathBuf>,
    /// Also make mistakes in this right solution, and list those that the data lets through
    #[arg(long, value_name = "SOLUTION")]
    mutants: Option<PathBuf>,
    /// A plan whose edition to go by
    #[arg(long, value_name = "PLAN")]
    problem: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<Exit> {
    let result = audit(args, console)?;
    console::show(&result, args.json)?;
    if let Some(solutions) = &result.solutions
        && !solutions.is_all_judged()
    {
        return Ok(Exit::FAILED);
    }
    Ok(Exit::ok_if(result.is_clean()))
}

#[derive(Serialize)]
pub struct AuditResult {
    pub faults: Vec<AuditedFault>,
    /// The files that could be read.
    pub files: Vec<AuditedFile>,
    #[serde(flatten)]
    pub coverage: DataCoverage,
    /// Files that a contest may not ship.
    pub invalid: Vec<Complaint>,
    /// Answer files that the reference does not bear out.
    pub wrong_answers: Vec<Complaint>,
    pub solutions: Option<SolutionsAudit>,
    pub mutants: Option<Mutants>,
    /// For an edition that names a reference solution.
    pub ladder: Option<Ladder>,
    /// Why the ladder is not as the edition promises.
    pub broken_promise: Option<String>,
}

#[derive(Serialize)]
pub struct AuditedFault {
    pub name: &'static str,
    /// `false` if no fair input within the bounds was found to show it.
    pub applies: bool,
    pub caught: bool,
    /// The file by which every way of making it has failed.
    pub by: Option<String>,
    pub hint: &'static str,
    pub command: String,
    /// For a family of cheats.
    pub limit: Option<AuditedLimit>,
}

#[derive(Serialize)]
pub struct AuditedLimit {
    pub unit: &'static str,
    /// The largest that the data catches in every variant.
    pub caught: u64,
    /// The largest that a search found a fair way to catch.
    pub possible: u64,
}

#[derive(Serialize)]
pub struct AuditedFile {
    pub name: String,
    pub cases: usize,
    pub yes: usize,
    /// `None` over [`COST_CAP`].
    pub plain_cost: Option<u64>,
    #[serde(skip)]
    pub is_fair: bool,
}

#[derive(Serialize)]
pub struct Complaint {
    pub name: String,
    pub message: String,
}

impl AuditResult {
    pub fn survivors(&self) -> impl Iterator<Item = &AuditedFault> {
        self.faults
            .iter()
            .filter(|fault| fault.applies && !fault.caught)
    }

    pub fn is_clean(&self) -> bool {
        self.survivors().next().is_none()
            && self.broken_promise.is_none()
            && self
                .mutants
                .as_ref()
                .is_none_or(|mutants| mutants.survivors.is_empty())
            && self.invalid.is_empty()
            && self.wrong_answers.is_empty()
            && self
                .solutions
                .as_ref()
                .is_none_or(SolutionsAudit::is_as_promised)
    }
}

pub fn audit(args: &Args, notes: &dyn Notes) -> Result<AuditResult> {
    if args.solutions.is_none()
        && args.mutants.is_none()
        && args.run.options() != RunOptions::default()
    {
        notes.warn(
            "the options for running programs have no effect without --solutions or --mutants"
                .into(),
        );
    }
    let problem = Problem::find(args.problem.as_deref(), notes)?;
    audit_gathered(&problem.gather(&args.data, notes)?, args, notes)
}

fn audit_gathered(data: &Gathered, args: &Args, notes: &dyn Notes) -> Result<AuditResult> {
    let edition = &data.edition;
    let mut reading = Reading::default();
    for files in &data.tests {
        reading.add(files, edition)?;
    }
    let Reading {
        tests,
        invalid,
        wrong_answers,
    } = reading;
    notes.progress(Progress::Stage("running the faults and the cheats".into()));
    let (faults, files) = rayon::join(
        || audit_faults(&tests, edition, args),
        || {
            tests
                .par_iter()
                .with_max_len(1)
                .map(|test| audit_file(test, edition))
                .collect()
        },
    );
    notes.progress(Progress::Finished);

    let (mut solutions, mut mutants) = (None, None);
    if (args.solutions.is_some() || args.mutants.is_some()) && !tests.is_empty() {
        let run = args.run.options();
        let runner = run.runner(edition, data.limits_from.clone(), notes)?;
        if let Some(folder) = &args.solutions {
            solutions = Some(solutions::audit(&runner, folder, edition, &tests, notes)?);
        }
        if let Some(solution) = &args.mutants {
            mutants = Some(patch::mutants(&runner, solution, edition, &tests, notes)?);
        }
    }
    let ladder = Ladder::if_promised(edition, &tests);
    let broken_promise = ladder
        .as_ref()
        .and_then(|ladder| ladder.check(edition).err());
    Ok(AuditResult {
        ladder,
        broken_promise: broken_promise.map(|error| error.to_string()),
        faults,
        files,
        coverage: DataCoverage::of(&tests, &edition.bounds),
        invalid,
        wrong_answers,
        solutions,
        mutants,
    })
}

/// The data as far as it has been read. A bad file is a finding, and not the end of the audit.
#[derive(Default)]
struct Reading {
    tests: Vec<Test>,
    invalid: Vec<Complaint>,
    wrong_answers: Vec<Complaint>,
}

impl Reading {
    fn add(&mut self, files: &TestFiles, edition: &Edition) -> Result<()> {
        let bounds = edition.bounds_of(files.subtask);
        let complaint = |message| Complaint {
            name: files.name.clone(),
            message,
        };
        let loaded = match dataset::load_one(files, &edition.io) {
            Ok(loaded) => loaded,
            Err(Error::Read(error)) => {
                self.invalid.push(complaint(error.to_string()));
                return Ok(());
            }
            Err(error) => return Err(error),
        };
        if let Err(error) =
            tempter_maze::read_strictly(loaded.test.raw(), &files.input.label, bounds, &edition.io)
        {
            self.invalid.push(complaint(error.to_string()));
        }
        if let Some(wrong) = loaded.wrong_answer {
            self.wrong_answers.push(complaint(wrong.to_string()));
        }
        self.tests.push(loaded.test);
        Ok(())
    }
}

fn audit_faults(tests: &[Test], edition: &Edition, args: &Args) -> Vec<AuditedFault> {
    let is_original = edition.takes_original_data() && edition.io.is_original();
    let catch = |name: &str| {
        let problem = escape::shell_word(args.problem.as_ref().unwrap_or(&args.data).as_ref());
        if is_original {
            format!("tempter gen catch {name}")
        } else {
            format!("tempter gen catch {name} --problem {problem}")
        }
    };
    let (faults, cheats) = rayon::join(
        || Strength::of(edition, tests),
        || CheatStrength::of(edition, tests),
    );
    let faults = faults.into_iter().map(
        |Strength {
             fault,
             caught_by,
             applies,
         }| AuditedFault {
            name: fault.name,
            applies,
            caught: caught_by.is_some(),
            by: caught_by,
            hint: fault.hint,
            command: if is_original {
                fault.command()
            } else {
                catch(fault.name)
            },
            limit: None,
        },
    );
    let cheats = cheats.into_iter().map(|strength| {
        let CheatStrength {
            cheat,
            caught,
            possible,
            ..
        } = strength;
        let by = strength.caught_by.filter(|_| caught >= possible);
        AuditedFault {
            name: cheat.name,
            applies: possible > 0 || by.is_some(),
            caught: by.is_some(),
            by,
            hint: cheat.hint,
            command: catch(cheat.name),
            limit: Some(AuditedLimit {
                unit: cheat.unit(),
                caught,
                possible,
            }),
        }
    });
    let mut all: Vec<AuditedFault> = faults.chain(cheats).collect();
    // In the catalogue's order, and then the families that have no member there.
    let place = |name| tempter_faults::catalogue().position(|fault| fault.name == name);
    all.sort_by_key(|fault| place(fault.name).unwrap_or(usize::MAX));
    all
}

fn audit_file(test: &Test, edition: &Edition) -> AuditedFile {
    let plain_cost = plain_cost(&test.cases, COST_CAP);
    let goal = test
        .subtask
        .map_or(edition.goal, |index| edition.subtasks[index].goal);
    let is_for_stronger = goal.intended > Some(ReferenceSolution::Plain);
    AuditedFile {
        name: test.name.clone(),
        cases: test.cases.len(),
        yes: test.yes(),
        plain_cost,
        is_fair: is_for_stronger || plain_cost.is_some_and(|cost| cost <= FAIR_COST),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tempter_maze::{Size, Span};
    use tempter_plumbing::notes::Silent;
    use tempter_problem::{Statement, shipped};

    #[test]
    fn the_largest_side_reaches_the_validators_the_statement_and_the_audit() {
        let input = "2 7 6\nS.....D\nXXXXXXX\n0 0 0\n";
        let folder = tempfile::tempdir().unwrap();
        let data = folder.path().join("wide.in");
        std::fs::write(&data, input).unwrap();
        let args = Args {
            data,
            problem: None,
            solutions: None,
            mutants: None,
            json: false,
            run: RunArgs::default(),
        };

        for largest in [6, 7] {
            let mut edition = Edition::default();
            edition.bounds.rows = Span::new(2, largest);
            edition.bounds.cols = edition.bounds.rows;
            let fits = largest == 7;

            let read =
                tempter_maze::read_strictly(input.as_bytes(), "", &edition.bounds, &edition.io);
            assert_eq!(read.is_ok(), fits);
            let validator = shipped::input_validator(&edition, false);
            assert!(validator.contains(&format!(
                "#define BOUNDS {{{{2, {largest}}}, {{2, {largest}}},"
            )));
            assert!(
                Statement::first(&edition)
                    .input
                    .contains(&format!("N, M \\le {largest}$"))
            );

            let data = Gathered {
                edition,
                ..dataset::gather(&args.data, &Silent).unwrap()
            };
            let audit = audit_gathered(&data, &args, &Silent).unwrap();
            assert_eq!(audit.invalid.is_empty(), fits);
            assert_eq!(audit.faults.iter().any(|fault| fault.caught), fits);
            assert_eq!(audit.coverage.unused_sizes.contains(&Size::new(7, 7)), fits);
        }
    }
}
