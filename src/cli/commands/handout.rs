//! `handout`: one page for students, with the statement, the rubric and practice tests.

use std::path::PathBuf;

use serde::Serialize;

use super::stale::warn_if_stale;
use super::statement::{in_language, language_limits};
use tempter_plumbing::encoding;
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::messages::Lang;
use tempter_plumbing::notes::{Notes, Silent, WarningLog};
use tempter_plumbing::output::NewFile;
use tempter_plumbing::{escape, input};
use tempter_problem::Statement;
use tempter_problem::dataset::{DataSource, FoundData, seed_or_fresh};
use tempter_problem::dataset::{Test, practice_tests};
use tempter_problem::skills;
use tempter_problem::typeset::{self, Document};

/// A page without this is someone else's, and is never replaced.
pub const GENERATOR: &str = "tempter handout";
const PAGE_LIMIT: bytesize::ByteSize = bytesize::ByteSize::mib(64);

pub struct HandoutOptions {
    pub source: DataSource,
    pub output: PathBuf,
    pub seed: Option<u64>,
    pub lang: Lang,
}

#[derive(Serialize)]
pub struct HandoutResult {
    pub path: String,
    pub language: &'static str,
    pub tests: usize,
    pub warnings: Vec<String>,
}

pub struct Handout {
    pub lang: Lang,
    pub statement: Document,
    pub parts: Vec<Part>,
}

pub struct Part {
    pub skill: String,
    pub points: u32,
    pub tests: Vec<Test>,
}

pub fn handout(
    options: &HandoutOptions,
    notes: &dyn Notes,
    draw: fn(&Handout) -> String,
) -> Result<HandoutResult> {
    let notes = WarningLog::new(notes);
    let data = options.source.find(None, &notes)?;
    let path = options.output.join("index.html");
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
    let mut statement = in_language(edition, Some(options.lang.code())).unwrap_or_else(|error| {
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
    document.body += &language_limits(edition, statement.phrases)?;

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
    let tests = practice_tests(edition, plan, &secret, seed_or_fresh(options.seed, &Silent))?;
    let mut parts = Vec::new();
    for (((_, stage), skill), tests) in edition
        .stages()
        .into_iter()
        .zip(skills(edition, data.is_course(), options.lang))
        .zip(tests)
    {
        parts.push(Part {
            skill,
            points: stage.points,
            tests,
        });
    }
    let tests = parts.iter().map(|part| part.tests.len()).sum();
    std::fs::create_dir_all(&options.output).at("write", &options.output)?;
    let page = draw(&Handout {
        lang: options.lang,
        statement: document,
        parts,
    });
    NewFile::create(&path, data.inputs())?.commit(page.as_bytes())?;
    Ok(HandoutResult {
        path: encoding::path_name(&path),
        language: options.lang.code(),
        tests,
        warnings: notes.into_warnings(),
    })
}
