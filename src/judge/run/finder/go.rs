//! Go: the files of one folder, and the packages of its module that they import.

use super::linking::{each_left_out, without_earlier_copies};
use super::selection::Selection;
use super::source_file::{Files, SourceFile};
use crate::run::manifests::{GO, module_name};

pub fn selections<'a>(entry: &'a SourceFile, files: &'a Files) -> Vec<Selection<'a>> {
    let is_built =
        |file: &&SourceFile| file.is_in_language_of(entry) && !file.name.ends_with("_test.go");
    let others = without_earlier_copies(files.around(entry).into_iter().filter(is_built));
    let (beside, elsewhere): (Vec<&SourceFile>, Vec<_>) =
        others.iter().partition(|it| it.folder == entry.folder);
    let helpers: Vec<&SourceFile> = beside.iter().copied().filter(|it| !it.has_main()).collect();
    let with = |linked: &[&'a SourceFile]| {
        let mut selection = Selection::of(entry);
        linked.iter().for_each(|file| selection.link(file));
        if let Some(manifest) = files.manifest_of(entry, GO) {
            add_packages(&mut selection, manifest, &elsewhere);
        }
        selection
    };
    let mut selections = vec![with(&helpers), with(&[]), with(&beside)];
    selections.extend(each_left_out(&helpers).map(|linked| with(&linked)));
    selections
}

fn add_packages<'a>(
    selection: &mut Selection<'a>,
    manifest: &'a SourceFile,
    sources: &[&'a SourceFile],
) {
    let Some(module) = module_name(&manifest.bytes) else {
        return;
    };
    let mut next = 0;
    while let Some(text) = selection.parts.get(next).map(|part| part.file.text()) {
        next += 1;
        for file in sources {
            let Some(folder) = file.folder.strip_prefix(&manifest.folder) else {
                continue;
            };
            let path = format!("{module}/{folder}");
            if text.contains(&format!("\"{}\"", path.trim_end_matches('/'))) {
                selection.put(manifest, manifest.place());
                selection.put(file, file.place());
            }
        }
    }
}
