//! Whose each file of a download is.

use std::collections::BTreeMap;
use std::path::Path;

use regex::Regex;
use serde::Serialize;

use super::download;
use crate::files::{Entry, Listing, Packing, extension, file_name};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::{encoding, escape};
use crate::run::{Languages, Skipped};

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    Moodle,
    Canvas,
    Blackboard,
    /// A folder, an archive or a file for each student.
    Plain,
}

/// Each is matched against one part of a path, and what it leaves is the file's own name.
const PATTERNS: [(Layout, &str); 3] = [
    (
        Layout::Moodle,
        r"^(?<name>[^_]*)_(?<id>[0-9]+)_assignsubmission_[^_]+_?",
    ),
    (
        Layout::Blackboard,
        r"^.*_(?<id>[^_]+)_attempt_(?<attempt>[0-9]{4}(-[0-9]{2}){5})_?",
    ),
    (
        Layout::Canvas,
        r"^(?<early>LATE_)?(?:anon_(?<anon>[^_]+)|(?<name>.*?)(?<late>_LATE)?_(?<id>[0-9]+))_(?:(?<attachment>[0-9]+)_|(?<entry>text|link)\.html$)",
    ),
];

#[derive(Default)]
pub struct Student {
    pub id: String,
    pub name: String,
    pub is_late: bool,
    /// By the names that the student gave them. On Blackboard, each attempt is a folder.
    pub(super) files: Listing,
}

pub struct Class {
    pub layout: Layout,
    pub students: Vec<Student>,
    /// Files that are nobody's.
    pub skipped: Vec<Skipped>,
}

/// Where a path leads.
struct Owner {
    id: String,
    name: String,
    is_late: bool,
    own_name: String,
}

pub fn read_class(path: &Path, output: &Path, languages: &Languages) -> Result<Class> {
    let mut files = download::read(path, output, languages)?;
    files.retain(|_, entry| !matches!(entry, Entry::Junk(_)));
    let site = PATTERNS.iter().map(|(layout, pattern)| {
        (
            *layout,
            Regex::new(pattern).expect("the patterns are valid"),
        )
    });
    let fits = |(layout, pattern): &(Layout, Regex)| {
        let owned = files
            .keys()
            .filter(|path| owner_on_site(*layout, pattern, path).is_some())
            .count();
        // A student's own name for a file can look like one of Canvas's by chance.
        owned > 0
            && (*layout != Layout::Canvas
                || 2 * owned > files.keys().filter(|path| !path.ends_with('/')).count())
    };
    let site = site.into_iter().find(fits);
    let root = class_root(&files);
    let has_file_students = loose_files_are_students(&files, &root, languages);

    let mut class = Class {
        layout: site.as_ref().map_or(Layout::Plain, |(layout, _)| *layout),
        students: Vec::new(),
        skipped: Vec::new(),
    };
    let mut students: BTreeMap<String, Student> = BTreeMap::new();
    for (path, content) in files {
        let on_site = site
            .as_ref()
            .and_then(|(layout, pattern)| owner_on_site(*layout, pattern, &path));
        // A program that the teacher has added to a site's download is somebody's too.
        let may_be_plain = site.is_none() || languages.for_file(path.as_ref()).is_some();
        let plain = || {
            plain_owner(
                path.strip_prefix(&root).filter(|_| may_be_plain)?,
                has_file_students,
                languages,
            )
        };
        let Some(owner) = on_site.or_else(plain) else {
            if !path.ends_with('/') {
                class.skipped.push(Skipped {
                    path: escape::visible(&path),
                    reason: "it belongs to no student".into(),
                });
            }
            continue;
        };
        let student = students.entry(owner.id.clone()).or_insert_with(|| Student {
            id: owner.id,
            name: owner.name,
            ..Student::default()
        });
        student.is_late |= owner.is_late;
        if class.layout == Layout::Blackboard && owner.own_name.ends_with("/.txt") {
            student.name = name_on_receipt(&content).unwrap_or(student.name.clone());
        } else if !owner.own_name.is_empty()
            && (!owner.own_name.ends_with('/') || matches!(content, Entry::Unreadable(_)))
        {
            student.files.insert(owner.own_name, content);
        }
    }
    if students.is_empty() {
        return Err(Error::Invalid(format!(
            "no student's work is in {}",
            escape::path(path)
        )));
    }
    class.students = students.into_values().collect();
    Ok(class)
}

fn owner_on_site(layout: Layout, pattern: &Regex, path: &str) -> Option<Owner> {
    let mut rest = path;
    loop {
        let part = rest.split('/').next()?;
        if let Some(found) = pattern.captures(part) {
            let group = |name| found.name(name).map(|group| group.as_str());
            let id = group("id").or(group("anon"))?;
            let own_name = rest[found.get(0)?.end()..].trim_start_matches('/');
            let own_name = match (layout, group("entry")) {
                (Layout::Blackboard, _) => format!("{}/{own_name}", group("attempt")?),
                (_, Some(entry)) => format!("{entry}.html"),
                _ => own_name.into(),
            };
            let is_late = group("late").or(group("early")).is_some();
            return Some(Owner {
                id: id.into(),
                name: group("name").unwrap_or(id).into(),
                is_late,
                own_name,
            });
        }
        rest = rest.split_once('/')?.1;
    }
}

/// From the line `Name: First Last (username)`.
fn name_on_receipt(receipt: &Entry) -> Option<String> {
    let bytes = receipt.bytes()?;
    let text = String::from_utf8_lossy(&encoding::decode(bytes)).into_owned();
    let line = text.lines().find_map(|line| line.strip_prefix("Name:"))?;
    Some(
        line.rsplit_once('(')
            .map_or(line, |(name, _)| name)
            .trim()
            .into(),
    )
}

/// The folder that holds the students: below any that only wrap it, or LemonLime's `source`.
fn class_root(files: &Listing) -> String {
    let mut root = String::new();
    loop {
        let inner: Vec<&str> = files
            .keys()
            .filter_map(|path| path.strip_prefix(&root))
            .filter(|path| !path.is_empty())
            .collect();
        let has = |wanted: &dyn Fn(&str) -> bool| inner.iter().any(|path| wanted(path));
        if has(&|path| path.starts_with("source/"))
            && has(&|path| path.starts_with("data/") || extension(path) == "cdf")
        {
            return root + "source/";
        }
        let Some((first, _)) = inner.iter().find_map(|path| path.split_once('/')) else {
            return root;
        };
        let folder = format!("{first}/");
        let is_alone = inner
            .iter()
            .all(|path| path.starts_with(&folder) || *path == first);
        // A folder with a single file in it is a class of one.
        if !is_alone
            || inner
                .iter()
                .filter(|path| path.len() > folder.len())
                .count()
                < 2
        {
            return root;
        }
        root += &folder;
    }
}

/// Whether a file at the top that is no program, such as `bob.pdf`, is taken for a student's.
fn loose_files_are_students(files: &Listing, root: &str, languages: &Languages) -> bool {
    let mut loose = files
        .keys()
        .filter_map(|path| path.strip_prefix(root))
        .filter(|path| !path.contains('/'));
    loose.any(|name| is_work(name, languages))
}

fn is_work(name: &str, languages: &Languages) -> bool {
    Packing::of(name).is_some()
        || languages
            .for_file(name.trim_end_matches(".txt").as_ref())
            .is_some()
}

fn plain_owner(path: &str, has_file_students: bool, languages: &Languages) -> Option<Owner> {
    let (top, inner) = path.split_once('/').unzip();
    let top = top.unwrap_or(path);
    let is_file = inner.is_none() || Packing::of(top).is_some();
    let mut id = top;
    if is_file {
        let is_teachers = ["csv", "xls", "xlsx", "md", "in", "ans", "out"]
            .contains(&extension(top).as_str())
            || top.to_lowercase().starts_with("readme");
        if !is_work(top, languages) && (!has_file_students || is_teachers) {
            return None;
        }
        let name = file_name(top).trim_end_matches(".txt");
        id = name
            .rsplit_once('.')
            .map_or(name, |(stem, _)| stem)
            .trim_end_matches(".tar");
    }
    let own_name = if is_file { path } else { inner? };
    (!id.is_empty()).then(|| Owner {
        id: id.into(),
        name: id.into(),
        is_late: false,
        own_name: own_name.into(),
    })
}
