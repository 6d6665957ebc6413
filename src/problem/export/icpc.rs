//! Version 2025-09 of the problem package, as BAPCtools takes it.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::solutions::{self, Earns};
use super::{Contents, FileNames, Format, Package, Packaging, Shape, kattis};
use crate::shipped;
use crate::typeset::latex;
use tempter_plumbing::error::Result;

pub const FORMAT: Format = Format {
    name: "icpc",
    systems: "BAPCtools",
    ships_solutions: true,
    file_names: FileNames::None,
    shape: Shape::Named,
    packaging: Packaging::Either,
    package,
};

#[derive(Serialize)]
struct ProblemYaml<'a> {
    problem_format_version: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#type: Option<&'static str>,
    name: BTreeMap<&'a str, &'a str>,
    uuid: String,
    source: &'a str,
    license: &'a str,
    credits: &'a str,
    limits: LimitKeys,
}

#[derive(Serialize)]
struct LimitKeys {
    time_limit: f64,
    /// The time limit has to be a multiple of it, and it is 1 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    time_resolution: Option<f64>,
    memory: u64,
}

#[derive(Serialize)]
struct TestGroupYaml {
    max_score: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    input_validator_args: Vec<String>,
}

#[derive(Serialize)]
struct Expectation {
    score: u32,
}

fn package(contents: &Contents) -> Result<Package> {
    let edition = contents.edition;
    let mut package = kattis::shared_files(contents);
    let mut name = BTreeMap::new();
    contents.warn_of_lost_images(true);
    for statement in &contents.statements {
        package.add_images("statement/", statement);
        name.insert(statement.language.as_str(), statement.title.as_str());
        package.add(
            format!("statement/problem.{}.tex", statement.language),
            latex::statement(statement),
        );
    }
    let settings = ProblemYaml {
        problem_format_version: "2025-09",
        r#type: contents.has_subtasks().then_some("scoring"),
        name,
        uuid: contents.uuid(),
        source: &edition.source,
        license: &edition.license,
        credits: &edition.author,
        limits: LimitKeys {
            time_limit: contents.seconds(),
            time_resolution: time_resolution(edition.time_limit()),
            memory: contents.roomy_mebibytes(),
        },
    };
    package.add_problem_yaml(&settings)?;
    package.add("output_validator/validate.cpp", shipped::OUTPUT_VALIDATOR);
    // The validator is that strict anyway. Unless told so, BAPCtools expects it to take `yes`.
    package.add(
        "data/test_group.yaml",
        "output_validator_args: [case_sensitive, space_change_sensitive]\n",
    );
    for (name, text) in shipped::invalid_inputs(edition) {
        package.add(format!("data/invalid_input/{name}"), text);
    }
    add_solutions(&mut package, contents)?;
    if contents.has_subtasks() {
        add_scoring(&mut package, contents)?;
    }
    Ok(package)
}

fn time_resolution(limit: Duration) -> Option<f64> {
    let mut steps = [1000, 500, 100, 10, 1].into_iter();
    let step = steps.find(|&step| limit.subsec_millis().is_multiple_of(step))?;
    (step < 1000).then(|| f64::from(step) / 1000.0)
}

fn add_solutions(package: &mut Package, contents: &Contents) -> Result<()> {
    let mut expectations = BTreeMap::new();
    for solution in solutions::chosen(contents) {
        let folder = match solution.earns {
            Earns::Everything => "accepted",
            Earns::Part(_) => "rejected",
            Earns::WrongAnswer => "wrong_answer",
            Earns::TimeLimit => "time_limit_exceeded",
            Earns::Crash => "run_time_error",
        };
        let path = format!("{folder}/{}", solution.name);
        package.add(format!("submissions/{path}"), solution.text);
        if let Earns::Part(Some(score)) = solution.earns {
            expectations.insert(path, Expectation { score });
        }
    }
    if !expectations.is_empty() {
        package.add_yaml("submissions/submissions.yaml", &expectations)?;
    }
    Ok(())
}

fn add_scoring(package: &mut Package, contents: &Contents) -> Result<()> {
    let secret = TestGroupYaml {
        max_score: contents.edition.max_score(),
        input_validator_args: Vec::new(),
    };
    package.add_yaml("data/secret/test_group.yaml", &secret)?;
    for stage in contents.stages() {
        let group = TestGroupYaml {
            max_score: stage.subtask.points,
            input_validator_args: vec!["--group".into(), stage.number.to_string()],
        };
        package.add_yaml(
            format!("{}/test_group.yaml", kattis::folder_of(contents, &stage)),
            &group,
        )?;
    }
    contents.notes.warn(
        "BAPCtools refuses a problem with scores; problemtools verifies --format kattis".into(),
    );
    Ok(())
}
