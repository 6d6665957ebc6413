//! The legacy problem package, as Kattis and problemtools take it.

use std::collections::HashSet;

use serde::Serialize;

use super::contents::Stage;
use super::solutions::{self, Earns};
use super::{Contents, FileNames, Format, Package, Packaging, Shape};
use crate::dataset::Test;
use crate::shipped;
use crate::typeset::latex;
use tempter_plumbing::error::Result;
use tempter_plumbing::escape;

pub const FORMAT: Format = Format {
    name: "kattis",
    systems: "Kattis, problemtools",
    ships_solutions: true,
    file_names: FileNames::None,
    shape: Shape::Named,
    packaging: Packaging::Either,
    package,
};

#[derive(Serialize)]
struct ProblemYaml<'a> {
    name: &'a str,
    uuid: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#type: Option<&'static str>,
    source: &'a str,
    license: &'a str,
    author: &'a str,
    validation: &'static str,
    validator_flags: &'static str,
    limits: LimitKeys,
    #[serde(skip_serializing_if = "Option::is_none")]
    grading: Option<Grading>,
}

/// A time limit here would be fatal. It has a file of its own.
#[derive(Serialize)]
struct LimitKeys {
    memory: u64,
}

#[derive(Serialize)]
struct Grading {
    show_test_data_groups: bool,
}

#[derive(Serialize)]
struct TestdataYaml {
    on_reject: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    accept_score: Option<u32>,
    range: String,
    grader_flags: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    input_validator_flags: Option<String>,
}

/// Who reads the flags. DOMjudge knows fewer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grader {
    Kattis,
    Domjudge,
}

fn package(contents: &Contents) -> Result<Package> {
    legacy_package(contents, contents.roomy_mebibytes(), Grader::Kattis)
}

pub fn legacy_package(contents: &Contents, mebibytes: u64, grader: Grader) -> Result<Package> {
    let edition = contents.edition;
    let is_scored = contents.has_subtasks();
    let mut package = shared_files(contents);
    let settings = ProblemYaml {
        name: &contents.statements[0].title,
        uuid: contents.uuid(),
        r#type: is_scored.then_some("scoring"),
        source: &edition.source,
        license: &edition.license,
        author: &edition.author,
        // The default validator takes `YES NO` on one line.
        validation: "custom",
        validator_flags: "case_sensitive",
        limits: LimitKeys { memory: mebibytes },
        grading: is_scored.then_some(Grading {
            show_test_data_groups: true,
        }),
    };
    package.add_problem_yaml(&settings)?;
    let mut seconds = contents.seconds();
    if grader == Grader::Kattis && seconds.fract() != 0.0 {
        seconds = seconds.ceil();
        contents.notes.warn(format!(
            "Kattis takes only whole seconds, so the time limit there is {seconds} s"
        ));
    }
    package.add(".timelimit", format!("{seconds}\n"));
    package.add(
        "output_validators/lines/validate.cpp",
        shipped::OUTPUT_VALIDATOR,
    );
    contents.warn_of_lost_images(true);
    for statement in &contents.statements {
        package.add_images("problem_statement/", statement);
        package.add(
            format!("problem_statement/problem.{}.tex", statement.language),
            latex::statement(statement),
        );
    }
    for (name, test) in secret_tests(contents) {
        package.add(
            format!("{name}.desc"),
            format!("{} cases, {} of them YES\n", test.cases.len(), test.yes()),
        );
    }
    if is_scored {
        add_scoring(&mut package, contents, grader)?;
    }
    for solution in solutions::chosen(contents) {
        let folder = match solution.earns {
            Earns::Everything => "accepted",
            Earns::Part(_) => "partially_accepted",
            Earns::WrongAnswer => "wrong_answer",
            Earns::TimeLimit => "time_limit_exceeded",
            Earns::Crash => "run_time_error",
        };
        package.add(
            format!("submissions/{folder}/{}", solution.name),
            solution.text,
        );
    }
    Ok(package)
}

fn add_scoring(package: &mut Package, contents: &Contents, grader: Grader) -> Result<()> {
    let total = contents.edition.max_score();
    let (root_flags, sample_flags, secret_flags) = match grader {
        Grader::Kattis => (
            "ignore_sample",
            "first_error",
            "first_error accept_if_any_accepted",
        ),
        Grader::Domjudge => ("sum ignore_sample", "sum", "sum"),
    };
    let keys = |grader_flags, most: u32| TestdataYaml {
        on_reject: "continue",
        accept_score: None,
        range: format!("0 {most}"),
        grader_flags,
        input_validator_flags: None,
    };
    package.add_yaml("data/testdata.yaml", &keys(root_flags, total))?;
    package.add_yaml(
        "data/sample/testdata.yaml",
        &TestdataYaml {
            accept_score: Some(0),
            ..keys(sample_flags, 0)
        },
    )?;
    package.add_yaml("data/secret/testdata.yaml", &keys(secret_flags, total))?;
    for stage in contents.stages() {
        let points = stage.subtask.points;
        let group = TestdataYaml {
            on_reject: "break",
            accept_score: Some(points),
            input_validator_flags: Some(format!("--group {}", stage.number)),
            ..keys("min", points)
        };
        package.add_yaml(
            format!("{}/testdata.yaml", folder_of(contents, &stage)),
            &group,
        )?;
    }
    Ok(())
}

/// The tests and the input validator, which both versions keep in the same place.
pub fn shared_files(contents: &Contents) -> Package {
    let mut package = Package::default();
    let mut tests = secret_tests(contents);
    tests.insert(0, ("data/sample/1".into(), &contents.sample));
    let mut seen = HashSet::new();
    for (name, test) in tests {
        package.add(format!("{name}.in"), &*test.input);
        package.add(format!("{name}.ans"), test.answer_text());
        if !seen.insert(&test.input) {
            let name = escape::visible(&test.name);
            contents.notes.warn(format!(
                "{name} repeats another test; verifiers warn of that"
            ));
        }
    }
    package.add(
        "input_validators/validate.cpp",
        shipped::input_validator(contents.edition, false),
    );
    package
}

pub fn folder_of(contents: &Contents, stage: &Stage) -> String {
    if !contents.has_subtasks() {
        return "data/secret".into();
    }
    let width = contents.edition.subtasks.len().to_string().len();
    format!(
        "data/secret/{:0width$}-{}",
        stage.number,
        stage.subtask.name.trim_matches(['-', '_'])
    )
}

/// Every test but the sample, numbered afresh, under names that sort and that every tool accepts.
fn secret_tests<'a>(contents: &Contents<'a>) -> Vec<(String, &'a Test)> {
    let is_sample = |test: &Test| test.cases == contents.sample.cases;
    let width = contents.tests.len().to_string().len().max(2);
    let mut secret = Vec::new();
    for stage in contents.stages() {
        let only_samples = stage.tests.iter().all(|numbered| is_sample(numbered.test));
        for numbered in &stage.tests {
            if only_samples || !is_sample(numbered.test) {
                let name = format!(
                    "{}/{:0width$}{}",
                    folder_of(contents, &stage),
                    numbered.number,
                    words_of(numbered.test)
                );
                secret.push((name, numbered.test));
            }
        }
    }
    secret
}

/// The words of a test's name, without its number, each after a hyphen.
fn words_of(test: &Test) -> String {
    let leaf = test.name.rsplit('/').next().unwrap_or_default();
    let unnumbered = leaf.trim_start_matches(|c: char| c.is_ascii_digit());
    let words = unnumbered.split(|c: char| !c.is_ascii_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(|word| format!("-{word}"))
        .collect()
}
