//! A program's source files, under the names that their private copies get.

use std::path::Path;

use bytesize::ByteSize;

use super::hints::contains;
use super::submission::is_executable;
use super::{Language, Languages, finder, java};
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::files::{self, Entry, Packing, Purpose, Reader};
use tempter_plumbing::folder::Tree;
use tempter_plumbing::{encoding, escape, input};

/// For one source, and for all of a project's files together.
pub const SOURCE_LIMIT: ByteSize = ByteSize::mib(64);
const MAX_FILES: usize = 1000;
/// Extensions of what a build leaves behind.
const COMPILED: [&str; 10] = [
    "o", "obj", "exe", "out", "class", "jar", "pyc", "ppu", "pdb", "ipch",
];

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

    /// The program in a folder.
    pub fn of_project<'a>(folder: &Path, languages: &'a Languages) -> Result<(&'a Language, Self)> {
        let invalid =
            |cause: String| Error::Invalid(escape::visible(cause)).within(escape::path(folder));
        let limit_for = |name: &str| {
            let is_compiled = COMPILED.contains(&files::extension(name).as_str())
                || (!name.contains('.') && is_executable(&folder.join(name)));
            (!is_compiled && Packing::of(name).is_none()).then_some(SOURCE_LIMIT)
        };
        let listing = Reader::new(Purpose::Contents, &limit_for).read(folder)?;
        let sizes: Vec<usize> = listing
            .values()
            .filter_map(Entry::bytes)
            .map(<[u8]>::len)
            .collect();
        if sizes.len() > MAX_FILES || sizes.iter().sum::<usize>() as u64 > SOURCE_LIMIT.as_u64() {
            return Err(invalid(format!(
                "it is over the limit of {MAX_FILES} files and {SOURCE_LIMIT} for one program"
            )));
        }
        for (name, entry) in &listing {
            if let Entry::Unreadable(cause) = entry
                && finder::may_be_source(name, languages)
                && !folder.join(name).is_symlink()
            {
                return Err(invalid(format!("cannot read {name}: {cause}")));
            }
        }
        let found = finder::project(&listing, languages).map_err(invalid)?;
        Ok((languages.named(&found.language_key), found.sources))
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
