//! Where a package goes: a zip, a single file or a folder.

use std::path::{Path, PathBuf};

use super::{Contents, Format, Package, Packaging, Shape, archive, record};
use tempter_plumbing::error::Result;
use tempter_plumbing::folder::{NewFolder, Written};
use tempter_plumbing::input::Inputs;
use tempter_plumbing::output::NewFile;

pub struct Target {
    format: &'static Format,
    path: PathBuf,
    container: Container,
}

enum Container {
    Zip(NewFile),
    File(NewFile),
    Folder(NewFolder),
}

impl Target {
    /// A folder that holds an earlier export is replaced only with `force`.
    pub fn claim(
        format: &'static Format,
        path: &Path,
        force: bool,
        inputs: &Inputs,
    ) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let container = if extension.eq_ignore_ascii_case("zip") {
            Container::Zip(NewFile::create(path, inputs)?)
        } else if format.shape == Shape::File {
            Container::File(NewFile::create(path, inputs)?)
        } else {
            let written = if path.exists() {
                record::recall()
            } else {
                Written::default()
            };
            Container::Folder(NewFolder::claim(path, force, written, inputs)?)
        };
        Ok(Self {
            format,
            path: path.into(),
            container,
        })
    }

    pub fn write(self, contents: &Contents) -> Result<Package> {
        let mut package = (self.format.package)(contents)?;
        let shape = self.format.shape;
        let is_zip = matches!(self.container, Container::Zip(_));
        match self.format.packaging {
            Packaging::ZipOnly(warning) if !is_zip => contents.notes.warn(warning.into()),
            Packaging::NoZip(warning) if is_zip => contents.notes.warn(warning.into()),
            Packaging::Finished(finish) => finish(&mut package, contents, is_zip),
            _ => {}
        }
        match self.container {
            Container::Zip(file) => {
                let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
                let folder = match shape {
                    Shape::Wrapped => format!("{}/", contents.edition.short_name),
                    Shape::Named => format!("{stem}/"),
                    Shape::Folder | Shape::File => String::new(),
                };
                let names_problem = shape == Shape::Named || self.format.name == "domjudge";
                if names_problem && !is_short_name(&stem) {
                    contents.notes.warn(
                        "the zip's name is the problem's short name, and may hold only a-z and 0-9"
                            .into(),
                    );
                }
                file.commit(&archive::zip(&package.files, &folder)?)?;
            }
            Container::File(file) => {
                let only_file = package.files.values().next();
                file.commit(only_file.map_or(&[], Vec::as_slice))?;
            }
            Container::Folder(folder) => {
                if record::remember(&package.files).is_none() {
                    contents.notes.remark(
                        "this export cannot be recorded, so --force will not replace it".into(),
                    );
                }
                folder.commit(&package.files)?;
                let path = self.path.canonicalize().unwrap_or_default();
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if shape == Shape::Named && !is_short_name(&name) {
                    contents.notes.warn("the folder's name is the problem's short name, and may hold only a-z and 0-9".into());
                }
            }
        }
        Ok(package)
    }
}

fn is_short_name(name: &str) -> bool {
    name.chars()
        .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
}
