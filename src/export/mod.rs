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

mod latex;
mod luogu;
mod markup;
mod polygon;
mod record;
mod solutions;

mod target;
mod xml;

pub use contents::Contents;
pub use target::Target;

pub use archive::zip;

use serde::Serialize;

use crate::plumbing::error::{Error, Result};
use crate::plumbing::folder::Tree;

pub const FORMATS: [&Format; 9] = [
    &kattis::FORMAT,
    &icpc::FORMAT,
    &domjudge::FORMAT,
    &hydro::FORMAT,
    &fps::FORMAT,
    &dmoj::FORMAT,
    &flat::FORMAT,
    &luogu::FORMAT,
    &polygon::FORMAT,
];

pub struct Format {
    pub name: &'static str,
    /// The systems that take it.
    pub systems: &'static str,
    shape: Shape,
    packaging: Packaging,
    package: fn(&Contents) -> Result<Package>,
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
#[derive(Clone, Copy, PartialEq, Eq)]
enum Packaging {
    Either,
    /// With the warning for a folder.
    ZipOnly(&'static str),
    /// With the warning for a zip.
    NoZip(&'static str),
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
        let options =
            serde_saphyr::ser_options! { compact_list_indent: false, prefer_block_scalars: false };
        let text = serde_saphyr::to_string_with_options(value, options)
            .map_err(|error| Error::Bug(format!("cannot write YAML: {error}")))?;
        self.add(name, text);
        Ok(())
    }
}
