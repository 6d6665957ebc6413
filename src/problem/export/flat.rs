//! Numbered files: unpadded and without gaps, at which QDUOJ stops silently. Beside them are the
//! settings that HUSTOJ reads from a problem's data.

use super::{Contents, FileNames, Format, Package, Packaging, Shape};
use tempter_plumbing::error::Result;

pub const FORMAT: Format = Format {
    name: "flat",
    systems: "QDUOJ, HUSTOJ, online-judge-tools",
    ships_solutions: false,
    file_names: FileNames::Any,
    shape: Shape::Folder,
    packaging: Packaging::Finished(add_setting),
    package,
};

/// Otherwise HUSTOJ holds the sum of all tests to the time limit, and stops at the first timeout.
pub const HUSTOJ_SETTING: &str = "OJ_TIME_LIMIT_TO_TOTAL=0";

/// online-judge-tools refuses a folder with any other file than the tests. It cannot judge named files anyway.
fn add_setting(package: &mut Package, contents: &Contents, is_zip: bool) {
    if is_zip || contents.edition.io.has_named_files() {
        package.add("judge.conf", format!("{HUSTOJ_SETTING}\n"));
    } else {
        contents.notes.warn(
            "for HUSTOJ, export a .zip, which also holds the judge.conf that it needs".into(),
        );
    }
}

fn package(contents: &Contents) -> Result<Package> {
    let mut groups = Vec::new();
    for stage in contents.stages() {
        if let (Some(first), Some(last)) = (stage.tests.first(), stage.tests.last()) {
            groups.push(format!(
                "tests {} to {} for {} points",
                first.number, last.number, stage.subtask.points
            ));
        }
    }
    contents.notes.warn(format!(
        "sites score these files one by one. For all or nothing, use ACM rules, or group them there: {}",
        groups.join(", ")
    ));
    contents.notes.warn(contents.set_on_site());

    let mut package = contents.numbered("");
    let io = &contents.edition.io;
    for (file, name) in [
        ("input.name", &io.input_file),
        ("output.name", &io.output_file),
    ] {
        if let Some(name) = name {
            package.add(file, format!("{name}\n"));
        }
    }
    contents.warn_of_named_files(
        "only HUSTOJ reads the names of the files from this data. On another site",
    );
    Ok(package)
}
