//! The legacy problem package, as Kattis and problemtools take it.

use std::collections::HashSet;

use super::problem::{AUTHOR, MEBIBYTES, SECONDS, SOURCE, TITLE};
use super::statement::Statement;
use super::{Format, Package, Problem, Shape, solutions};
use crate::dataset::Test;
use crate::maze::answer_text;
use crate::plumbing::error::Result;
use crate::plumbing::escape;

pub const FORMAT: Format = Format {
    name: "kattis",
    systems: "Kattis, problemtools",
    shape: Shape::Named,
    package,
};

pub fn package(problem: &Problem) -> Result<Package> {
    let mut package = shared_files(problem);
    // Without the flag, `Yes` passes for `YES`. A time limit under `limits` would be fatal.
    let settings = format!(
        "author: {AUTHOR}\nvalidator_flags: case_sensitive\nlimits:\n  memory: {MEBIBYTES}\n"
    );
    package.add("problem.yaml", shared_keys(problem) + &settings);
    package.add(".timelimit", format!("{SECONDS}\n"));
    package.add("problem_statement/problem.en.tex", Statement::new().latex());
    for (name, test) in secret_tests(problem) {
        package.add(
            format!("{name}.desc"),
            format!("{} cases, {} of them YES\n", test.cases.len(), test.yes()),
        );
    }
    Ok(package)
}

/// The keys of `problem.yaml` that both versions of the package have.
pub fn shared_keys(problem: &Problem) -> String {
    format!(
        "name: {TITLE}\nuuid: {}\nsource: {SOURCE}\nlicense: permission\n",
        problem.uuid()
    )
}

/// The tests, the input validator and the solutions, which both versions keep in the same place.
pub fn shared_files(problem: &Problem) -> Package {
    let (mut package, mut seen) = (Package::default(), HashSet::new());
    for (name, test) in [("data/sample/1".into(), &problem.sample)]
        .into_iter()
        .chain(secret_tests(problem))
    {
        package.add(format!("{name}.in"), &*test.input);
        package.add(format!("{name}.ans"), answer_text(&test.answers));
        if !seen.insert(&test.input) {
            package.warnings.push(format!(
                "{} repeats another test; verifiers warn of that",
                escape::visible(&test.name)
            ));
        }
    }
    package.add("input_validators/validate.cpp", Problem::input_validator());
    solutions::add_to(&mut package, problem);
    package
}

/// Every test but the sample, numbered afresh, under names that sort and that every tool accepts.
fn secret_tests(problem: &Problem) -> impl Iterator<Item = (String, &Test)> {
    let is_sample = |test: &Test| test.cases == problem.sample.cases;
    let only_samples = problem.tests.iter().all(is_sample);
    let width = problem.tests.len().to_string().len().max(2);
    (1..)
        .zip(&problem.tests)
        .filter(move |(_, test)| only_samples || !is_sample(test))
        .map(move |(number, test)| {
            let leaf = test
                .name
                .rsplit('/')
                .next()
                .unwrap_or_default()
                .trim_start_matches(|c: char| c.is_ascii_digit());
            let words = leaf
                .split(|c: char| !c.is_ascii_alphanumeric())
                .filter(|word| !word.is_empty());
            (
                words.fold(format!("data/secret/{number:0width$}"), |name, word| {
                    name + "-" + word
                }),
                test,
            )
        })
}
