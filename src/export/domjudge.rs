//! The legacy package at the root of its zip, with a statement that DOMjudge can show.

use super::{Contents, Format, Package, Shape, kattis, markup};
use crate::plumbing::error::Result;

pub const FORMAT: Format = Format {
    name: "domjudge",
    systems: "DOMjudge",
    shape: Shape::Folder,
    package,
};

fn package(contents: &Contents) -> Result<Package> {
    let mut package = kattis::package(contents)?;
    package.add("problem.html", markup::page(contents));
    Ok(package)
}
