//! `validate`: whether inputs, and their answers if they have any, may be shipped as they are.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::Exit;
use crate::report::Report;
use crate::report::console::{self, BAD, Console, GOOD, paint};
use tempter_plumbing::error::Result;
use tempter_plumbing::escape;
use tempter_plumbing::files::DataFile;
use tempter_plumbing::notes::Notes;
use tempter_plumbing::wording::count;
use tempter_problem::Edition;
use tempter_problem::dataset::{
    ANSWER_LIMIT, INPUT_LIMIT, Problem, Test, TestFiles, check_answers,
};

/// Check that files are exactly what a contest may ship
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter validate mazes.in
  tempter validate data more.zip")]
pub struct Args {
    /// Input files, folders or zips; - is standard input
    #[arg(value_name = "FILE|DATA", default_value = "-")]
    data: Vec<PathBuf>,
    /// A plan whose edition to go by
    #[arg(long, value_name = "PLAN")]
    problem: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, console: &Console) -> Result<Exit> {
    let result = validate(args, console)?;
    console::show(&result, args.json)?;
    if result.is_incomplete {
        return Ok(Exit::FAILED);
    }
    Ok(Exit::ok_if(result.valid))
}

#[derive(Serialize)]
struct ValidateResult {
    valid: bool,
    files: Vec<Validated>,
    /// Whether something could not be read at all.
    #[serde(skip)]
    is_incomplete: bool,
}

#[derive(Serialize)]
struct Validated {
    file: String,
    valid: bool,
    cases: Option<usize>,
    /// The first thing wrong.
    error: Option<Invalidity>,
}

/// The place is given for a fault in the input, and not for one in the answers.
#[derive(Default, Serialize)]
struct Invalidity {
    line: Option<u64>,
    column: Option<usize>,
    case: Option<u64>,
    message: String,
    /// With the file and the place, and safe to print.
    #[serde(skip)]
    in_full: String,
}

fn validate(args: &Args, notes: &dyn Notes) -> Result<ValidateResult> {
    let problem = Problem::find(args.problem.as_deref(), notes)?;
    let mut files = Vec::new();
    let mut is_incomplete = false;
    for path in &args.data {
        if let Err(error) = validate_all(path, &problem, &mut files, notes) {
            notes.error(error.to_string());
            is_incomplete = true;
        }
    }
    Ok(ValidateResult {
        valid: !is_incomplete && files.iter().all(|file| file.valid),
        files,
        is_incomplete,
    })
}

fn validate_all(
    data: &Path,
    problem: &Problem,
    results: &mut Vec<Validated>,
    notes: &dyn Notes,
) -> Result<()> {
    let gathered = problem.gather(data, notes)?;
    for files in &gathered.tests {
        results.push(validate_one(files, &gathered.edition)?);
    }
    Ok(())
}

/// An error is a file that cannot be opened; one that is invalid is a result.
fn validate_one(files: &TestFiles, edition: &Edition) -> Result<Validated> {
    let bounds = edition.bounds_of(files.subtask);
    let file = files.input.label.clone();
    let invalid = |error| Validated {
        file: file.clone(),
        valid: false,
        cases: None,
        error: Some(error),
    };
    let cases = match tempter_maze::read_strictly(
        files.input.open(INPUT_LIMIT)?,
        &file,
        bounds,
        &edition.io,
    ) {
        Ok(cases) => cases,
        Err(error) => {
            return Ok(invalid(Invalidity {
                line: Some(error.line()),
                column: Some(error.column()),
                case: Some(error.case()),
                message: error.cause().into(),
                in_full: error.to_string(),
            }));
        }
    };
    if let Some(answers) = &files.answers
        && let Some(message) = fault_in_answers(answers, &edition.test(cases.clone()))?
    {
        return Ok(invalid(Invalidity {
            in_full: message.clone(),
            message,
            ..Invalidity::default()
        }));
    }
    Ok(Validated {
        file,
        valid: true,
        cases: Some(cases.len()),
        error: None,
    })
}

fn fault_in_answers(file: &DataFile, test: &Test) -> Result<Option<String>> {
    let bytes = file.bytes(ANSWER_LIMIT)?;
    if let Some(wrong) = check_answers(&file.label, &bytes, test) {
        return Ok(Some(wrong.to_string()));
    }
    if bytes != test.answer_text().as_bytes() {
        return Ok(Some(format!(
            "{}: the answers are right, but not exactly `{}` or `{}`, one to a line, each ended by LF",
            escape::visible(&file.label),
            test.io.yes,
            test.io.no
        )));
    }
    Ok(None)
}

impl Report for ValidateResult {
    fn text(&self) -> String {
        let mut text = String::new();
        for file in &self.files {
            if let Some(error) = &file.error {
                text += &format!("{} {}\n", paint(BAD, "invalid"), error.in_full);
            } else {
                let cases = count(file.cases.unwrap_or(0), "case");
                text += &format!(
                    "{} {}: {cases}\n",
                    paint(GOOD, "valid"),
                    escape::visible(&file.file)
                );
            }
        }
        text
    }
}
