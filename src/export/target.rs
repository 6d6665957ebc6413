//! Where a package goes: a zip, a single file or a folder.

use std::path::{Path, PathBuf};

use super::{Contents, Format, Package, Shape, archive};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::escape;
use crate::plumbing::files::{self, NewFile, NewFolder};

pub struct Target {
    format: &'static Format,
    path: PathBuf,
    kind: Kind,
}

enum Kind {
    Zip(NewFile),
    File(NewFile),
    Folder(NewFolder),
}

impl Target {
    /// A folder that holds anything is replaced only with `force`.
    pub fn claim(format: &'static Format, path: &Path, force: bool) -> Result<Self> {
        let kind = if path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
        {
            Kind::Zip(NewFile::create(path)?)
        } else if format.shape == Shape::File {
            Kind::File(NewFile::create(path)?)
        } else if force || files::listing(path)?.is_empty() {
            Kind::Folder(NewFolder::create(path)?)
        } else {
            return Err(Error::Occupied(format!(
                "{} is not empty; pass --force to replace an earlier export",
                escape::path(path)
            )));
        };
        Ok(Self {
            format,
            path: path.into(),
            kind,
        })
    }

    pub fn write(self, contents: &Contents) -> Result<Package> {
        let package = (self.format.package)(contents)?;
        let shape = self.format.shape;
        match self.kind {
            Kind::Zip(file) => {
                let is_wrapped = matches!(shape, Shape::Wrapped | Shape::Named);
                let folder = if is_wrapped {
                    format!("{}/", contents.edition.short_name)
                } else {
                    String::new()
                };
                file.commit(&archive::zip(&package.files, &folder)?)?;
            }
            Kind::File(file) => file.commit(
                &package
                    .files
                    .values()
                    .flatten()
                    .copied()
                    .collect::<Vec<_>>(),
            )?,
            Kind::Folder(folder) => {
                refuse_strangers(&self.path, &package)?;
                folder.commit(&package.files)?;
                let name = self.path.file_name().unwrap_or_default().as_encoded_bytes();
                if shape == Shape::Named
                    && !name
                        .iter()
                        .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
                {
                    contents.notes.warn("the folder's name is the problem's short name, and may hold only a-z and 0-9".into());
                }
            }
        }
        Ok(package)
    }
}

/// Of what is there, only tests and the files that are written again may be lost.
fn refuse_strangers(folder: &Path, package: &Package) -> Result<()> {
    let place = |name: &str| {
        (
            Path::new(name).parent().map(Path::to_owned),
            Path::new(name).extension().map(ToOwned::to_owned),
        )
    };
    let is_test = |name: &str| {
        [".in", ".ans", ".out", ".desc"]
            .iter()
            .any(|extension| name.ends_with(extension))
            && package.files.keys().any(|ours| place(ours) == place(name))
    };
    match files::listing(folder)?
        .iter()
        .find(|name| !package.files.contains_key(*name) && !is_test(name))
    {
        Some(name) => Err(Error::Occupied(format!(
            "{} holds {}, which this export would not write again; move it first",
            escape::path(folder),
            escape::visible(name)
        ))),
        None => Ok(()),
    }
}
