//! Packages for contest systems, one file per format.

mod archive;
mod dmoj;
mod domjudge;
mod flat;
mod fps;
mod hydro;
mod icpc;
mod kattis;
mod problem;
mod solutions;
mod statement;
mod target;

pub use problem::Problem;
pub use target::Target;

use crate::plumbing::error::Result;
use crate::plumbing::files::Tree;

pub const FORMATS: [&Format; 7] = [
    &kattis::FORMAT,
    &icpc::FORMAT,
    &domjudge::FORMAT,
    &hydro::FORMAT,
    &fps::FORMAT,
    &dmoj::FORMAT,
    &flat::FORMAT,
];

pub struct Format {
    pub name: &'static str,
    /// The systems that take it.
    pub systems: &'static str,
    shape: Shape,
    package: fn(&Problem) -> Result<Package>,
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

/// A format's files, before they are written.
#[derive(Default)]
pub struct Package {
    pub files: Tree,
    pub warnings: Vec<String>,
}

impl Package {
    fn add(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(name.into(), bytes.into());
    }
}
