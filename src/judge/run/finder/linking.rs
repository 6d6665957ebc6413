//! Languages in which every source is named to the compiler: C, C++, Java, Kotlin and C#.

use std::collections::BTreeSet;

use super::selection::Selection;
use super::source_file::{Files, SourceFile, plain};
use crate::run::Language;
use crate::run::sources::resolved;
use tempter_plumbing::files::{file_name, folder_of};

/// These describe a package, and hold no code. Two of one name would clash.
const DESCRIPTIONS: [&str; 2] = ["AssemblyInfo.cs", "module-info.java"];
/// More than the finder tries.
const MAX_LEFT_OUT: usize = 8;

/// With a grammar, the first has just the files that define what the entry uses. The others go by folders.
pub fn selections<'a>(
    entry: &'a SourceFile,
    language: &Language,
    files: &'a Files,
) -> Vec<Selection<'a>> {
    let is_linkable = |file: &&SourceFile| {
        let fits = file.is_in(language)
            || (language.is_cpp() && file.language.is_some_and(Language::is_c));
        fits && !DESCRIPTIONS.contains(&file.name)
    };
    let others: Vec<&SourceFile> = files
        .around(entry)
        .into_iter()
        .filter(is_linkable)
        .collect();
    // In Java, any class may have a `main`. Elsewhere a second one may be in a comment, or under `#if`.
    let helpers: Vec<&SourceFile> = others.iter().copied().filter(|it| !it.has_main()).collect();
    let with = |linked: &[&'a SourceFile]| {
        let mut selection = Selection::of(entry);
        include_headers(&mut selection, 0, files);
        for file in linked {
            link(&mut selection, file, files);
        }
        selection
    };
    let by_names = |among: &[&'a SourceFile]| {
        let mut selection = with(&[]);
        let mut untried = among.to_vec();
        while let Some(index) = first_needed(&untried, &selection) {
            link(&mut selection, untried.remove(index), files);
        }
        selection
    };
    let within = |folder: &str| {
        let is_inside =
            |file: &&SourceFile| file.folder.starts_with(folder) && !file.is_test_beside(entry);
        without_earlier_copies(helpers.iter().copied().filter(is_inside))
    };

    let mut selections = Vec::new();
    if language.syntax().is_some() {
        selections.push(by_names(if language.jvm { &others } else { &helpers }));
    }
    let root = files.root_of(entry).unwrap_or_default();
    let mut project = within(files.root_of(entry).unwrap_or(&entry.folder));
    project.retain(|file| files.root_of(file) == files.root_of(entry));
    selections.extend([
        with(&project),
        with(&[]),
        with(&within(root)),
        with(&within("")),
        with(&helpers),
    ]);
    let is_beside = |file: &&SourceFile| file.folder == entry.folder;
    selections.push(match language.syntax() {
        Some(_) => by_names(&others),
        None => with(&Vec::from_iter(others.iter().copied().filter(is_beside))),
    });
    selections.extend(each_left_out(&project).map(|linked| with(&linked)));
    selections
}

/// Any one of them may be a draft that does not compile.
pub fn each_left_out<T: Clone>(files: &[T]) -> impl Iterator<Item = Vec<T>> {
    (0..files.len().min(MAX_LEFT_OUT)).map(|index| [&files[..index], &files[index + 1..]].concat())
}

/// The later ones come first.
pub fn without_earlier_copies<'a>(
    files: impl Iterator<Item = &'a SourceFile<'a>>,
) -> Vec<&'a SourceFile<'a>> {
    let mut seen = BTreeSet::new();
    files
        .filter(|file| seen.insert((&file.folder, &file.first_name)))
        .collect()
}

/// The first of the files that defines a name which the selection uses, and has no definition of.
fn first_needed(files: &[&SourceFile], selection: &Selection) -> Option<usize> {
    let facts = || selection.files().map(SourceFile::facts);
    let is_missing = |name: &String| {
        let is_external = facts().any(|it| it.names.external.contains(name));
        facts().any(|it| it.words.contains(name))
            && facts().all(|it| !it.names.given.contains(name))
            && (is_external || facts().all(|it| !it.names.own.contains(name)))
    };
    files
        .iter()
        .position(|file| file.facts().names.given.iter().any(is_missing))
}

fn link<'a>(selection: &mut Selection<'a>, file: &'a SourceFile, files: &'a Files) {
    // A source that another includes is compiled already.
    if !selection.has(file) {
        let first_new = selection.parts.len();
        selection.link(file);
        include_headers(selection, first_new, files);
    }
}

/// Adds all that the parts from `next` on include, as an include path or a project's settings would find it.
fn include_headers<'a>(selection: &mut Selection<'a>, mut next: usize, files: &'a Files) {
    while let Some(part) = selection.parts.get(next).cloned() {
        next += 1;
        let includes = part
            .file
            .outline()
            .map(|it| it.includes())
            .unwrap_or_default();
        for include in includes {
            let written = include.trim_matches(['"', '<', '>']);
            let path = written.replace('\\', "/");
            let Some(header) = header_for(&path, include.starts_with('"'), part.file, files) else {
                continue;
            };
            let place = header.folder.clone() + &plain(file_name(&path));
            let beside = resolved(&[folder_of(&part.place), written].concat());
            let search = place
                .strip_suffix(written)
                .filter(|it| it.is_empty() || it.ends_with('/'));
            match (search, beside) {
                (_, Some(beside)) if beside == place && include.starts_with('"') => {
                    selection.put(header, place)
                }
                (Some(folder), _) => {
                    selection.search_in(folder);
                    selection.put(header, place);
                }
                // A site may have flattened its folders. A header that includes itself would go on for ever.
                (None, Some(beside)) if !selection.has(header) => selection.put(header, beside),
                (None, _) => selection.put(header, place),
            }
        }
    }
}

/// Windows does not tell upper case from lower.
fn header_for<'a>(
    path: &str,
    is_quoted: bool,
    includer: &SourceFile,
    files: &'a Files,
) -> Option<&'a SourceFile<'a>> {
    let wanted = file_name(path);
    let is_named = |file: &&SourceFile| {
        (file.name.eq_ignore_ascii_case(wanted) || file.first_name.eq_ignore_ascii_case(wanted))
            && file.language.is_none_or(Language::is_c)
            && *file != includer
    };
    // Between brackets, a name is the library's unless the project has an include path for it.
    let is_reachable = |file: &&SourceFile| {
        is_quoted
            || file.folder.split('/').any(|it| it == "include")
            || files
                .root_of(file)
                .is_some_and(|root| includer.folder.starts_with(root))
    };
    let beside = resolved(&[&includer.folder, folder_of(path)].concat());
    let named = files.sources.iter().filter(is_named).filter(is_reachable);
    named.max_by_key(|file| {
        (
            Some(&file.folder) == beside.as_ref(),
            file.folder.ends_with(folder_of(path)),
            file.shared_folder(includer).len(),
        )
    })
}
