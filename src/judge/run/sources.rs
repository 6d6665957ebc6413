//! A program's source files, under the names that their private copies get.

use std::path::Path;

use bytesize::ByteSize;

use super::hints::contains;
use super::{Language, java};
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::files;
use tempter_plumbing::folder::Tree;
use tempter_plumbing::{encoding, escape, input};

/// For one source, and for all of a project's files together.
pub const SOURCE_LIMIT: ByteSize = ByteSize::mib(64);

#[derive(Clone, PartialEq)]
pub struct Sources {
    pub files: Tree,
    /// The files that are named on the command line, the main one first.
    pub named: Vec<String>,
}

impl Sources {
    /// The contestant's own file name never reaches a command line.
    pub fn single(language: &Language, bytes: Vec<u8>, own_extension: &str) -> Self {
        let mut stem = None;
        if language.jvm {
            let text = encoding::decode(&bytes);
            stem = java::public_type(&String::from_utf8_lossy(&text));
            stem = stem.filter(|name| name.len() < 200).or(Some("Main".into()));
        }
        let mut extensions = language.extensions.iter();
        let own = extensions
            .find(|known| language.keeps_extension && known.eq_ignore_ascii_case(own_extension));
        let name = format!(
            "{}.{}",
            stem.as_deref().unwrap_or("main"),
            own.unwrap_or(&language.extensions[0])
        );
        Self {
            files: Tree::from([(name.clone(), bytes)]),
            named: vec![name],
        }
    }

    pub fn of_file(language: &Language, path: &Path) -> Result<Self> {
        if path.exists() && !path.is_file() {
            return Err(Error::Invalid(format!(
                "{} is not a regular file",
                escape::path(path)
            )));
        }
        let bytes = input::read(path, SOURCE_LIMIT).at("read", path)?;
        Ok(Self::single(
            language,
            bytes,
            &path.extension().unwrap_or_default().to_string_lossy(),
        ))
    }

    pub fn main_stem(&self) -> &str {
        files::stem(&self.named[0])
    }

    pub fn contain(&self, text: &str) -> bool {
        self.files
            .values()
            .any(|bytes| contains(bytes, text.as_bytes()))
    }
}
