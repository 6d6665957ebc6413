use std::path::PathBuf;

use super::Exit;
use super::options::{LangChoice, RunArgs};
use crate::commands::options::{DataSource, RunOptions};
use crate::grade::{AttemptRule, Layout, Moment};
use crate::grade::{GradeOptions, dry_run, grade};
use crate::plumbing::error::Result;
use crate::report;
use crate::report::console::{self, Console};

/// Give each student of a class a mark and a page of feedback
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter grade class --dry-run
  tempter grade class -o marks
  tempter grade class -o marks --attempt best --show-fixes")]
pub struct Args {
    /// A download from Moodle, Canvas or Blackboard, or a folder or a file for each student
    class: PathBuf,
    /// The folder for the marks and the pages; a later run goes on from what is there
    #[arg(long, short, value_name = "DIR", required_unless_present = "dry_run")]
    output: Option<PathBuf>,
    /// Show who sent what, and stop; nothing is judged or written
    #[arg(long)]
    dry_run: bool,
    /// How the download names its files [default: whichever fits it as a whole]
    #[arg(long, value_name = "NAME")]
    layout: Option<LayoutChoice>,
    /// A folder, an archive or a package, in place of a suite
    #[arg(long, value_name = "DATA", conflicts_with = "suite")]
    data: Option<PathBuf>,
    /// course, or a plan file with subtasks
    #[arg(long, value_name = "NAME", default_value = "course")]
    suite: PathBuf,
    /// The suite's seed [default: drawn once, and kept in DIR]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Which of a student's programs counts [default: the last if the site gives dates, or else the best]
    #[arg(long, value_name = "WHICH")]
    attempt: Option<Which>,
    /// A CSV or .xlsx file of the whole class, so that those who sent nothing get a row
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Moodle's worksheet, Canvas's gradebook or Blackboard's Grade Centre, to be filled in
    #[arg(long, value_name = "FILE")]
    worksheet: Option<PathBuf>,
    /// The assignment's title or id, where the worksheet has several
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Work that was sent after this is late, as in "2026-03-01 23:59" on the site's clock
    #[arg(long, value_name = "TIME")]
    due: Option<Moment>,
    /// Points taken off late work
    #[arg(long, value_name = "POINTS", default_value_t = 0)]
    late_penalty: u32,
    /// Look past slips of input and output, for this many points
    #[arg(long, value_name = "POINTS")]
    forgive: Option<u32>,
    /// The language of the students' pages
    #[arg(long, value_name = "CODE", default_value = "en")]
    lang: LangChoice,
    /// Put suspect lines and patches on the students' pages
    #[arg(long)]
    show_fixes: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Which {
    Last,
    Best,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LayoutChoice {
    Moodle,
    Canvas,
    Blackboard,
    Plain,
}

pub fn run(args: Args, console: &Console) -> Result<Exit> {
    let options = GradeOptions {
        class: args.class,
        output: args.output.unwrap_or_default(),
        data: args
            .data
            .map_or(DataSource::Suite(args.suite), DataSource::Data),
        seed: args.seed,
        layout: args.layout.map(|layout| match layout {
            LayoutChoice::Moodle => Layout::Moodle,
            LayoutChoice::Canvas => Layout::Canvas,
            LayoutChoice::Blackboard => Layout::Blackboard,
            LayoutChoice::Plain => Layout::Plain,
        }),
        attempt: match args.attempt {
            None => AttemptRule::Latest,
            Some(Which::Last) => AttemptRule::Last,
            Some(Which::Best) => AttemptRule::Best,
        },
        roster: args.roster,
        worksheet: args.worksheet,
        column: args.column,
        due: args.due,
        late_penalty: args.late_penalty,
        forgive: args.forgive,
        shows_fixes: args.show_fixes,
        run: RunOptions {
            lang: args.lang.into(),
            ..args.run.into()
        },
    };
    if args.dry_run {
        console::show(&dry_run(&options, console)?, args.json)?;
        return Ok(Exit::OK);
    }
    let result = grade(&options, console, report::sheets::files)?;
    console::show(&result, args.json)?;
    Ok(if result.is_complete {
        Exit::OK
    } else {
        Exit::FAILED
    })
}
