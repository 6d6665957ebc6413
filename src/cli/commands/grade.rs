//! `grade`: one assignment's marks, pages and sheets.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use crate::Exit;
use crate::options::{LangChoice, RunArgs};
use crate::report::console::{self, Console};
use crate::report::sheets;
use tempter_grade::{AttemptRule, Grading, Kept, Layout, Moment, Options, Request, dry_run};
use tempter_plumbing::error::Result;
use tempter_problem::dataset::DataSource;

/// Give each student of a class a mark and a page of feedback
#[derive(clap::Args)]
#[command(after_help = "\
DIR keeps the work, the tests and the options. A later run needs only what is new.

Examples:
  tempter grade class --dry-run
  tempter grade class -o marks
  tempter grade class -o marks --attempt best --show-fixes")]
pub struct Args {
    /// A download from Moodle, Canvas, Blackboard or Gradescope, or a folder or a file for each student
    #[arg(required_unless_present = "output")]
    class: Option<PathBuf>,
    /// The folder for this assignment's record, its marks and its pages
    #[arg(long, short, value_name = "DIR", required_unless_present = "dry_run")]
    output: Option<PathBuf>,
    /// Show who sent what, and stop; nothing is judged or written
    #[arg(long)]
    dry_run: bool,
    /// Judge every program again, on the kept tests
    #[arg(long)]
    rejudge: bool,
    /// In this run's sheet, replace marks that were entered by hand on the site
    #[arg(long)]
    overwrite: bool,
    /// Forget what an earlier run was given with this option; may be repeated
    #[arg(long, value_name = "OPTION", value_delimiter = ',')]
    reset: Vec<Kept>,
    /// How the download names its files [default: whichever fits it as a whole]
    #[arg(long, value_name = "NAME")]
    layout: Option<Layout>,
    /// A folder, an archive or a package, in place of a suite
    #[arg(long, value_name = "DATA", conflicts_with = "suite")]
    data: Option<PathBuf>,
    /// course, or a plan file with subtasks [default: course]
    #[arg(long, value_name = "NAME")]
    suite: Option<PathBuf>,
    /// The suite's seed [default: drawn once]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Which of a student's programs counts [default: the last if the site gives dates, or else the best]
    #[arg(long, value_name = "WHICH")]
    attempt: Option<AttemptRule>,
    /// A CSV or .xlsx file of the whole class, so that those who sent nothing get a row
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Moodle's worksheet, Canvas's gradebook or Blackboard's Grade Centre, to be filled in
    #[arg(long, value_name = "FILE")]
    worksheet: Option<PathBuf>,
    /// The assignment's title or id, where the worksheet has several
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Work that was sent after this is late, as in "2026-03-01 23:59" on the site's clock; or none
    #[arg(long, value_name = "TIME")]
    due: Option<OrNone<Moment>>,
    /// Points taken off late work [default: 0]
    #[arg(long, value_name = "POINTS")]
    late_penalty: Option<u32>,
    /// More points taken off, for each day that has begun [default: 0]
    #[arg(long, value_name = "POINTS")]
    late_penalty_per_day: Option<u32>,
    /// Look past slips of input and output, for this many points; or none
    #[arg(long, value_name = "POINTS")]
    forgive: Option<OrNone<u32>>,
    /// The language of the students' pages [default: en]
    #[arg(long, value_name = "CODE")]
    lang: Option<LangChoice>,
    /// Put suspect lines and patches on the students' pages
    #[arg(long)]
    show_fixes: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunArgs,
}

/// A value, or `none` to switch off the one that is kept.
#[derive(Clone, Copy)]
struct OrNone<T>(Option<T>);

impl<T: FromStr<Err: Display>> FromStr for OrNone<T> {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        match text {
            "none" => Ok(Self(None)),
            _ => text
                .parse()
                .map(|value| Self(Some(value)))
                .map_err(|error| error.to_string()),
        }
    }
}

pub fn run(args: Args, console: &Console) -> Result<Exit> {
    let mut reset = args.reset;
    reset.extend(matches!(args.due, Some(OrNone(None))).then_some(Kept::Due));
    reset.extend(matches!(args.forgive, Some(OrNone(None))).then_some(Kept::Forgive));
    let request = Request {
        class: args.class,
        output: args.output,
        tests: args
            .data
            .map(DataSource::Data)
            .or(args.suite.map(DataSource::Suite)),
        seed: args.seed,
        roster: args.roster,
        worksheet: args.worksheet,
        column: args.column,
        options: Options {
            layout: args.layout,
            attempt: args.attempt,
            due: args.due.and_then(|it| it.0),
            late_penalty: args.late_penalty,
            late_penalty_per_day: args.late_penalty_per_day,
            forgive: args.forgive.and_then(|it| it.0),
            lang: args.lang.map(Into::into),
            shows_fixes: args.show_fixes,
            run: args.run.options(),
        },
        reset,
        rejudge: args.rejudge,
        overwrite: args.overwrite,
    };
    if args.dry_run {
        console::show(&dry_run(&request, console)?, args.json)?;
        return Ok(Exit::OK);
    }
    let (mut grading, mut result) = Grading::start(&request, console)?;
    if grading.needs_feedback(&result) {
        grading.write_overview(&result, sheets::overview(&result))?;
        grading.add_feedback(&mut result)?;
    }
    grading.write(
        &result,
        sheets::overview(&result).chain(sheets::pages(&result)),
    )?;
    console::show(&result, args.json)?;
    let exit = if result.view.is_complete {
        Exit::OK
    } else {
        Exit::FAILED
    };
    grading.finish(result)?;
    Ok(exit)
}
