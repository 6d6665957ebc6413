//! A program's source files, under the names that their private copies get.

use std::path::Path;

use bytesize::ByteSize;

use super::hints::contains;
use super::{Language, notebook};
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::files;
use tempter_plumbing::folder::Tree;
use tempter_plumbing::{encoding, escape, input};
use tempter_source::{Outline, Syntax};

/// For one source, and for all of a project's files together.
pub const SOURCE_LIMIT: ByteSize = ByteSize::mib(64);

#[derive(Clone, Default, PartialEq)]
pub struct Sources {
    pub files: Tree,
    /// The files that are named on the command line, the main one first.
    pub named: Vec<String>,
    /// Further folders in which to look for headers or modules, each with its closing `/`, or empty.
    pub search: Vec<String>,
    /// The name under which Python has to start it, if it is part of a package.
    pub module: Option<String>,
}

impl Sources {
    /// The contestant's own file name never reaches a command line.
    pub fn single(language: &Language, bytes: Vec<u8>, own_extension: &str) -> Self {
        let mut stem = None;
        if language.jvm {
            let outline = Outline::of(Syntax::Java, &encoding::decode(&bytes));
            let is_name = |name: &&str| {
                name.chars()
                    .all(|c| c.is_alphanumeric() || "_$".contains(c))
            };
            stem = outline.public_type().filter(is_name).map(String::from);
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
            ..Self::default()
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
        let bytes = notebook::source_in(&path.to_string_lossy(), &bytes)
            .map_err(|cause| Error::Invalid(cause).within(escape::path(path)))?;
        Ok(Self::single(
            language,
            bytes.into(),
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

/// The path without `.` and `..`. `None` if it leaves its folder, or has a hidden part, as our own files do.
pub fn resolved(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split_inclusive('/') {
        match part {
            "./" => {}
            "../" => _ = parts.pop()?,
            _ if part.starts_with(['.', '/']) => return None,
            _ => parts.push(part),
        }
    }
    Some(parts.concat())
}

/// Whether a compiler's messages name this line of this file, in any compiler's way.
pub fn names_line(messages: &str, file: &str, line: usize) -> bool {
    let name = files::file_name(file);
    let places = [
        format!("{name}:{line}:"),
        format!("{name}\", line {line}\n"),
        format!("{name}({line},"),
    ];
    places.iter().any(|place| messages.contains(place))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resolved_path_stays_among_the_sources() {
        for (path, expected) in [
            ("./src/../include/a.h", Some("include/a.h")),
            ("src/../", Some("")),
            ("src/../../a.h", None),
            ("src//etc/a.h", None),
            ("/a.h", None),
            ("src/../.program", None),
        ] {
            assert_eq!(resolved(path).as_deref(), expected, "{path}");
        }
    }
}
