//! The legacy problem package, as Kattis and problemtools take it.

use std::collections::HashSet;

use serde::Serialize;

use super::{Contents, Format, Package, Shape, latex, solutions};
use crate::dataset::Test;
use crate::maze::answer_text;
use crate::plumbing::error::Result;
use crate::plumbing::escape;
use crate::problem::shipped;

pub const FORMAT: Format = Format {
    name: "kattis",
    systems: "Kattis, problemtools",
    shape: Shape::Named,
    package,
};

#[derive(Serialize)]
struct ProblemYaml<'a> {
    name: &'a str,
    uuid: String,
    source: &'a str,
    license: &'a str,
    author: &'a str,
    validator_flags: &'static str,
    limits: LimitKeys,
}

/// A time limit here would be fatal. It has a file of its own.
#[derive(Serialize)]
struct LimitKeys {
    memory: u64,
}

pub fn package(contents: &Contents) -> Result<Package> {
    let edition = contents.edition;
    let mut package = shared_files(contents);
    let settings = ProblemYaml {
        name: &edition.title,
        uuid: contents.uuid(),
        source: &edition.source,
        license: &edition.license,
        author: &edition.author,
        // Without the flag, `Yes` passes for `YES`.
        validator_flags: "case_sensitive",
        limits: LimitKeys {
            memory: edition.memory_mib(),
        },
    };
    package.add_yaml("problem.yaml", &settings)?;
    package.add(
        ".timelimit",
        format!("{}\n", edition.time_limit.as_secs_f64()),
    );
    package.add(
        "problem_statement/problem.en.tex",
        latex::statement(contents),
    );
    for (name, test) in secret_tests(contents) {
        package.add(
            format!("{name}.desc"),
            format!("{} cases, {} of them YES\n", test.cases.len(), test.yes()),
        );
    }
    Ok(package)
}

/// The tests, the input validator and the solutions, which both versions keep in the same place.
pub fn shared_files(contents: &Contents) -> Package {
    let mut package = Package::default();
    let mut tests = secret_tests(contents);
    tests.insert(0, ("data/sample/1".into(), &contents.sample));
    let mut seen = HashSet::new();
    for (name, test) in tests {
        package.add(format!("{name}.in"), &*test.input);
        package.add(format!("{name}.ans"), answer_text(&test.answers));
        if !seen.insert(&test.input) {
            let name = escape::visible(&test.name);
            contents.notes.warn(format!(
                "{name} repeats another test; verifiers warn of that"
            ));
        }
    }
    package.add(
        "input_validators/validate.cpp",
        shipped::input_validator(&contents.edition.bounds),
    );
    solutions::add_to(&mut package, contents);
    package
}

/// Every test but the sample, numbered afresh, under names that sort and that every tool accepts.
fn secret_tests<'a>(contents: &Contents<'a>) -> Vec<(String, &'a Test)> {
    let is_sample = |test: &Test| test.cases == contents.sample.cases;
    let only_samples = contents.tests.iter().all(is_sample);
    let width = contents.tests.len().to_string().len().max(2);
    let mut secret = Vec::new();
    for (number, test) in (1..).zip(contents.tests) {
        if is_sample(test) && !only_samples {
            continue;
        }
        let leaf = test.name.rsplit('/').next().unwrap_or_default();
        let unnumbered = leaf.trim_start_matches(|c: char| c.is_ascii_digit());
        let mut name = format!("data/secret/{number:0width$}");
        for word in unnumbered.split(|c: char| !c.is_ascii_alphanumeric()) {
            if !word.is_empty() {
                name += &format!("-{word}");
            }
        }
        secret.push((name, test));
    }
    secret
}
