//! Hydro's own package.

use super::problem::{MEBIBYTES, SECONDS, TITLE};
use super::statement::Statement;
use super::{Format, Package, Problem, Shape};
use crate::plumbing::error::Result;

pub const FORMAT: Format = Format {
    name: "hydro",
    systems: "Hydro",
    shape: Shape::Wrapped,
    package,
};

const MOST_FILES: usize = 100;
const MOST_SECONDS: u64 = 60;

fn package(problem: &Problem) -> Result<Package> {
    let mut package = problem.numbered("testdata/");
    let tests = problem.tests.len();
    // Without a subtask that lists them all, each test would earn its share of the score.
    let mut config = format!(
        "type: default\ntime: {}ms\nmemory: {MEBIBYTES}m\nchecker_type: default\n\
         subtasks:\n  - id: 1\n    score: 100\n    type: min\n    cases:\n",
        SECONDS * 1000
    );
    config.extend(
        (1..=tests)
            .map(|number| format!("      - input: {number}.in\n        output: {number}.out\n")),
    );
    package.add("testdata/config.yaml", config);

    let (files, seconds) = (package.files.len(), tests as u64 * SECONDS);
    if files > MOST_FILES {
        package.warnings.push(format!(
            "{files} data files are more than Hydro's default cap of {MOST_FILES}"
        ));
    }
    if seconds > MOST_SECONDS {
        package.warnings.push(format!(
            "{seconds} s of summed time limits is more than Hydro's default cap of {MOST_SECONDS} s"
        ));
    }
    package.add("problem.yaml", format!("title: {TITLE}\n"));
    package.add("problem.md", Statement::new().markdown(problem));
    Ok(package)
}
