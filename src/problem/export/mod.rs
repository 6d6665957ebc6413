//! Packages for contest systems, one file per format.

mod archive;
mod contents;
mod dmoj;
mod domjudge;
mod flat;
mod fps;
mod hydro;
mod icpc;
mod kattis;
mod lemon;
mod luogu;
mod polygon;
mod record;
mod solutions;
mod target;
mod xml;

pub use contents::Contents;
pub use target::Target;

pub use archive::write_zip;

use serde::Serialize;

use crate::{CREDIT, Statement};
use tempter_maze::IoStyle;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::folder::Tree;

pub const FORMATS: [&Format; 10] = [
    &kattis::FORMAT,
    &icpc::FORMAT,
    &domjudge::FORMAT,
    &hydro::FORMAT,
    &fps::FORMAT,
    &dmoj::FORMAT,
    &flat::FORMAT,
    &luogu::FORMAT,
    &polygon::FORMAT,
    &lemon::FORMAT,
];

pub struct Format {
    pub name: &'static str,
    /// The systems that take it.
    pub systems: &'static str,
    /// Whether its packages hold solutions.
    pub ships_solutions: bool,
    file_names: FileNames,
    shape: Shape,
    packaging: Packaging,
    package: fn(&Contents) -> Result<Package>,
}

/// The input and output files that a format can name.
#[derive(Clone, Copy)]
enum FileNames {
    None,
    /// `NAME.in` and `NAME.out`.
    OneStem,
    Any,
}

impl Format {
    fn can_express(&self, io: &IoStyle) -> bool {
        match self.file_names {
            FileNames::None => !io.has_named_files(),
            FileNames::OneStem => !io.has_named_files() || hydro::file_stem(io).is_some(),
            FileNames::Any => true,
        }
    }

    /// Fails if its systems would judge programs in another style.
    pub fn check_style(&self, io: &IoStyle) -> Result<()> {
        if self.can_express(io) {
            return Ok(());
        }
        let mut able = Vec::new();
        for format in FORMATS.iter().filter(|format| format.can_express(io)) {
            able.push(format!("--format {} ({})", format.name, format.systems));
        }
        let mut message = format!(
            "a `{}` package cannot name this edition's input and output files. These can: {}",
            self.name,
            able.join("; ")
        );
        if !hydro::FORMAT.can_express(io) {
            message += ". Hydro needs both, as NAME.in and NAME.out";
        }
        Err(Error::Impossible(message))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// A folder, whose files lie at the root of a zip.
    Folder,
    /// A folder that a zip holds as a folder.
    Wrapped,
    /// Like that, and the folder's name is the problem's short name.
    Named,
    /// One file.
    File,
}

/// What the format's systems make of a zip.
#[derive(Clone, Copy)]
enum Packaging {
    Either,
    /// With the warning for a folder.
    ZipOnly(&'static str),
    /// With the warning for a zip.
    NoZip(&'static str),
    /// Either, with a last step that is told whether it is a zip.
    Finished(fn(&mut Package, &Contents, bool)),
}

/// A format's files, before they are written.
#[derive(Default)]
pub struct Package {
    pub files: Tree,
}

impl Package {
    fn add(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(name.into(), bytes.into());
    }

    fn add_yaml(&mut self, name: impl Into<String>, value: &impl Serialize) -> Result<()> {
        self.add(name, yaml(value)?);
        Ok(())
    }

    /// The original is credited there, also where the edition has a source of its own.
    fn add_problem_yaml(&mut self, value: &impl Serialize) -> Result<()> {
        let mut text = yaml(value)?;
        if !text.contains(CREDIT) {
            text += &format!("# {CREDIT}\n");
        }
        self.add("problem.yaml", text);
        Ok(())
    }

    /// `folder` ends in `/`.
    fn add_images(&mut self, folder: &str, statement: &Statement) {
        for image in statement.images.values() {
            self.add(
                format!("{folder}{}", image.file_name()),
                image.bytes.clone(),
            );
        }
    }
}

fn yaml(value: &impl Serialize) -> Result<String> {
    let options =
        serde_saphyr::ser_options! { compact_list_indent: false, prefer_block_scalars: false };
    serde_saphyr::to_string_with_options(value, options)
        .map_err(|error| Error::Bug(format!("cannot write YAML: {error}")))
}
