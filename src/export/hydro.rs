//! Hydro's own package.

use serde::Serialize;

use super::{Contents, Format, Package, Shape, markup};
use crate::plumbing::error::Result;

pub const FORMAT: Format = Format {
    name: "hydro",
    systems: "Hydro",
    shape: Shape::Wrapped,
    package,
};

const MOST_FILES: usize = 100;
const MOST_SECONDS: f64 = 60.0;

#[derive(Serialize)]
struct ProblemYaml<'a> {
    title: &'a str,
}

#[derive(Serialize)]
struct Config {
    r#type: &'static str,
    time: String,
    memory: String,
    checker_type: &'static str,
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
    let edition = contents.edition;
    let mut cases = Vec::new();
    for number in 1..=contents.tests.len() {
        cases.push(Files {
            input: format!("{number}.in"),
            output: format!("{number}.out"),
        });
    }
    let config = Config {
        r#type: "default",
        time: format!("{}ms", edition.time_limit.as_millis()),
        memory: format!("{}m", edition.memory_mib()),
        checker_type: "default",
        // Without a subtask that lists them all, each test would earn its share of the score.
        subtasks: vec![ConfigSubtask {
            id: 1,
            score: 100,
            r#type: "min",
            cases,
        }],
    };
    let mut package = contents.numbered("testdata/");
    package.add_yaml("testdata/config.yaml", &config)?;
    warn_of_caps(contents, package.files.len());

    package.add_yaml(
        "problem.yaml",
        &ProblemYaml {
            title: &edition.title,
        },
    )?;
    package.add("problem.md", markup::markdown(contents));
    Ok(package)
}

fn warn_of_caps(contents: &Contents, files: usize) {
    if files > MOST_FILES {
        contents.notes.warn(format!(
            "{files} data files are more than Hydro's default cap of {MOST_FILES}"
        ));
    }
    let seconds = contents.tests.len() as f64 * contents.edition.time_limit.as_secs_f64();
    if seconds > MOST_SECONDS {
        contents.notes.warn(format!(
            "{seconds} s of summed time limits is more than Hydro's default cap of {MOST_SECONDS} s"
        ));
    }
}
