//! Numbered files and nothing else: unpadded and without gaps, at which QDUOJ stops silently.

use super::{Contents, FileNames, Format, Package, Packaging, Shape};
use tempter_plumbing::error::Result;

pub const FORMAT: Format = Format {
    name: "flat",
    systems: "QDUOJ, HUSTOJ, online-judge-tools",
    ships_solutions: false,
    file_names: FileNames::None,
    shape: Shape::Folder,
    packaging: Packaging::Either,
    package,
};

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
    Ok(contents.numbered(""))
}
