//! A program's source files, under the names that their private copies get.

use std::collections::BTreeMap;
use std::path::Path;

use bytesize::ByteSize;
use regex::bytes::Regex;

use super::hints::contains;
use super::submission::{is_executable, visible_entries};
use super::{Language, Languages, java};
use crate::plumbing::error::{Context, Error, Result};
use crate::plumbing::folder::Tree;
use crate::plumbing::{encoding, escape, input};

/// For one source, and for all of a project's files together.
pub const SOURCE_LIMIT: ByteSize = ByteSize::mib(64);
const MOST_FILES: usize = 1000;
/// Extensions of what a build leaves behind.
const COMPILED: [&str; 10] = [
    "o", "obj", "exe", "out", "class", "jar", "pyc", "ppu", "pdb", "ipch",
];

#[derive(Clone)]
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

    /// The program in a folder, in the language that has the most source there.
    pub fn of_project<'a>(folder: &Path, languages: &'a Languages) -> Result<(&'a Language, Self)> {
        let invalid = |cause: String| Error::Invalid(cause).within(escape::path(folder));
        let files = read_folder(folder)?;
        let mut bytes_by_language = BTreeMap::new();
        for (name, bytes) in &files {
            if let Some(language) = languages.for_file(name.as_ref()) {
                bytes_by_language
                    .entry(&language.key)
                    .or_insert((0, language))
                    .0 += bytes.len();
            }
        }
        let Some((_, language)) = bytes_by_language
            .into_values()
            .max_by_key(|(bytes, _)| *bytes)
        else {
            return Err(invalid("it holds no source in a known language".into()));
        };
        let is_source = |name: &&String| {
            languages
                .for_file(name.as_ref())
                .is_some_and(|its| its.key == language.key)
        };
        let sources: Vec<&String> = files.keys().filter(is_source).collect();
        if let [only] = sources[..]
            && files.len() == 1
        {
            return Ok((language, Self::of_file(language, &folder.join(only))?));
        }

        let named = if language.links {
            linked(&files, sources)
        } else {
            vec![main_file(&files, sources).map_err(invalid)?]
        };
        if let Some(name) = named.iter().find(|name| !is_plain(name)) {
            let name = escape::visible(name);
            return Err(invalid(format!(
                "`{name}` cannot be named to a compiler; rename it"
            )));
        }
        Ok((language, Self { files, named }))
    }

    pub fn main_stem(&self) -> &str {
        stem(&self.named[0])
    }

    pub fn contain(&self, text: &str) -> bool {
        self.files
            .values()
            .any(|bytes| contains(bytes, text.as_bytes()))
    }
}

/// Without links, which could lead to another submission, and without what was compiled before.
fn read_folder(folder: &Path) -> Result<Tree> {
    let mut files = Tree::new();
    let mut total = 0;
    for entry in visible_entries(folder) {
        let entry = entry.at("read", folder)?;
        let path = entry.path();
        let extension = path.extension().unwrap_or_default();
        let is_compiled = COMPILED.iter().any(|known| extension == *known)
            || (extension.is_empty() && is_executable(path));
        if !entry.file_type().is_file() || is_compiled {
            continue;
        }
        let bytes = input::read(path, SOURCE_LIMIT).at("read", path)?;
        total += bytes.len() as u64;
        files.insert(
            encoding::path_name(path.strip_prefix(folder).unwrap_or(path)),
            bytes,
        );
        if total > SOURCE_LIMIT.as_u64() || files.len() > MOST_FILES {
            let folder = escape::path(folder);
            return Err(Error::Invalid(format!(
                "{folder} is over the limit of {MOST_FILES} files and {SOURCE_LIMIT} for one program"
            )));
        }
    }
    Ok(files)
}

fn stem(name: &str) -> &str {
    let stem = Path::new(name).file_stem().unwrap_or_default();
    stem.to_str().unwrap_or_default()
}

/// Whether no compiler, and no shell in a user's table, can take the name for anything but a name.
fn is_plain(name: &str) -> bool {
    !name.starts_with('-')
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "_-+./ ".contains(c))
}

/// The sources that no other file includes.
fn linked(files: &Tree, sources: Vec<&String>) -> Vec<String> {
    let is_included = |name: &str| {
        let file_name = name.rsplit('/').next().unwrap_or(name);
        mentioned_by_others(
            files,
            name,
            &format!(r#"#\s*include\s*"([^"]*/)?{}""#, regex::escape(file_name)),
        )
    };
    let mut named: Vec<String> = sources
        .iter()
        .filter(|name| !is_included(name))
        .map(|name| name.to_string())
        .collect();
    if named.is_empty() {
        named.push(sources[0].clone());
    }
    named.sort_by_key(|name| !stem(name).eq_ignore_ascii_case("main"));
    named
}

/// The source called `main`, or else the only one that no other imports.
fn main_file(files: &Tree, mut sources: Vec<&String>) -> std::result::Result<String, String> {
    let is_main =
        |name: &&String| ["main", "__main__"].contains(&stem(name).to_lowercase().as_str());
    if sources.iter().any(is_main) {
        sources.retain(is_main);
    } else if sources.len() > 1 {
        sources.retain(|name| {
            let import = format!(
                r"(?i-u)\b(import|from|require|mod|uses)\b[^;\n]*\b{}\b",
                regex::escape(stem(name))
            );
            stem(name) != "__init__" && !mentioned_by_others(files, name, &import)
        });
    }
    match sources[..] {
        [name] => Ok(name.clone()),
        _ => Err("cannot tell which of its files to run; call that one `main`".into()),
    }
}

fn mentioned_by_others(files: &Tree, name: &str, pattern: &str) -> bool {
    let Ok(pattern) = Regex::new(pattern) else {
        return false;
    };
    files
        .iter()
        .any(|(other, bytes)| other != name && pattern.is_match(bytes))
}
