//! `export`: a package for a contest system.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use super::own_solutions::{self, PARTIAL, belongs_to};
use super::stale::warn_if_stale;
use crate::Exit;
use crate::options::{DataArgs, LimitArgs};
use crate::report::Report;
use crate::report::console::{self, Console};
use tempter_judge::refuse_program;
use tempter_judge::run::Languages;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::notes::{Notes, WarningLog};
use tempter_plumbing::wording::count;
use tempter_problem::dataset::{Dataset, FoundData};
use tempter_problem::export::{Contents, FORMATS, Format, Target};

/// Write a package that a contest system takes as it is
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter export --format domjudge -o tempter.zip
  tempter export --format kattis -o tempter --data data")]
pub struct Args {
    /// The kind of package
    #[arg(long, value_name = "NAME", value_parser = format())]
    format: &'static Format,
    /// A zip if it ends in .zip; otherwise a folder, or one XML file for fps
    #[arg(long, short, value_name = "PATH")]
    output: PathBuf,
    #[command(flatten)]
    data: DataArgs,
    /// The suite's seed [default: drawn and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Replace the folder of an earlier export
    #[arg(long)]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn format() -> impl TypedValueParser<Value = &'static Format> {
    PossibleValuesParser::new(
        FORMATS.map(|format| PossibleValue::new(format.name).help(format.systems)),
    )
    .try_map(|name| {
        FORMATS
            .into_iter()
            .find(|format| format.name == name)
            .ok_or("no such format")
    })
}

pub fn run(args: &Args, console: &Console) -> Result<Exit> {
    console::show(&export(args, console)?, args.json)?;
    Ok(Exit::OK)
}

#[derive(Serialize)]
struct ExportResult {
    format: &'static str,
    path: String,
    /// Those that earn points.
    tests: usize,
    /// Files of the data that are in no subtask: the sample, and any that are left out.
    #[serde(skip)]
    unscored: usize,
    files: Vec<String>,
    warnings: Vec<String>,
    /// The systems that take it.
    #[serde(skip)]
    systems: &'static str,
}

fn export(args: &Args, notes: &dyn Notes) -> Result<ExportResult> {
    let notes = WarningLog::new(notes);
    let mut data = args.data.source().find(args.seed, &notes)?;
    args.limits.apply_to(&mut data)?;
    args.format.check_style(&data.edition().io)?;
    match &data {
        FoundData::Files(gathered) => warn_if_stale(gathered, &notes),
        FoundData::Plan(plan) => plan.update_copies(&notes)?,
    }
    refuse_program(&args.output, &Languages::load(None, None)?)?;
    let target = Target::claim(args.format, &args.output, args.force, data.inputs())?;
    let mut dataset = data.load(args.seed, &notes)?;
    if args.format.ships_solutions {
        keep_earned_solutions(&mut dataset, &notes)?;
    }
    let contents = Contents::new(&dataset, &notes)?;
    if dataset.messy_count() > 0 {
        let inputs = count(dataset.messy_count(), "messy input");
        notes.remark(format!("the package has the canonical form of {inputs}"));
    }
    let package = target.write(&contents)?;
    let tests = contents.test_count();
    Ok(ExportResult {
        format: args.format.name,
        path: args.output.to_string_lossy().into(),
        tests,
        unscored: dataset.tests.len() - tests,
        files: package.files.into_keys().collect(),
        warnings: notes.into_warnings(),
        systems: args.format.systems,
    })
}

fn keep_earned_solutions(dataset: &mut Dataset, notes: &dyn Notes) -> Result<()> {
    let Dataset { edition, tests } = dataset;
    for solution in own_solutions::judge(edition, tests, notes)? {
        let is_own = |path: &String, _: &mut String| belongs_to(path, &solution.program);
        let earns_part = solution.score > Some(0) && solution.score < Some(edition.max_score());
        match &solution.complaint {
            Some(complaint) if solution.breaks_promise() => {
                return Err(Error::Invalid(format!(
                    "{complaint}\nFix it or move it, and run `tempter build --keep-data`"
                )));
            }
            Some(complaint) => {
                notes.warn(format!("{complaint}. It is left out"));
                edition.solutions.extract_if(.., is_own).for_each(drop);
            }
            // To a verifier, a program that earns any points is neither wrong nor too slow.
            None if earns_part && solution.folder != PARTIAL => {
                let name = escape::visible(&solution.program);
                notes.remark(format!(
                    "the solution {name} earns some points, so it is shipped as partially accepted"
                ));
                let files: Vec<_> = edition.solutions.extract_if(.., is_own).collect();
                for (path, text) in files {
                    let (_, name) = path.split_once('/').unwrap_or_default();
                    edition
                        .solutions
                        .entry(format!("{PARTIAL}/{name}"))
                        .or_insert(text);
                }
            }
            None => {}
        }
    }
    Ok(())
}

impl Report for ExportResult {
    fn text(&self) -> String {
        let (path, tests) = (escape::visible(&self.path), count(self.tests, "test"));
        let mut text = format!("wrote {path} with {tests}, for {}\n", self.systems);
        if self.unscored > 0 {
            let files = count(self.tests + self.unscored, "file");
            text += &format!(
                "The data has {files}. The sample is in no subtask, so it is not counted.\n"
            );
        }
        text
    }
}
