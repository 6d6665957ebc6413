//! The legacy package at the root of its zip, with a statement that DOMjudge can show.

use super::kattis::{self, Grader};
use super::{Contents, Format, Package, Packaging, Shape, markup};
use crate::plumbing::error::Result;

pub const FORMAT: Format = Format {
    name: "domjudge",
    systems: "DOMjudge",
    shape: Shape::Folder,
    packaging: Packaging::ZipOnly("DOMjudge takes only a zip; give -o a name that ends in .zip"),
    package,
};

fn package(contents: &Contents) -> Result<Package> {
    let mebibytes = contents.roomy_mebibytes();
    let mut package = kattis::legacy_package(contents, mebibytes, Grader::Domjudge)?;
    package.add("problem.html", markup::page(contents, mebibytes));
    if contents.has_subtasks() {
        contents.notes.warn("DOMjudge gives points for subtasks from version 10; an earlier one judges all or nothing".into());
    }
    Ok(package)
}
