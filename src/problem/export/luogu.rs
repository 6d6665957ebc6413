//! Numbered files, and Luogu's `config.yml`.

use serde::Serialize;

use super::{Contents, FileNames, Format, Package, Packaging, Shape};
use tempter_plumbing::error::Result;

pub const FORMAT: Format = Format {
    name: "luogu",
    systems: "Luogu",
    ships_solutions: false,
    file_names: FileNames::Any,
    shape: Shape::Folder,
    packaging: Packaging::ZipOnly("Luogu takes only a zip; give -o a name that ends in .zip"),
    package,
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TestKeys {
    time_limit: u64,
    /// In KiB.
    memory_limit: u64,
    score: u32,
    subtask_id: usize,
}

fn package(contents: &Contents) -> Result<Package> {
    let mut config = serde_json::Map::new();
    for stage in contents.stages() {
        for numbered in &stage.tests {
            let keys = TestKeys {
                time_limit: contents.edition.time_limit().as_millis() as u64,
                memory_limit: contents.mebibytes() * 1024,
                score: stage.subtask.points,
                subtask_id: stage.number,
            };
            config.insert(format!("{}.in", numbered.number), serde_json::json!(keys));
        }
    }
    contents.notes.warn(
        "config.yml cannot say how scores combine, and each test carries its subtask's points. On the \
         site, set each subtask's scoring to the minimum (最小值)".into(),
    );
    contents.notes.warn(
        "the zip has no place for the statement; `tempter statement` writes it in Markdown".into(),
    );
    contents.warn_of_named_files("config.yml has no key for the names of the files. On the site");

    let mut package = contents.numbered("");
    package.add_yaml("config.yml", &config)?;
    Ok(package)
}
