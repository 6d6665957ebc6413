//! The legacy package at the root of its zip, with a statement that DOMjudge can show.

use super::statement::Statement;
use super::{Format, Package, Problem, Shape, kattis};
use crate::plumbing::error::Result;

pub const FORMAT: Format = Format {
    name: "domjudge",
    systems: "DOMjudge",
    shape: Shape::Folder,
    package,
};

fn package(problem: &Problem) -> Result<Package> {
    let mut package = kattis::package(problem)?;
    package.add("problem.html", Statement::new().page(problem));
    Ok(package)
}
