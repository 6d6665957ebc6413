//! Hydro's own package.

use std::collections::BTreeMap;

use serde::Serialize;

use super::contents::Numbered;
use super::{Contents, FileNames, Format, Package, Packaging, Shape};
use crate::{SITE_TIME, Statement, markdown};
use tempter_maze::IoStyle;
use tempter_plumbing::error::Result;

pub const FORMAT: Format = Format {
    name: "hydro",
    systems: "Hydro",
    ships_solutions: false,
    file_names: FileNames::OneStem,
    shape: Shape::Wrapped,
    packaging: Packaging::ZipOnly(
        "given a folder, Hydro imports nothing and says nothing; give -o a name that ends in .zip",
    ),
    package,
};

const MAX_FILES: usize = 100;
/// For the time limits of all tests together, after a language's factor.
const MAX_SECONDS: f64 = SITE_TIME.as_secs_f64();
/// The languages that a stock Hydro gives twice the time.
const DOUBLED: [&str; 3] = ["java", "kt", "kt.jvm"];

#[derive(Serialize)]
struct ProblemYaml<'a> {
    title: &'a str,
    source: &'a str,
}

#[derive(Serialize)]
struct Config<'a> {
    r#type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    filename: Option<&'a str>,
    time: String,
    memory: String,
    checker_type: &'static str,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    time_limit_rate: BTreeMap<&'static str, f64>,
    subtasks: Vec<ConfigSubtask>,
}

#[derive(Serialize)]
struct ConfigSubtask {
    id: usize,
    score: u32,
    r#type: &'static str,
    cases: Vec<Files>,
}

#[derive(Serialize)]
struct Files {
    input: String,
    output: String,
}

fn package(contents: &Contents) -> Result<Package> {
    let mut subtasks = Vec::new();
    // Without a subtask that lists them all, each test would earn its share of the score.
    for stage in contents.stages() {
        let files = |numbered: &Numbered| Files {
            input: format!("{}.in", numbered.number),
            output: format!("{}.out", numbered.number),
        };
        subtasks.push(ConfigSubtask {
            id: stage.number,
            score: stage.subtask.points,
            r#type: "min",
            cases: stage.tests.iter().map(files).collect(),
        });
    }
    let config = Config {
        r#type: "default",
        filename: file_stem(&contents.edition.io),
        time: format!("{}ms", contents.edition.time_limit().as_millis()),
        memory: format!("{}m", contents.mebibytes()),
        checker_type: "default",
        time_limit_rate: rates_within_cap(contents),
        subtasks,
    };
    let mut package = contents.numbered("testdata/");
    package.add_yaml("testdata/config.yaml", &config)?;
    let files = package.files.len();
    if files > MAX_FILES {
        contents.notes.warn(format!(
            "{files} data files are more than Hydro's default cap of {MAX_FILES}"
        ));
    }

    package.add_problem_yaml(&ProblemYaml {
        title: &contents.statements[0].title,
        source: &contents.edition.source,
    })?;
    contents.warn_of_lost_images(false);
    for statement in &contents.statements {
        // A plain `problem.md` would hide every other language.
        let language = statement.language.replace('-', "_");
        let name = if contents.statements.len() == 1 {
            "problem.md".into()
        } else {
            format!("problem_{language}.md")
        };
        package.add(name, statement_text(contents, statement));
        package.add_images("additional_file/", statement);
    }
    Ok(package)
}

/// Hydro names both files from this.
pub fn file_stem(io: &IoStyle) -> Option<&str> {
    let stem = io.input_file.as_ref()?.strip_suffix(".in")?;
    (io.output_file.as_ref()?.strip_suffix(".out")? == stem).then_some(stem)
}

/// With the sample, in the fences that Hydro shows side by side.
fn statement_text(contents: &Contents, statement: &Statement) -> String {
    let (lang, sample) = (statement.lang, &contents.sample);
    let fences = format!(
        "```input1\n{}```\n\n```output1\n{}```",
        sample.input,
        sample.answer_text()
    );
    let mut sections = statement.sections();
    sections.extend([
        (lang.say("statement-sample-heading"), fences.as_str()),
        statement.note_section(),
    ]);
    let mut text = statement.story.clone() + "\n";
    for (heading, section) in sections {
        text += &format!("\n## {heading}\n\n{section}\n");
    }
    markdown::for_others(&text, &statement.images, "file://")
}

/// Past the cap, Hydro refuses every submission in that language.
fn rates_within_cap(contents: &Contents) -> BTreeMap<&'static str, f64> {
    let seconds = contents.test_count() as f64 * contents.seconds();
    if seconds > MAX_SECONDS {
        contents.notes.warn(format!(
            "{seconds} s of summed time limits is more than Hydro's default cap of {MAX_SECONDS} s, so it \
             would refuse every submission. Lower the time limit, or raise the judge's total_time_limit"
        ));
    }
    if 2.0 * seconds < MAX_SECONDS {
        return BTreeMap::new();
    }
    // In tenths, and strictly under the cap where there is room.
    let rate = ((10.0 * MAX_SECONDS / seconds).ceil() - 1.0).max(10.0) / 10.0;
    contents.notes.warn(format!(
        "Java and Kotlin get {rate} times the time limit, and not twice, to stay within Hydro's cap of {MAX_SECONDS} s"
    ));
    DOUBLED.map(|language| (language, rate)).into()
}
