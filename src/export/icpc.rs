//! Version 2025-09 of the problem package, as BAPCtools takes it.

use super::problem::{AUTHOR, MEBIBYTES, SECONDS};
use super::statement::Statement;
use super::{Format, Package, Problem, Shape, kattis};
use crate::plumbing::error::Result;

pub const FORMAT: Format = Format {
    name: "icpc",
    systems: "BAPCtools",
    shape: Shape::Named,
    package,
};

/// Inputs that the validator has to reject.
const INVALID: [(&str, &str); 5] = [
    (
        "after_terminator",
        include_str!("../../fixtures/invalid/after_terminator.in"),
    ),
    (
        "no_start",
        include_str!("../../fixtures/invalid/no_start.in"),
    ),
    (
        "short_row",
        include_str!("../../fixtures/invalid/short_row.in"),
    ),
    (
        "two_doors",
        include_str!("../../fixtures/invalid/two_doors.in"),
    ),
    (
        "zero_time",
        include_str!("../../fixtures/invalid/zero_time.in"),
    ),
];

fn package(problem: &Problem) -> Result<Package> {
    let mut package = kattis::shared_files(problem);
    let settings = format!(
        "problem_format_version: 2025-09\n{}credits: {AUTHOR}\nlimits:\n  time_limit: {SECONDS}.0\n  memory: {MEBIBYTES}\n",
        kattis::shared_keys(problem)
    );
    package.add("problem.yaml", settings);
    package.add("statement/problem.en.tex", Statement::new().latex());
    package.add(
        "answer_validators/validate.cpp",
        include_str!("answer_validator.cpp"),
    );
    for group in ["sample", "secret"] {
        package.add(
            format!("data/{group}/test_group.yaml"),
            "output_validator_args: [case_sensitive]\n",
        );
    }
    for (name, text) in INVALID {
        package.add(format!("data/invalid_input/{name}.in"), text);
    }
    Ok(package)
}
