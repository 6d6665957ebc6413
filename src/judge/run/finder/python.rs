//! Python: a script, and the modules and packages that it imports.

use super::selection::Selection;
use super::source_file::{Files, SourceFile, parent, plain};
use tempter_plumbing::files::{folder_of, stem};

const PACKAGE_FILE: &str = "__init__.py";
const NAMES_IN_STRINGS: [&str; 3] = ["import_module", "__import__", "__all__"];

pub fn select<'a>(entry: &'a SourceFile, files: &'a Files) -> Selection<'a> {
    let mut selection = Selection::of(entry);
    let mut modules = files.around(entry);
    modules.retain(|file| file.is_in_language_of(entry));
    let levels = imports_of(entry)
        .iter()
        .map(|name| level(name))
        .max()
        .unwrap_or(0);
    // Only a module that is started by its name can import from its own package.
    if levels > 0 && !entry.folder.is_empty() {
        let is_package = |folder: &str| {
            modules
                .iter()
                .any(|it| it.folder == folder && it.name == PACKAGE_FILE)
        };
        let mut root = above(&entry.folder, levels);
        while !root.is_empty() && is_package(root) {
            root = parent(root);
        }
        let path = [&entry.folder[root.len()..], stem(&entry.place())].concat();
        selection.search_in(root);
        selection.module = Some(path.replace('/', "."));
        add_module(&mut selection, root, &path, &modules);
    }

    let mut next = 0;
    while let Some(part) = selection.parts.get(next).cloned() {
        next += 1;
        // What is imported by a name in a string is not known, so it may be any module beside the file.
        if NAMES_IN_STRINGS
            .iter()
            .any(|word| part.file.facts().words.contains(*word))
        {
            for file in modules
                .iter()
                .filter(|file| file.folder == part.file.folder)
            {
                selection.put(file, file.place());
            }
        }
        for name in imports_of(part.file) {
            let path = name.trim_start_matches('.').replace('.', "/");
            if name.starts_with('.') {
                let package = above(folder_of(&part.place), level(&name) - 1);
                add_module(&mut selection, package, &path, &modules);
            } else if let Some(root) = root_for(&path, entry, &modules) {
                add_module(&mut selection, &root, &path, &modules);
                if root != entry.folder || selection.module.is_some() {
                    selection.search_in(&root);
                }
            }
        }
    }
    selection
}

fn imports_of(file: &SourceFile) -> Vec<String> {
    file.outline().map(|it| it.imports()).unwrap_or_default()
}

/// How many dots the name begins with.
fn level(name: &str) -> usize {
    name.len() - name.trim_start_matches('.').len()
}

fn above(folder: &str, levels: usize) -> &str {
    (0..levels).fold(folder, |folder, _| parent(folder))
}

/// Its own name, and the name that it may be a copy of.
fn places(file: &SourceFile) -> [String; 2] {
    [file.place(), file.folder.clone() + &plain(&file.first_name)]
}

/// The folder from which the path leads to a module. It is the script's own, or else the nearest, as an editor or
/// the script itself may have added to `sys.path`.
fn root_for(path: &str, entry: &SourceFile, modules: &[&SourceFile]) -> Option<String> {
    let endings = [format!("{path}.py"), format!("{path}/{PACKAGE_FILE}")];
    let mut roots = Vec::new();
    for place in modules.iter().flat_map(|file| places(file)) {
        let root = endings.iter().find_map(|ending| place.strip_suffix(ending));
        roots.extend(
            root.filter(|it| it.is_empty() || it.ends_with('/'))
                .map(String::from),
        );
    }
    let own = roots.iter().find(|root| **root == entry.folder);
    own.or(roots.first()).cloned()
}

/// With the `__init__.py` of each package on the way to it.
fn add_module<'a>(
    selection: &mut Selection<'a>,
    root: &str,
    path: &str,
    modules: &[&'a SourceFile],
) {
    let mut wanted = vec![format!("{root}{path}.py")];
    let mut folder = root.to_owned();
    for name in path.split('/') {
        folder.extend([name, if name.is_empty() { "" } else { "/" }]);
        wanted.push(format!("{folder}{PACKAGE_FILE}"));
    }
    for place in wanted {
        if let Some(file) = modules.iter().find(|file| places(file).contains(&place)) {
            selection.put(file, place);
        }
    }
}
