//! A problem folder for DMOJ's judge. The statement and the limits are set on the site.

use serde::Serialize;

use super::contents::Numbered;
use super::{Contents, FileNames, Format, Package, Packaging, Shape, archive};
use tempter_plumbing::error::Result;

pub const FORMAT: Format = Format {
    name: "dmoj",
    systems: "DMOJ",
    ships_solutions: false,
    file_names: FileNames::None,
    shape: Shape::Folder,
    packaging: Packaging::Either,
    package,
};

#[derive(Serialize)]
struct Init {
    archive: &'static str,
    checker: &'static str,
    test_cases: Vec<Batch>,
}

/// A failed test loses all of its batch's points.
#[derive(Serialize)]
struct Batch {
    points: u32,
    batched: Vec<Files>,
}

#[derive(Serialize)]
struct Files {
    r#in: String,
    out: String,
}

fn package(contents: &Contents) -> Result<Package> {
    let mut test_cases = Vec::new();
    for stage in contents.stages() {
        let files = |numbered: &Numbered| Files {
            r#in: format!("{}.in", numbered.number),
            out: format!("{}.out", numbered.number),
        };
        test_cases.push(Batch {
            points: stage.subtask.points,
            batched: stage.tests.iter().map(files).collect(),
        });
    }
    let init = Init {
        archive: "data.zip",
        checker: "standard",
        test_cases,
    };
    contents.notes.warn(contents.set_on_site());
    if contents.has_subtasks() {
        contents.notes.warn(
            "on the site, allow partial points for the problem. That is off by default, and then subtasks earn nothing".into(),
        );
    }

    let mut package = Package::default();
    package.add_yaml("init.yml", &init)?;
    package.add(
        init.archive,
        archive::zip(&contents.numbered("").files, "")?,
    );
    Ok(package)
}
