//! The files that can be part of a program, and what each one's path and text say of it.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::run::languages::Modules;
use crate::run::manifests::{CARGO, GO, NODE};
use crate::run::{Language, Languages, notebook};
use tempter_plumbing::encoding;
use tempter_plumbing::files::{Listing, extension, file_name, folder_of, stem};
use tempter_source::{Names, Outline, Syntax};

const HEADERS: [&str; 8] = ["h", "hpp", "hh", "hxx", "inl", "ipp", "tpp", "inc"];
/// These say how a project's sources fit together. They are read as data.
const MANIFESTS: [&str; 3] = [CARGO, GO, NODE];
/// These only show where a project begins. They are neither read nor run.
const BUILD_FILES: [&str; 5] = [
    "CMakeLists.txt",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
    "pyproject.toml",
];
/// These have an entry point, but are no program.
const BUILD_SCRIPTS: [&str; 3] = ["build.rs", "setup.py", "conftest.py"];
const PROJECT_EXTENSIONS: [&str; 2] = ["csproj", "vcxproj"];
const MAX_NAME_CHARS: usize = 60;

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?-u){text}")).expect("the patterns in this file are valid")
}

/// What Canvas and browsers add to a name that is taken.
static COPY_MARK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(-[0-9]+|-[0-9a-f-]{36}| ?\([0-9]+\))(\.[0-9A-Za-z+]+)$"));
static TEST_FOLDER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)(^|[._-])(tests?|benches|examples)_*$"));
static TEST_STEM: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^[Tt]est|[._-](tests?|spec)$|Tests?$"));
static C_MAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(_t|w)?main\s*\("));
static JAVA_MAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bvoid\s+main\s*\("));
/// For a language with no grammar here. C# may have its statements outside any function.
static ANY_MAIN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?m)^[^/"\n]*\b(main|(void|int|Task>?)\s+Main)\s*\(|^(Console\.|while\s*\()"#)
});

/// Whether a file of this name can be a program's source.
pub fn may_be_source(path: &str, languages: &Languages) -> bool {
    let name = without_txt(path);
    languages.for_file(name.as_ref()).is_some() || HEADERS.contains(&extension(name).as_str())
}

/// Whether the finder needs the bytes of a file of this name.
pub fn is_wanted(path: &str, languages: &Languages) -> bool {
    may_be_source(path, languages) || MANIFESTS.contains(&file_name(path))
}

pub fn without_txt(path: &str) -> &str {
    if extension(path) == "txt" {
        stem(path)
    } else {
        file_name(path)
    }
}

pub struct Files<'a> {
    /// In natural order.
    pub sources: Vec<SourceFile<'a>>,
    pub manifests: Vec<SourceFile<'a>>,
    pub unreadable: Vec<(&'a str, String)>,
    /// The folders in which a project begins.
    roots: BTreeSet<String>,
}

pub struct SourceFile<'a> {
    /// In the listing.
    pub path: &'a str,
    /// Made [`plain`], with its closing `/`.
    pub folder: String,
    /// Without a `.txt` after it.
    pub name: &'a str,
    /// Without the mark of a copy too. `lab-3.h` may be a copy of `lab.h`, or may not.
    pub first_name: String,
    /// `None` for a header or a manifest.
    pub language: Option<&'a Language>,
    pub bytes: Cow<'a, [u8]>,
    outline: OnceCell<Option<Outline>>,
    facts: OnceCell<Facts>,
    says_yes: OnceCell<bool>,
}

/// From its code, without comments and literals if its language has a grammar.
pub struct Facts {
    has_main: bool,
    pub words: BTreeSet<String>,
    pub names: Names,
}

impl<'a> Files<'a> {
    pub fn new(listing: &'a Listing, languages: &'a Languages) -> Self {
        let mut files = Self {
            sources: Vec::new(),
            manifests: Vec::new(),
            unreadable: Vec::new(),
            roots: BTreeSet::new(),
        };
        for (path, entry) in listing {
            let is_manifest = MANIFESTS.contains(&file_name(path));
            if is_manifest
                || BUILD_FILES.contains(&file_name(path))
                || PROJECT_EXTENSIONS.contains(&extension(path).as_str())
            {
                files.roots.insert(plain(folder_of(path)));
            }
            let Some(bytes) = entry.bytes().filter(|_| is_wanted(path, languages)) else {
                continue;
            };
            let language = languages.for_file(without_txt(path).as_ref());
            match notebook::source_in(without_txt(path), bytes) {
                Err(cause) => files.unreadable.push((path, cause)),
                Ok(bytes) if is_manifest => {
                    files.manifests.push(SourceFile::new(path, None, bytes))
                }
                Ok(bytes) => files.sources.push(SourceFile::new(path, language, bytes)),
            }
        }
        // Without the extension, `main.cpp` comes before `main-1.cpp` and `main (2).cpp`.
        let sort_name = |file: &SourceFile| [folder_of(file.path), stem(file.name)].concat();
        files
            .sources
            .sort_by(|a, b| natord::compare(&sort_name(a), &sort_name(b)));
        files
    }

    /// The sources where a run may start.
    pub fn entries(&self) -> Vec<(&SourceFile<'a>, &'a Language)> {
        let written = self
            .sources
            .iter()
            .filter(|file| !file.bytes.trim_ascii().is_empty());
        let mut entries: Vec<_> = written
            .filter_map(|file| Some((file, file.language?)))
            .collect();
        if entries.len() == 1 {
            return entries;
        }
        entries.retain(|(file, _)| !BUILD_SCRIPTS.contains(&file.name));
        // Where no file of a language passes a test, a compiler will say what is missing.
        let tests: [fn(&SourceFile) -> bool; 2] = [
            |file| !file.needs_main() || file.has_main(),
            |file| !file.needs_main() || file.has_main() || file.is_called_main(),
        ];
        for passes in tests {
            let passing = entries.iter().filter(|(file, _)| passes(file));
            let families: BTreeSet<&str> = passing.map(|(_, language)| family(language)).collect();
            entries.retain(|(file, language)| passes(file) || !families.contains(family(language)));
        }
        entries
    }

    /// The other sources. Of two that would do, the nearer and then the later comes first, and tests come last.
    pub fn around(&self, file: &SourceFile) -> Vec<&SourceFile<'a>> {
        let mut others: Vec<_> = self.sources.iter().filter(|other| *other != file).collect();
        others.sort_by_cached_key(|other| {
            (!other.is_test_beside(file), other.shared_folder(file).len())
        });
        others.reverse();
        others
    }

    /// The folder of the innermost project that holds the file.
    pub fn root_of(&self, file: &SourceFile) -> Option<&str> {
        let mut roots = self.roots.iter().rev();
        roots
            .find(|root| file.folder.starts_with(*root))
            .map(String::as_str)
    }

    /// The innermost of this name that holds for the file.
    pub fn manifest_of(&self, file: &SourceFile, name: &str) -> Option<&SourceFile<'a>> {
        let holding = self
            .manifests
            .iter()
            .filter(|it| it.name == name && file.folder.starts_with(&it.folder));
        holding.max_by_key(|it| it.folder.len())
    }

    pub fn bytes_in(&self, language: &Language) -> usize {
        let own = self.sources.iter().filter(|file| file.is_in(language));
        own.map(|file| file.bytes.len()).sum()
    }
}

impl PartialEq for SourceFile<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl<'a> SourceFile<'a> {
    fn new(path: &'a str, language: Option<&'a Language>, bytes: Cow<'a, [u8]>) -> Self {
        let name = without_txt(path);
        Self {
            path,
            folder: plain(folder_of(path)),
            name,
            first_name: String::from_utf8_lossy(&COPY_MARK.replace(name.as_bytes(), b"$2")).into(),
            language,
            bytes,
            outline: OnceCell::new(),
            facts: OnceCell::new(),
            says_yes: OnceCell::new(),
        }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&encoding::decode(&self.bytes)).into()
    }

    /// `None` if its language has no grammar here.
    pub fn outline(&self) -> Option<&Outline> {
        let parse = || Some(Outline::of(self.syntax()?, &encoding::decode(&self.bytes)));
        self.outline.get_or_init(parse).as_ref()
    }

    pub fn facts(&self) -> &Facts {
        self.facts.get_or_init(|| {
            let code = self
                .outline()
                .map_or_else(|| encoding::decode(&self.bytes), Outline::code);
            let main = match self.syntax() {
                Some(Syntax::C | Syntax::Cpp) => &C_MAIN,
                Some(Syntax::Java) => &JAVA_MAIN,
                _ => &ANY_MAIN,
            };
            let text = String::from_utf8_lossy(&code);
            let words = text.split(|c: char| !c.is_alphanumeric() && !"_$".contains(c));
            Facts {
                has_main: self.needs_main() && main.is_match(&code),
                words: words.map(String::from).collect(),
                names: self.outline().map(Outline::names).unwrap_or_default(),
            }
        })
    }

    pub fn has_main(&self) -> bool {
        self.facts().has_main
    }

    pub fn says_yes(&self) -> bool {
        *self.says_yes.get_or_init(|| {
            let text = encoding::decode(&self.bytes);
            let mut words = text.split(|byte| !byte.is_ascii_alphanumeric());
            words.any(|word| word.eq_ignore_ascii_case(b"yes"))
        })
    }

    pub fn is_in(&self, language: &Language) -> bool {
        self.language.is_some_and(|own| own.key == language.key)
    }

    pub fn is_in_language_of(&self, other: &Self) -> bool {
        other.language.is_some_and(|language| self.is_in(language))
    }

    pub fn is_called_main(&self) -> bool {
        ["main", "__main__", "program"].contains(&stem(&self.first_name).to_lowercase().as_str())
    }

    pub fn is_copy_of(&self, other: &Self) -> bool {
        (&self.folder, &self.first_name) == (&other.folder, &other.first_name)
    }

    /// A folder that holds both says nothing: a whole project may be called `test`.
    pub fn is_in_tests_beside(&self, other: &Self) -> bool {
        let mut own_folders = self.folder[self.shared_folder(other).len()..].split('/');
        own_folders.any(|folder| TEST_FOLDER.is_match(folder.as_bytes()))
    }

    /// Whether it is a test, and the other is not.
    pub fn is_test_beside(&self, other: &Self) -> bool {
        let seems_test = |file: &Self, beside| {
            file.is_in_tests_beside(beside) || TEST_STEM.is_match(stem(file.name).as_bytes())
        };
        seems_test(self, other) && !seems_test(other, self)
    }

    pub fn shared_folder(&self, other: &Self) -> &str {
        shared_folder(&self.folder, &other.folder)
    }

    /// Where it lies in a private copy, unless another file asks for it by another name.
    pub fn place(&self) -> String {
        let is_java = self.syntax() == Some(Syntax::Java);
        let class = is_java.then(|| self.outline()?.public_type()).flatten();
        let name = match class {
            Some(class) => format!("{class}.java"),
            None => notebook::name_of_source(self.name),
        };
        self.folder.clone() + &plain(&name)
    }

    fn syntax(&self) -> Option<Syntax> {
        self.language.map_or(Some(Syntax::Cpp), Language::syntax)
    }

    /// A script starts at its first line.
    pub fn needs_main(&self) -> bool {
        self.language
            .is_some_and(|it| it.links || it.modules == Some(Modules::Cargo))
    }
}

/// A program in C++ may have parts in C.
fn family(language: &Language) -> &str {
    if language.is_c() { "c" } else { &language.key }
}

/// The innermost folder that holds both paths.
pub fn shared_folder<'a>(first: &'a str, second: &str) -> &'a str {
    let mut folder = folder_of(first);
    while !second.starts_with(folder) {
        folder = parent(folder);
    }
    folder
}

pub fn parent(folder: &str) -> &str {
    folder_of(folder.strip_suffix('/').unwrap_or_default())
}

/// A path that stays within its folder, and that no compiler, and no shell in a user's table, can take
/// for anything but a path.
pub fn plain(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/') {
        let keep = |c: char| {
            if c.is_alphanumeric() || "_-+. ".contains(c) {
                c
            } else {
                '_'
            }
        };
        let surplus = part.chars().count().saturating_sub(MAX_NAME_CHARS);
        let part: String = part.chars().skip(surplus).map(keep).collect();
        parts.push(if part.starts_with(['-', '.']) {
            format!("_{part}")
        } else {
            part
        });
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_path_stays_inside_and_is_no_option() {
        for (path, expected) in [
            ("lib/迷宫.c", "lib/迷宫.c"),
            ("../-o$(x).c", "_../_-o__x_.c"),
        ] {
            assert_eq!(plain(path), expected);
        }
    }

    #[test]
    fn a_shared_folder_is_made_of_whole_names() {
        for (first, second, shared) in [
            ("a/b/", "a/b/c/", "a/b/"),
            ("a/lab1/", "a/lab10/", "a/"),
            ("a/", "", ""),
        ] {
            assert_eq!(shared_folder(first, second), shared);
        }
    }
}
