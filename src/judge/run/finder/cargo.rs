//! Rust: a file and its modules, and the library of its Cargo package.

use super::imports::add_imported;
use super::selection::Selection;
use super::source_file::{Files, SourceFile};
use crate::run::manifests::{CARGO, Package};

pub fn select<'a>(entry: &'a SourceFile, files: &'a Files) -> Selection<'a> {
    let mut selection = Selection::of(entry);
    if let Some(manifest) = files.manifest_of(entry, CARGO) {
        selection.put(manifest, manifest.place());
        let place = Package::read(&manifest.bytes)
            .map(|package| manifest.folder.clone() + &package.library_root);
        for library in files
            .sources
            .iter()
            .filter(|file| Some(file.place()) == place)
        {
            selection.put(library, library.place());
        }
    }
    add_imported(&mut selection, files);
    selection
}
