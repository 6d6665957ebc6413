//! `handout`: one page for students, with the statement, the rubric and practice tests.

use std::path::PathBuf;

use serde::Serialize;

use super::stale::warn_if_stale;
use super::statement::{in_language, language_limits};
use crate::Exit;
use crate::options::{LangChoice, LimitArgs, data_or_suite};
use crate::report::Report;
use crate::report::console::{self, Console};
use crate::report::html::handout::{GENERATOR, Handout, Part, page};
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::messages::Lang;
use tempter_plumbing::notes::{Notes, Silent, WarningLog};
use tempter_plumbing::output::NewFile;
use tempter_plumbing::wording::count;
use tempter_plumbing::{encoding, escape, input};
use tempter_problem::dataset::{FoundData, practice_tests, seed_or_fresh, single_cases_together};
use tempter_problem::typeset::{self, Document};
use tempter_problem::{Statement, skills};

const PAGE_LIMIT: bytesize::ByteSize = bytesize::ByteSize::mib(64);

/// Write one page for students, with the statement, the rubric and practice tests
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter handout -o handout
  tempter handout --lang zh -o handout-zh")]
pub struct Args {
    /// The folder for index.html
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// The suite or the plan that the class will be graded with
    #[arg(long, value_name = "NAME", default_value = "course")]
    suite: PathBuf,
    /// A dataset, in place of a suite
    #[arg(long, value_name = "DATA", conflicts_with = "suite")]
    data: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Of the practice tests. They differ from the secret ones even if the seed is the same. [default: drawn]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The language of the page
    #[arg(long, value_name = "CODE", default_value = "en")]
    lang: LangChoice,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, console: &Console) -> Result<Exit> {
    console::show(&handout(args, console)?, args.json)?;
    Ok(Exit::OK)
}

#[derive(Serialize)]
struct HandoutResult {
    path: String,
    language: &'static str,
    tests: usize,
    warnings: Vec<String>,
}

fn handout(args: &Args, notes: &dyn Notes) -> Result<HandoutResult> {
    let notes = WarningLog::new(notes);
    let lang = Lang::from(args.lang);
    let mut data = data_or_suite(&args.data, &args.suite).find(None, &notes)?;
    args.limits.apply_to(&mut data)?;
    let path = args.output.join("index.html");
    let is_ours = || {
        input::read(&path, PAGE_LIMIT)
            .is_ok_and(|page| String::from_utf8_lossy(&page).contains(GENERATOR))
    };
    if path.exists() && !is_ours() {
        return Err(Error::Occupied(format!(
            "{} is not a handout of tempter's, so it is never replaced",
            escape::path(&path)
        )));
    }
    let edition = data.edition();
    let mut statement = in_language(edition, Some(lang.code())).unwrap_or_else(|error| {
        notes.warn(format!("{error}; the first is used"));
        Statement::first(edition)
    });
    // The rubric then says all that there is to say of them.
    if edition
        .subtasks
        .iter()
        .all(|it| it.bounds == edition.bounds)
    {
        statement.subtasks = None;
    }
    typeset::warn_of_lost_images(&statement, false, &notes);
    let mut document = Document::statement(
        edition,
        &statement,
        edition.memory_limit().as_u64() / bytesize::MIB,
    );
    document.body += &language_limits(edition, statement.lang)?;

    let kept_plan;
    let (plan, secret) = match &data {
        FoundData::Plan(plan) => (Some(plan), Vec::new()),
        FoundData::Files(gathered) => {
            warn_if_stale(gathered, &notes);
            kept_plan = gathered.plan();
            let secret = data.load(None, &Silent)?.tests;
            if let Some(test) = secret
                .iter()
                .find(|it| !edition.bounds.allow_each(&it.cases))
            {
                return Err(Error::Invalid(format!(
                    "{} is outside the bounds that the handout would state. Pass the folder that `build` \
                     wrote, or its plan",
                    escape::visible(&test.name)
                )));
            }
            (kept_plan.as_ref(), secret)
        }
    };
    let tests = practice_tests(edition, plan, &secret, seed_or_fresh(args.seed, &Silent))?;
    let all_single = single_cases_together(edition, &tests);
    let mut parts = Vec::new();
    for (((_, stage), skill), tests) in edition
        .stages()
        .into_iter()
        .zip(skills(edition, data.is_course(), lang))
        .zip(tests)
    {
        parts.push(Part {
            skill,
            points: stage.points,
            tests,
        });
    }
    let tests = parts.iter().map(|part| part.tests.len()).sum();
    std::fs::create_dir_all(&args.output).at("write", &args.output)?;
    let page = page(&Handout {
        lang,
        statement: document,
        io: edition.io.clone(),
        all_single,
        parts,
    });
    NewFile::create(&path, data.inputs())?.commit(page.as_bytes())?;
    Ok(HandoutResult {
        path: encoding::path_name(&path),
        language: lang.code(),
        tests,
        warnings: notes.into_warnings(),
    })
}

impl Report for HandoutResult {
    fn text(&self) -> String {
        format!(
            "Wrote {}, with {}. Give students just that file.\n",
            escape::visible(&self.path),
            count(self.tests, "practice test")
        )
    }
}
