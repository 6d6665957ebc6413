//! The one finder of the files that make a program.
//!
//! A program is an entry, which is a source where a run can start, and all that it needs: the files
//! that it includes or imports, and those that define a name which it only uses.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::outline::Outline;
use super::{Language, Languages, Sources};
use tempter_plumbing::encoding;
use tempter_plumbing::files::{Listing, extension, file_name, folder_of, stem};
use tempter_plumbing::folder::Tree;

const HEADERS: [&str; 4] = ["h", "hpp", "hh", "hxx"];
/// A file with one of these stems is imported by the name of its folder.
const PACKAGE_STEMS: [&str; 3] = ["__init__", "mod", "index"];
/// Of more entries than this, only the last are looked at.
const MAX_ENTRIES: usize = 200;
const MAX_NAME_CHARS: usize = 60;

/// What Canvas and browsers add to a name that is taken.
static COPY_MARK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(-[0-9]+|-[0-9a-f-]{36}| ?\([0-9]+\))(\.[0-9A-Za-z+]+)$")
        .expect("the pattern is valid")
});

/// A program that has been found among other files.
#[derive(Clone, PartialEq)]
pub struct FoundProgram {
    /// Where its files were found, the entry first.
    pub paths: Vec<String>,
    pub language_key: String,
    /// Under the names by which they are built.
    pub sources: Sources,
}

struct SourceFile<'a> {
    path: &'a str,
    /// Without a `.txt` after it.
    name: &'a str,
    /// Without the mark of a copy too. `lab-3.h` may be a copy of `lab.h`, or may not.
    first_name: String,
    /// `None` for a header.
    language: Option<&'a Language>,
    bytes: &'a [u8],
    outline: Outline,
}

/// A file of a program, and the paths by which its other files name it.
struct Part<'a> {
    file: &'a SourceFile<'a>,
    aliases: Vec<String>,
}

/// Whether a file of this name can be part of a program.
pub fn may_be_source(path: &str, languages: &Languages) -> bool {
    let name = without_txt(path);
    languages.for_file(name.as_ref()).is_some() || HEADERS.contains(&extension(name).as_str())
}

fn without_txt(path: &str) -> &str {
    if extension(path) == "txt" {
        stem(path)
    } else {
        file_name(path)
    }
}

/// Every program among the files, in natural order of the entries' paths. Imported scripts come first.
pub fn programs(files: &Listing, languages: &Languages) -> Vec<FoundProgram> {
    let sources = source_files(files, languages);
    let mut entries = entries(&sources);
    // A script that another imports may be a program too, as when the other only tests it.
    for file in sources.iter().rev() {
        if let Some(language) = file.language.filter(|language| !language.links)
            && !PACKAGE_STEMS.contains(&stem(file.name))
            && entries.iter().all(|(entry, _)| entry.path != file.path)
        {
            entries.insert(0, (file, language));
        }
    }
    let surplus = entries.len().saturating_sub(MAX_ENTRIES);
    let mut programs = Vec::new();
    for (entry, language) in &entries[surplus..] {
        programs.push(assemble(&parts(entry, &sources), language));
    }
    programs
}

/// The one program of a folder that the user calls a project, or why there is none. It is in the
/// language that has the most source there. All files are kept, and all sources are linked.
pub fn project(files: &Listing, languages: &Languages) -> Result<FoundProgram, String> {
    let sources = source_files(files, languages);
    let bytes_in = |language: &Language| -> usize {
        let own = sources.iter().filter(|file| file.is_in(language));
        own.map(|file| file.bytes.len()).sum()
    };
    let used = sources.iter().filter_map(|file| file.language);
    let Some(language) = used.max_by_key(|language| bytes_in(language)) else {
        return Err("it holds no source in a known language".into());
    };
    let mut tree = Tree::new();
    for (path, entry) in files {
        tree.extend(entry.bytes().map(|bytes| (path.clone(), bytes.to_vec())));
    }
    let own: Vec<&SourceFile> = sources.iter().filter(|file| file.is_in(language)).collect();
    if tree.len() == 1 {
        return Ok(FoundProgram::single(own[0].path, language, own[0].bytes));
    }

    let mut starts: Vec<&SourceFile> = entries(&sources)
        .into_iter()
        .map(|(file, _)| file)
        .collect();
    starts.retain(|file| file.is_in(language));
    let is_called_main = |file: &&SourceFile| {
        ["main", "__main__"].contains(&stem(file.name).to_lowercase().as_str())
            && (file.outline.has_entry_point || !language.links)
    };
    if own.iter().any(is_called_main) {
        starts = own.iter().copied().filter(is_called_main).collect();
    }
    // Java needs no choice: a class with a `main` can be another's helper.
    if starts.len() != 1 && !language.links {
        return Err("cannot tell which of its files to run; call that one `main`".into());
    }
    let mut named: Vec<String> = starts.iter().map(|file| file.path.into()).collect();
    for file in &own {
        let is_included = sources.iter().any(|other| other.alias_for(file).is_some());
        let is_rival = file.outline.has_entry_point && language.is_c();
        if language.links
            && !is_included
            && !is_rival
            && !named.iter().any(|path| path == file.path)
        {
            named.push(file.path.into());
        }
    }
    if named.is_empty() {
        named.push(own[0].path.into());
    }
    if let Some(name) = named.iter().find(|name| **name != plain(name)) {
        return Err(format!("`{name}` cannot be named to a compiler; rename it"));
    }
    Ok(FoundProgram {
        paths: named.clone(),
        language_key: language.key.clone(),
        sources: Sources { files: tree, named },
    })
}

impl FoundProgram {
    /// A program in one file.
    pub fn single(path: &str, language: &Language, bytes: &[u8]) -> Self {
        Self {
            paths: vec![path.into()],
            language_key: language.key.clone(),
            sources: Sources::single(language, bytes.into(), &extension(without_txt(path))),
        }
    }
}

fn source_files<'a>(files: &'a Listing, languages: &'a Languages) -> Vec<SourceFile<'a>> {
    let mut sources = Vec::new();
    for (path, entry) in files {
        if let Some(bytes) = entry.bytes()
            && may_be_source(path, languages)
            && !bytes.trim_ascii().is_empty()
        {
            let name = without_txt(path);
            sources.push(SourceFile {
                path,
                name,
                first_name: COPY_MARK.replace(name, "$2").into(),
                language: languages.for_file(name.as_ref()),
                bytes,
                outline: Outline::of(bytes),
            });
        }
    }
    // Without the extension, `main.cpp` comes before `main-1.cpp` and `main (2).cpp`.
    let sort_name = |file: &SourceFile| [folder_of(file.path), stem(file.name)].concat();
    sources.sort_by(|a, b| natord::compare(&sort_name(a), &sort_name(b)));
    sources
}

fn entries<'a>(sources: &'a [SourceFile]) -> Vec<(&'a SourceFile<'a>, &'a Language)> {
    let mut entries = Vec::new();
    for file in sources {
        entries.extend(file.language.map(|language| (file, language)));
    }
    let is_entry = |(file, language): &(&SourceFile, &Language)| {
        if language.links {
            return file.outline.has_entry_point;
        }
        stem(file.name) != "__init__" && sources.iter().all(|other| other.alias_for(file).is_none())
    };
    // If there is none, a compiler will say what is missing.
    if entries.iter().any(is_entry) {
        entries.retain(is_entry);
    }
    entries
}

impl SourceFile<'_> {
    fn is_in(&self, language: &Language) -> bool {
        self.language.is_some_and(|own| own.key == language.key)
    }

    /// The path by which this file includes or imports the other, if it does.
    fn alias_for(&self, other: &Self) -> Option<String> {
        let is_c = |file: &Self| file.language.is_none_or(Language::is_c);
        let names = [other.name, &other.first_name];
        if self.name == other.name {
            return None;
        }
        if is_c(self) && is_c(other) {
            // Windows does not tell upper case from lower.
            let is_named = |path: &&String| {
                names
                    .iter()
                    .any(|name| name.eq_ignore_ascii_case(file_name(path)))
            };
            return self.outline.includes.iter().find(is_named).cloned();
        }
        other
            .language
            .filter(|language| !language.links && self.is_in(language))?;
        let folder = file_name(folder_of(other.path).trim_end_matches('/'));
        if PACKAGE_STEMS.contains(&stem(other.name)) && self.outline.imports.contains(folder) {
            return Some(format!("{folder}/{}", other.name));
        }
        let is_imported = |name: &&str| self.outline.imports.contains(stem(name));
        let name = names.into_iter().find(is_imported)?;
        (name != self.first_name).then(|| name.into())
    }

    /// How many folders, from the top, it shares with the other.
    fn nearness(&self, other: &Self) -> usize {
        let pairs = folder_of(self.path)
            .split('/')
            .zip(folder_of(other.path).split('/'));
        pairs.take_while(|(a, b)| a == b).count()
    }
}

/// The entry, and whatever it needs. Of two files that would do, the nearer and then the later counts.
fn parts<'a>(entry: &'a SourceFile, sources: &'a [SourceFile]) -> Vec<Part<'a>> {
    let mut others: Vec<&SourceFile> = sources
        .iter()
        .filter(|file| file.path != entry.path)
        .collect();
    others.sort_by_key(|file| file.nearness(entry));
    others.reverse();
    let mut parts = vec![Part {
        file: entry,
        aliases: Vec::new(),
    }];
    let mut given = HashSet::new();
    let mut next = 0;
    while let Some(file) = parts.get(next).map(|part| part.file) {
        next += 1;
        // A file's own name beats the name that it may be a copy of, unless there is one of each.
        for &other in &others {
            let Some(alias) = file.alias_for(other) else {
                continue;
            };
            let place = [folder_of(file.path), &alias].concat();
            if !given.insert(place.clone()) {
                continue;
            }
            match parts.iter_mut().find(|part| part.file.path == other.path) {
                Some(part) => part.aliases.push(place),
                None => parts.push(Part {
                    file: other,
                    aliases: vec![place],
                }),
            }
        }
        // Only once every included file is known can a name be called undefined.
        if next == parts.len()
            && let Some(file) = others.iter().find(|other| is_linked_with(&parts, other))
        {
            let aliases = Vec::new();
            parts.push(Part { file, aliases });
        }
    }
    parts
}

/// Whether the file defines a name that the program uses, and has no definition of.
fn is_linked_with(parts: &[Part], file: &SourceFile) -> bool {
    let files = || parts.iter().map(|part| part.file);
    let Some(language) = parts[0].file.language.filter(|language| language.links) else {
        return false;
    };
    let is_rival = file.outline.has_entry_point && !language.jvm;
    if !file.is_in(language) || is_rival || files().any(|own| own.path == file.path) {
        return false;
    }
    // A header may hold what looks like a definition, such as `int n;`, but its source is needed still.
    let is_its_header =
        |own: &SourceFile| own.language.is_none() && stem(own.name) == stem(file.name);
    let is_missing = |name: &String| {
        files().any(|own| own.outline.words.contains(name))
            && files().all(|own| !own.outline.definitions.contains(name))
    };
    let is_new = files().all(|own| own.name != file.name);
    is_new && (files().any(is_its_header) || file.outline.definitions.iter().any(is_missing))
}

/// Lays the parts out below the folder that holds them all.
fn assemble(parts: &[Part], language: &Language) -> FoundProgram {
    let entry = parts[0].file;
    if parts.len() == 1 {
        return FoundProgram::single(entry.path, language, entry.bytes);
    }
    let mut root = folder_of(entry.path);
    while !parts.iter().all(|part| part.file.path.starts_with(root)) {
        root = folder_of(root.strip_suffix('/').unwrap_or_default());
    }
    let mut sources = Sources {
        files: Tree::new(),
        named: Vec::new(),
    };
    for Part { file, aliases } in parts {
        let mut name = file.name.to_owned();
        if language.jvm {
            let text = encoding::decode(file.bytes);
            let class = super::java::public_type(&String::from_utf8_lossy(&text));
            name = class.map_or(name, |class| format!("{class}.java"));
        }
        let path = plain(&[&folder_of(file.path)[root.len()..], &name].concat());
        if aliases.is_empty() {
            sources.named.push(path.clone());
        }
        sources.files.insert(path, file.bytes.into());
    }
    // A file is also put just where another looks for it, as a project's settings would have done.
    for Part { file, aliases } in parts {
        for alias in aliases.iter().filter(|alias| !alias.contains("../")) {
            let (folder, name) = (plain(folder_of(&alias[root.len()..])), file_name(alias));
            sources.files.insert(folder + name, file.bytes.into());
        }
    }
    FoundProgram {
        paths: parts.iter().map(|part| part.file.path.into()).collect(),
        language_key: language.key.clone(),
        sources,
    }
}

/// A path that stays within its folder, and that no compiler, and no shell in a user's table, can take
/// for anything but a path.
fn plain(path: &str) -> String {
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
    use tempter_plumbing::files::{DataFile, Entry};

    /// Files as in `a.c: text | b.c: text`.
    fn listing(files: &str) -> Listing {
        let mut listing = Listing::new();
        for file in files.split(" | ") {
            let (path, text) = file.split_once(": ").unwrap();
            listing.insert(
                path.into(),
                Entry::File(DataFile::in_memory(path.into(), text.into())),
            );
        }
        listing
    }

    #[test]
    fn each_program_gets_just_the_files_that_it_needs() {
        let languages = Languages::load(None, None).unwrap();
        for (files, expected) in [
            ("main.c: int main() {} | notes.c: int other() {}", "main.c"),
            (
                "main.c: #include \"maze.h\"\nint main() { dfs(); } | maze.h: int dfs(); | dfs.c: int dfs() {}",
                "main.c maze.h dfs.c",
            ),
            (
                "a.c: extern int n; int main() { n++; } | b.c: int n;",
                "a.c b.c",
            ),
            (
                "a.c: int dfs() {} int main() { dfs(); } | old.c: int dfs() {}",
                "a.c",
            ),
            (
                "lab-3.c: #include \"lab-3.h\"\nint main() {} | lab-3.h: int n;",
                "lab-3.c lab-3.h",
            ),
            (
                "main-1.c: #include \"a.h\"\nint main() {} | a.h: 1 | a-1.h: 2",
                "main-1.c a-1.h",
            ),
            (
                "main-1.c: int main() {} | main.c.txt: int main() {}",
                "main.c.txt, main-1.c",
            ),
            (
                "1/a.c: #include \"a.h\"\nint main() {} | 1/a.h: 1 | 2/a.c: #include \"a.h\"\nint main() {} | 2/a.h: 2",
                "1/a.c 1/a.h, 2/a.c 2/a.h",
            ),
            (
                "Dog.java: class Dog { void main() { new Aid(); } } | Aid-1.java: class Aid {}",
                "Dog.java Aid-1.java",
            ),
            (
                "dog.py: from lib import aid | lib/aid.py: x = 1 | lib/__init__.py: y = 1",
                "lib/aid.py, dog.py lib/aid.py lib/__init__.py",
            ),
            ("broken.c: int mian() {}", "broken.c"),
        ] {
            let found = programs(&listing(files), &languages);
            let found: Vec<String> = found
                .iter()
                .map(|program| program.paths.join(" "))
                .collect();
            assert_eq!(found.join(", "), expected, "{files}");
        }
    }

    #[test]
    fn a_project_links_every_source_but_rivals_and_those_that_are_included() {
        let languages = Languages::load(None, None).unwrap();
        for (files, expected) in [
            (
                "z/main.c: int main() {} | a.c: int f() {} | test.c: int main() {}",
                Ok("z/main.c a.c"),
            ),
            (
                "a.c: #include \"b.c\"\nint main() {} | b.c: int f() {}",
                Ok("a.c"),
            ),
            ("dog.py: import aid | aid.py: x = 1", Ok("dog.py")),
            ("main.py: x = 1 | test.py: import main", Ok("main.py")),
            ("a.py: x = 1 | b.py: x = 2", Err("cannot tell")),
            (
                "$(x).c: int main() {} | b.c: int n;",
                Err("cannot be named"),
            ),
        ] {
            match (project(&listing(files), &languages), expected) {
                (Ok(found), Ok(named)) => assert_eq!(found.sources.named.join(" "), named),
                (Err(cause), Err(words)) => assert!(cause.contains(words), "{cause}"),
                _ => panic!("{files}"),
            }
        }
    }

    #[test]
    fn a_plain_path_stays_inside_and_is_no_option() {
        for (path, expected) in [
            ("lib/迷宫.c", "lib/迷宫.c"),
            ("../-o$(x).c", "_../_-o__x_.c"),
        ] {
            assert_eq!(plain(path), expected);
        }
    }
}
