//! A problem folder for DMOJ's judge. The statement and the limits are set on the site.

use super::{Format, Package, Problem, Shape, archive};
use crate::plumbing::error::Result;

pub const FORMAT: Format = Format {
    name: "dmoj",
    systems: "DMOJ",
    shape: Shape::Folder,
    package,
};

fn package(problem: &Problem) -> Result<Package> {
    // One batch, so that a failed test loses all of the points.
    let mut init = String::from(
        "archive: data.zip\nchecker: standard\ntest_cases:\n  - points: 100\n    batched:\n",
    );
    init.extend(
        (1..=problem.tests.len())
            .map(|number| format!("      - in: {number}.in\n        out: {number}.out\n")),
    );
    let mut package = Package::default();
    package.add("init.yml", init);
    package.add("data.zip", archive::zip(&problem.numbered("").files, "")?);
    Ok(package)
}
