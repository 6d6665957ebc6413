//! A folder, an archive or a file for each student, under whatever name a person gave it.

use std::collections::BTreeSet;

use super::claim::{Claim, Claims};
use super::{Hints, Sender};
use tempter_judge::run::{self, Languages};
use tempter_plumbing::files::{Entry, Listing, extension, is_archive, stem};

/// A loose file with one of these extensions is the teacher's.
const TEACHERS: [&str; 7] = ["csv", "xls", "xlsx", "md", "in", "ans", "out"];

/// Each path comes with the part of it that is to be read.
pub fn read(
    paths: &[(&str, &str)],
    files: &Listing,
    hints: &Hints,
    languages: &Languages,
) -> Claims {
    // Beside a site's own folders, a lone folder is a student's.
    let root = if paths.len() == files.len() {
        class_root(files, hints, languages)
    } else {
        String::new()
    };
    let inner = paths
        .iter()
        .filter_map(|(path, part)| Some((*path, part.strip_prefix(&root)?)));
    let has_file_students = inner
        .clone()
        .any(|(_, part)| !part.contains('/') && is_work(part, languages));
    let mut claims = Claims::new();
    for (path, part) in inner {
        let (top, below) = part.split_once('/').unzip();
        let top = top.unwrap_or(part);
        let (id, own_name) = match below {
            Some(below) if !is_archive(top) => (top, below),
            _ if is_work(top, languages) || (has_file_students && !is_teachers(top)) => {
                (label_of(top), part)
            }
            _ => continue,
        };
        if !id.is_empty() {
            let sender = Sender {
                id: id.into(),
                ..Sender::default()
            };
            claims.insert(path.into(), Claim::new(sender, Some(own_name.into())));
        }
    }
    claims
}

pub fn is_work(path: &str, languages: &Languages) -> bool {
    is_archive(path) || run::may_be_source(path, languages)
}

fn is_teachers(name: &str) -> bool {
    TEACHERS.contains(&extension(name).as_str()) || name.to_lowercase().starts_with("readme")
}

fn label_of(file: &str) -> &str {
    let name = file
        .strip_suffix(".txt")
        .filter(|name| name.contains('.'))
        .unwrap_or(file);
    stem(name).trim_end_matches(".tar")
}

/// The names of the files and folders that lie directly in `folder`. A folder's ends in `/`.
fn top_names<'a>(files: &'a Listing, folder: &str) -> BTreeSet<&'a str> {
    let inner = files.keys().filter_map(|path| path.strip_prefix(folder));
    inner
        .filter_map(|path| path.split_inclusive('/').next())
        .collect()
}

/// The folder that holds the students: below any that only wrap it, or LemonLime's `source`.
fn class_root(files: &Listing, hints: &Hints, languages: &Languages) -> String {
    let mut root = String::new();
    loop {
        let names = top_names(files, &root);
        if names.contains("source/")
            && names
                .iter()
                .any(|name| *name == "data/" || extension(name) == "cdf")
        {
            return root + "source/";
        }
        let (folders, loose): (Vec<&str>, Vec<&str>) =
            names.iter().partition(|name| name.ends_with('/'));
        let [only] = folders[..] else {
            return root;
        };
        let folder = format!("{root}{only}");
        // A program beside the folder is a student's, unless the class is known to be inside.
        let is_known = |name: &&str| hints.knows_part_of(stem(name.trim_end_matches('/')));
        let holds_the_class =
            top_names(files, &folder).iter().any(is_known) && !names.iter().any(is_known);
        let has_work_beside = loose.iter().any(|name| is_work(name, languages)) && !holds_the_class;
        if has_work_beside || is_students_folder(files, &folder, only, hints, Some(languages)) {
            return root;
        }
        root = folder;
    }
}

/// Whether the download itself is one student's folder.
pub fn is_one_students(files: &Listing, hints: &Hints) -> bool {
    !hints.own_name.is_empty() && is_students_folder(files, "", &hints.own_name, hints, None)
}

/// Whether a folder that stands alone is one student's, and not the class's. With `languages`, it is
/// enough that its files make only one program.
fn is_students_folder(
    files: &Listing,
    folder: &str,
    name: &str,
    hints: &Hints,
    languages: Option<&Languages>,
) -> bool {
    let names = top_names(files, folder);
    if names
        .iter()
        .any(|name| hints.knows_part_of(stem(name.trim_end_matches('/'))))
    {
        return false;
    }
    let is_of_a_project = |name: &&str| *name == "src/" || stem(name).eq_ignore_ascii_case("main");
    let has_folders = names
        .iter()
        .any(|name| name.ends_with('/') && *name != "src/");
    let Some(languages) = languages else {
        let is_known = hints.knows(name) && names.len() == 1;
        return !has_folders
            && (is_known
                || names
                    .iter()
                    .all(|name| is_of_a_project(name) || extension(name) == "h"));
    };
    if hints.knows_part_of(name)
        || names.contains("src/")
        || (!has_folders && names.iter().any(is_of_a_project))
    {
        return true;
    }
    let inside = files
        .iter()
        .filter(|(path, entry)| path.starts_with(folder) && !matches!(entry, Entry::Folder));
    let inside: Listing = inside
        .map(|(path, entry)| (path.clone(), entry.clone()))
        .collect();
    let is_one_program = |lead: &run::Lead| {
        let program = lead.program();
        program.paths.len() > 1
            && program.paths.len()
                == inside
                    .keys()
                    .filter(|path| is_work(path, languages))
                    .count()
    };
    !has_folders
        && (inside.len() <= 1
            || run::Finder::new(&inside, languages)
                .leads()
                .iter()
                .any(is_one_program))
}
