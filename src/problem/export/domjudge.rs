//! The legacy package at the root of its zip, with a statement that DOMjudge can show.

use super::kattis::{self, Grader};
use super::{Contents, FileNames, Format, Package, Packaging, Shape};
use crate::typeset::{Document, html};
use tempter_plumbing::error::Result;

pub const FORMAT: Format = Format {
    name: "domjudge",
    systems: "DOMjudge",
    ships_solutions: true,
    file_names: FileNames::None,
    shape: Shape::Folder,
    packaging: Packaging::ZipOnly("DOMjudge takes only a zip; give -o a name that ends in .zip"),
    package,
};

fn package(contents: &Contents) -> Result<Package> {
    let mebibytes = contents.roomy_mebibytes();
    let mut package = kattis::legacy_package(contents, mebibytes, Grader::Domjudge)?;
    let document = |statement| Document::statement(contents.edition, statement, mebibytes);
    let documents: Vec<Document> = contents.statements.iter().map(document).collect();
    package.add("problem.html", html::page(&documents));
    if contents.has_subtasks() {
        contents.notes.warn("DOMjudge gives points for subtasks from version 10; an earlier one judges all or nothing".into());
        contents.notes.warn(
            "DOMjudge refuses a problem with subtasks in a pass-fail contest, which is its default. A contest \
             whose scoreboard type is `score` takes it, but then refuses every pass-fail problem. If the contest has \
             any, export a plan without subtasks".into(),
        );
    }
    Ok(package)
}
