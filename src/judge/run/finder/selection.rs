//! Some files that may make a program, and the private copy that they become.

use super::source_file::{SourceFile, shared_folder, without_txt};
use crate::run::sources::names_line;
use crate::run::{Language, Sources, notebook};
use tempter_plumbing::encoding;
use tempter_plumbing::files::{extension, folder_of};
use tempter_source::Outline;

/// A program that has been found among other files.
#[derive(Clone, PartialEq)]
pub struct FoundProgram {
    /// Where its files were found, the entry first.
    pub paths: Vec<String>,
    pub language_key: String,
    /// Under the names by which they are built.
    pub sources: Sources,
    /// Whether there was anything to put together, so that a failure to compile may be ours.
    pub is_project: bool,
    /// Other selections of files with the same entry, to try in turn if this one does not compile.
    pub fallbacks: Vec<FoundProgram>,
}

#[derive(Clone)]
pub struct Selection<'a> {
    /// The entry first.
    pub parts: Vec<Part<'a>>,
    /// Further folders in which to look for headers or modules.
    pub search: Vec<String>,
    /// The name under which Python has to start it, if it is part of a package.
    pub module: Option<String>,
}

#[derive(Clone, PartialEq)]
pub struct Part<'a> {
    pub file: &'a SourceFile<'a>,
    pub place: String,
    /// Whether it is named to the compiler, which otherwise finds it by itself.
    is_named: bool,
}

impl FoundProgram {
    /// The program in one file, or why it holds none, which is safe to print.
    pub fn in_file(path: &str, language: &Language, bytes: &[u8]) -> Result<Self, String> {
        Ok(Self::single(
            path,
            language,
            &notebook::source_in(path, bytes)?,
        ))
    }

    pub fn single(path: &str, language: &Language, bytes: &[u8]) -> Self {
        Self {
            paths: vec![path.into()],
            language_key: language.key.clone(),
            sources: Sources::single(language, bytes.into(), &extension(without_txt(path))),
            is_project: false,
            fallbacks: Vec::new(),
        }
    }

    /// Itself and its fallbacks, in the order in which they are tried.
    pub fn selections(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.fallbacks)
    }

    /// Whether a grammar too objects to a line that the compiler names, or to one just before it. No other
    /// selection of files would mend that.
    pub fn has_syntax_error(&self, language: &Language, messages: &str) -> bool {
        let Some(syntax) = language.syntax() else {
            return false;
        };
        self.sources.files.iter().any(|(name, bytes)| {
            let broken = Outline::of(syntax, &encoding::decode(bytes)).broken_lines();
            let mut lines = broken.into_iter().flat_map(|line| [line, line + 1]);
            lines.any(|line| names_line(messages, name, line))
        })
    }
}

impl PartialEq for Selection<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.parts.len() == other.parts.len()
            && self.parts.iter().all(|part| other.parts.contains(part))
    }
}

impl<'a> Selection<'a> {
    pub fn of(entry: &'a SourceFile) -> Self {
        let mut selection = Self {
            parts: Vec::new(),
            search: Vec::new(),
            module: None,
        };
        selection.link(entry);
        selection
    }

    pub fn files(&self) -> impl Iterator<Item = &'a SourceFile<'a>> {
        self.parts.iter().map(|part| part.file)
    }

    pub fn has(&self, file: &SourceFile) -> bool {
        self.files().any(|own| own == file)
    }

    pub fn has_place(&self, place: &str) -> bool {
        self.parts.iter().any(|part| part.place == place)
    }

    pub fn bytes(&self) -> usize {
        self.files().map(|file| file.bytes.len()).sum()
    }

    /// Names the file to the compiler, unless its place is taken.
    pub fn link(&mut self, file: &'a SourceFile) {
        self.add(file, file.place(), true);
    }

    /// Puts the file where another will look for it, unless that place is taken.
    pub fn put(&mut self, file: &'a SourceFile, place: String) {
        self.add(file, place, false);
    }

    pub fn search_in(&mut self, folder: &str) {
        if !self.search.iter().any(|known| known == folder) {
            self.search.push(folder.into());
        }
    }

    fn add(&mut self, file: &'a SourceFile, place: String, is_named: bool) {
        if !self.has_place(&place) {
            self.parts.push(Part {
                file,
                place,
                is_named,
            });
        }
    }

    /// Lays the parts out below the folder that holds them all.
    pub fn assemble(&self, language: &Language, is_project: bool) -> FoundProgram {
        let entry = &self.parts[0];
        let mut found = FoundProgram::single(entry.file.path, language, &entry.file.bytes);
        found.is_project = is_project;
        if self.parts.len() == 1 {
            return found;
        }
        let places = self
            .parts
            .iter()
            .map(|part| &part.place)
            .chain(&self.search);
        let root = places.fold(folder_of(&entry.place), |root, place| {
            shared_folder(root, place)
        });
        let below_root = |place: &String| place[root.len()..].to_owned();
        found.sources = Sources {
            search: self.search.iter().map(below_root).collect(),
            module: self.module.clone(),
            ..Sources::default()
        };
        for Part {
            file,
            place,
            is_named,
        } in &self.parts
        {
            found
                .sources
                .files
                .insert(below_root(place), file.bytes.to_vec());
            found
                .sources
                .named
                .extend(is_named.then(|| below_root(place)));
            if !found.paths.iter().any(|path| path == file.path) {
                found.paths.push(file.path.into());
            }
        }
        found
    }
}
