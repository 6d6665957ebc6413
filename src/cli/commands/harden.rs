//! `harden`: tests that reject the programs which a plan's data lets through.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::programs::{Programs, is_collection};
use crate::Exit;
use crate::options::RunArgs;
use crate::report::console::{self, Console};
use crate::report::mismatch::verdict;
use crate::report::table::Table;
use crate::report::{Report, or_blank};
use tempter_debug::stress::{Deadline, Hardener, Run, Subject};
use tempter_generators::Key;
use tempter_judge::run::{Prepared, Runner, Submission};
use tempter_judge::{Judged, Schedule, TestOptions, Verdict};
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::input::Inputs;
use tempter_plumbing::notes::{Notes, Progress, Silent};
use tempter_plumbing::output::NewFile;
use tempter_plumbing::wording::count;
use tempter_plumbing::{encoding, escape};
use tempter_problem::dataset::{self, Built, Plan, Test, hacks_folder, seed_or_fresh};
use tempter_problem::{Subtask, parse_time};

const BUDGET: Duration = Duration::from_secs(30);
/// Of the name of a hack's file.
const MAX_STEM: usize = 60;

/// Find tests that reject the wrong programs which a plan's data lets through
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter harden plan.toml solutions/wrong_answer
  tempter harden plan.toml solution.py --data data --budget 5s")]
pub struct Args {
    /// The plan, or its folder. The tests are saved in `hacks` beside it, and `build` takes them.
    plan: PathBuf,
    /// Source files, executables, or folders or archives of them
    #[arg(value_name = "PROGRAM", required = true)]
    programs: Vec<PathBuf>,
    /// How long to hunt each program, in all of its subtasks together [default: 30s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    budget: Option<Duration>,
    /// For the hunt, and for the data unless --data is given [default: drawn and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The folder that `build` wrote from the plan, in place of new data
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(Serialize)]
struct HardenResult {
    seed: u64,
    programs: Vec<HuntedProgram>,
    /// The command that puts the hacks into the data, if any were found.
    command: Option<String>,
}

#[derive(Serialize)]
struct HuntedProgram {
    program: String,
    /// On the data as it was. `None` if it could not be judged.
    verdict: Option<Verdict>,
    score: Option<u32>,
    hacks: Vec<Hack>,
    /// The subtasks that it passes, and in which the hunt found nothing.
    survives: Vec<String>,
}

#[derive(Serialize)]
struct Hack {
    subtask: String,
    file: String,
    verdict: Verdict,
}

/// One subtask, and what has been found in it.
struct Ground {
    subtask: Subtask,
    hardener: Hardener,
    folder: PathBuf,
    found: Vec<Test>,
}

pub fn run(args: &Args, console: &Console) -> Result<Exit> {
    let result = harden(args, console);
    console.progress(Progress::Finished);
    let result = result?;
    console::show(&result, args.json)?;
    if result.programs.iter().any(|it| it.verdict.is_none()) {
        return Ok(Exit::FAILED);
    }
    Ok(Exit::ok_if(result.command.is_none()))
}

fn harden(args: &Args, notes: &dyn Notes) -> Result<HardenResult> {
    let plan = Plan::find(&args.plan, notes)?;
    let Some(path) = &plan.path else {
        return Err(Error::Invalid(format!(
            "`{0}` is built in, so there is no place for its hacks. Write a plan that says `extends = \"{0}\"`",
            plan.name
        )));
    };
    let edition = &plan.edition;
    let mut options = args.run.options();
    if args.programs.iter().any(|path| is_collection(path)) {
        options = options.for_strangers();
    }
    let runner = options.runner(edition, Some(escape::path(path)), notes)?;
    let submissions =
        Programs::at(&args.programs, options.project, &runner.settings, notes)?.submissions;

    let seed = seed_or_fresh(args.seed, notes);
    let Built { tests, .. } = match &args.data {
        Some(folder) => dataset::restate(&plan, folder)?,
        None => dataset::build(&plan, seed, notes)?,
    };
    runner.make_pch_for(&submissions);
    let schedule = Schedule {
        runner: &runner,
        edition,
        tests: &tests,
        options: TestOptions::default(),
        notes,
    };
    let all_judged = schedule.judge(&submissions);

    let ground = |(_, subtask): (_, Subtask)| Ground {
        hardener: Hardener::new(edition, &subtask, Key::new(seed).child("harden")),
        folder: hacks_folder(path, &subtask),
        found: Vec::new(),
        subtask,
    };
    let mut grounds: Vec<Ground> = edition.stages().into_iter().map(ground).collect();
    let mut programs = Vec::new();
    for judged in &all_judged {
        programs.push(hunt(
            judged,
            &runner,
            &mut grounds,
            args.budget.unwrap_or(BUDGET),
            notes,
        )?);
    }

    let word = |path: &Path| escape::shell_word(path.as_ref());
    let command = match &args.data {
        Some(folder) => format!(
            "tempter build --suite {} -o {} --keep-data",
            word(path),
            word(folder)
        ),
        None => format!(
            "tempter build --suite {} -o data --seed {seed} --force",
            word(path)
        ),
    };
    let has_hacks = programs.iter().any(|it| !it.hacks.is_empty());
    Ok(HardenResult {
        seed,
        programs,
        command: has_hacks.then_some(command),
    })
}

fn hunt(
    judged: &Judged,
    runner: &Runner,
    grounds: &mut [Ground],
    budget: Duration,
    notes: &dyn Notes,
) -> Result<HuntedProgram> {
    let submission = &judged.program;
    let mut hunted = HuntedProgram {
        program: submission.name(),
        verdict: judged.verdict,
        score: judged.score,
        hacks: Vec::new(),
        survives: Vec::new(),
    };
    let whole_weight: u32 = grounds.iter().map(Ground::weight).sum();
    let results = grounds.iter_mut().zip(&judged.subtasks);
    let passed = results.filter(|(_, result)| result.verdict == Verdict::Accepted);
    let passed: Vec<&mut Ground> = passed.map(|(ground, _)| ground).collect();
    if passed.is_empty() {
        return Ok(hunted);
    }
    let Prepared::Ready(program) = runner.prepare(submission)? else {
        return Ok(hunted);
    };

    let mut weight_left: u32 = passed.iter().map(|ground| ground.weight()).sum();
    let deadline = Deadline::after(budget * weight_left / whole_weight, runner);
    for ground in passed {
        let share = deadline.left() * ground.weight() / weight_left;
        weight_left -= ground.weight();
        let name = ground.subtask.name.clone();
        notes.progress(Progress::Stage(format!(
            "hunting {} in {name}",
            escape::visible(&hunted.program)
        )));
        let subject = Subject {
            runner,
            submission,
            program: &program,
            edition: &ground.hardener.edition,
            habits: None,
            notes: &Silent,
        };
        match ground.hardener.hack(subject, &ground.found, share)? {
            Some(run) => hunted.hacks.push(Hack {
                subtask: name,
                verdict: run.verdict(),
                file: encoding::path_name(&ground.save(run, submission)?),
            }),
            None => hunted.survives.push(name),
        }
    }
    Ok(hunted)
}

impl Ground {
    /// Its share of the budget. Larger boards hide far more.
    fn weight(&self) -> u32 {
        self.subtask.bounds.largest().area().pow(2)
    }

    /// Under the program's name, and never over another file. A hack of several programs is saved once.
    fn save(&mut self, run: Run, submission: &Submission) -> Result<PathBuf> {
        if let Some(test) = self.found.iter().find(|it| it.cases == run.test.cases) {
            return Ok(self.folder.join(&test.name));
        }
        let program = PathBuf::from(submission.name());
        let stem = program.file_stem().unwrap_or_default().to_string_lossy();
        let stem: String = stem
            .chars()
            .filter(|&c| Subtask::is_name_char(c))
            .take(MAX_STEM)
            .collect();
        let stem = if stem.is_empty() { "program" } else { &stem };
        let mut name = format!("{stem}.in");
        for number in 2.. {
            if self.folder.join(&name).symlink_metadata().is_err() {
                break;
            }
            name = format!("{stem}-{number}.in");
        }
        let path = self.folder.join(&name);
        fs::create_dir_all(&self.folder).at("write in", &self.folder)?;
        NewFile::create(&path, &Inputs::default())?.commit(run.test.input.as_bytes())?;
        self.found.push(Test { name, ..run.test });
        Ok(path)
    }
}

impl Report for HardenResult {
    fn text(&self) -> String {
        let mut table = Table::new(&["program", "verdict", ">score", "subtask", "hack", ""]);
        for hunted in &self.programs {
            let hacks = hunted.hacks.iter().map(|hack| {
                [
                    hack.subtask.clone(),
                    verdict(Some(hack.verdict)),
                    escape::visible(&hack.file),
                ]
            });
            let misses = hunted
                .survives
                .iter()
                .map(|name| [name.clone(), "none found".into(), String::new()]);
            let mut rows: Vec<[String; 3]> = hacks.chain(misses).collect();
            if rows.is_empty() {
                rows.push(["passes none".into(), String::new(), String::new()]);
            }
            let mut head = [
                escape::visible(&hunted.program),
                verdict(hunted.verdict),
                or_blank(hunted.score, |score| score.to_string()),
            ];
            for row in rows {
                table.add([std::mem::take(&mut head), row].concat());
            }
        }
        let hacked = self
            .programs
            .iter()
            .filter(|it| !it.hacks.is_empty())
            .count();
        let conclusion = match &self.command {
            Some(command) => format!(
                "Hacked {hacked} of {}. To put the hacks into the data:\n    {command}",
                count(self.programs.len(), "program")
            ),
            None => "No hack was found.".into(),
        };
        format!("{}\n{conclusion}\n", table.text())
    }
}
