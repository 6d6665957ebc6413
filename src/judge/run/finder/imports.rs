//! Languages whose compiler is given one file, and finds the others by itself.
//!
//! There is no grammar for these here. A file that is taken along for nothing does no harm, so any word of a line
//! that imports will do.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::selection::Selection;
use super::source_file::{Files, SourceFile, plain};
use crate::run::languages::Dialect;
use crate::run::manifests::NODE;
use tempter_plumbing::files::{file_name, stem};

/// A file with one of these stems is imported by the name of its folder.
const FOLDER_STEMS: [&str; 2] = ["mod", "index"];

static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(import|from|require|mod|include|path)\b.*|\b[Uu](ses|SES)\b[^;]*")
        .expect("the pattern is valid")
});

pub fn select<'a>(entry: &'a SourceFile, files: &'a Files) -> Selection<'a> {
    let mut selection = Selection::of(entry);
    add_imported(&mut selection, files);
    let is_for_node = entry
        .language
        .is_some_and(|it| it.interpreters.iter().any(|name| name == "node"));
    // It says whether the scripts are ES modules.
    if let Some(manifest) = files.manifest_of(entry, NODE).filter(|_| is_for_node) {
        selection.put(manifest, manifest.place());
    }
    selection
}

pub fn add_imported<'a>(selection: &mut Selection<'a>, files: &'a Files) {
    let mut next = 0;
    while let Some(importer) = selection.parts.get(next).map(|part| part.file) {
        next += 1;
        let text = importer.text();
        let lines = IMPORT.find_iter(&text).map(|line| line.as_str());
        let words =
            lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)));
        let words: BTreeSet<String> = words.map(str::to_lowercase).collect();
        let is_imported = |name: &str| words.contains(&name.to_lowercase());
        let mut others = files.around(importer);
        others.retain(|file| {
            file.is_in_language_of(importer)
                && !file.has_main()
                && !file.is_in_tests_beside(importer)
        });
        for file in others {
            let is_folders = FOLDER_STEMS.contains(&stem(file.name))
                && is_imported(file_name(file.folder.trim_end_matches('/')));
            let name = [file.name, &file.first_name]
                .into_iter()
                .find(|name| is_folders || is_imported(stem(name)));
            let Some(name) = name else {
                continue;
            };
            selection.put(file, file.folder.clone() + &plain(name));
            if importer
                .language
                .is_some_and(|it| it.dialect == Some(Dialect::Pascal))
            {
                selection.search_in(&file.folder);
            }
        }
    }
}
