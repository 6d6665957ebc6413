//! A problem folder for DMOJ's judge. The statement and the limits are set on the site.

use serde::Serialize;

use super::{Contents, Format, Package, Shape, archive};
use crate::plumbing::error::Result;

pub const FORMAT: Format = Format {
    name: "dmoj",
    systems: "DMOJ",
    shape: Shape::Folder,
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
    let mut batched = Vec::new();
    for number in 1..=contents.tests.len() {
        batched.push(Files {
            r#in: format!("{number}.in"),
            out: format!("{number}.out"),
        });
    }
    let init = Init {
        archive: "data.zip",
        checker: "standard",
        test_cases: vec![Batch {
            points: 100,
            batched,
        }],
    };

    let mut package = Package::default();
    package.add_yaml("init.yml", &init)?;
    package.add(
        init.archive,
        archive::zip(&contents.numbered("").files, "")?,
    );
    Ok(package)
}
