//! Whose each file of a download is. A site's layout is taken only if the download as a whole fits it.

mod blackboard;
mod canvas;
mod moodle;
mod plain;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::roster::COLUMNS_SEARCHED;
use super::sender::{Download, Layout, Sender};
use super::{KeptClass, Worksheet, names, online_text};
use crate::files::{DataFile, Entry, Listing, stem};
use crate::plumbing::wording::count;
use crate::plumbing::{encoding, escape};
use crate::run::{Languages, Skipped};

const SITES: [Layout; 3] = [Layout::Moodle, Layout::Blackboard, Layout::Canvas];

/// What is known apart from the download.
#[derive(Default)]
pub struct Hints {
    /// From `--layout`.
    pub required: Option<Layout>,
    /// That of the worksheet, or of an earlier download.
    expected: Option<Layout>,
    /// The name of the download itself, which may be one student's folder.
    pub own_name: String,
    known: HashSet<String>,
    /// Those of a gradebook, in lower case.
    site_ids: HashSet<String>,
}

impl Hints {
    /// The first class that has a worksheet or senders says which layout to expect.
    pub fn from_classes<'a>(classes: impl IntoIterator<Item = &'a KeptClass>) -> Self {
        let mut hints = Self::default();
        for class in classes {
            let of_senders = (!class.senders.is_empty()).then_some(class.layout);
            hints.expected = hints
                .expected
                .or(class.worksheet.as_ref().and_then(Worksheet::site_of))
                .or(of_senders);
            let entries = class
                .worksheet
                .iter()
                .chain(&class.roster)
                .filter_map(Worksheet::entries_of);
            hints
                .site_ids
                .extend(entries.flatten().map(|entry| entry.id.to_lowercase()));
            // Any cell may be a student's id or name, and so may any two that are next to each other.
            for row in class
                .roster
                .iter()
                .chain(&class.worksheet)
                .flat_map(|sheet| &sheet.rows)
            {
                let cells = &row.cells[..row.cells.len().min(COLUMNS_SEARCHED)];
                for text in cells
                    .iter()
                    .cloned()
                    .chain(cells.windows(2).map(|pair| pair.join(" ")))
                {
                    hints.learn_name(&text);
                }
            }
            for sender in &class.senders {
                hints.learn_name(&sender.id);
                hints.learn_name(&sender.name);
            }
        }
        hints
    }

    fn learn_name(&mut self, name: &str) {
        self.known.extend(names::name_keys(name));
    }

    fn knows(&self, text: &str) -> bool {
        self.known.contains(&names::key(text))
    }

    fn knows_id(&self, id: &str) -> bool {
        self.site_ids.contains(&id.to_lowercase()) || (self.site_ids.is_empty() && self.knows(id))
    }

    pub fn knows_part_of(&self, label: &str) -> bool {
        let phrases = names::phrases(&names::words(label));
        phrases
            .iter()
            .any(|phrase| self.known.contains(&phrase.key))
    }
}

/// What one path says.
#[derive(Default)]
struct Claim {
    /// Without files.
    sender: Sender,
    /// `None` for the site's own record of a submission.
    own_name: Option<String>,
}

/// By path.
type Claims = BTreeMap<String, Claim>;

/// A site's reading of the download.
struct Reading {
    claims: Claims,
    /// Why the names may look like the site's only by chance.
    objection: Option<&'static str>,
}

pub fn sort(mut files: Listing, hints: &Hints, languages: &Languages) -> Download {
    let mut skipped = Vec::new();
    for (path, entry) in files.extract_if(.., |_, entry| matches!(entry, Entry::Junk(_))) {
        if let Entry::Junk(junk) = entry {
            skipped.push(skip(&path, junk.reason()));
        }
    }
    if moodle::is_senders_folder(&hints.own_name) || plain::is_one_students(&files, hints) {
        files = files
            .into_iter()
            .map(|(path, entry)| (format!("{}/{path}", hints.own_name), entry))
            .collect();
    }
    let (layout, evidence, mut claims) = choose(&files, hints, languages);
    let unclaimed = unclaimed(&files, &claims, layout, languages);
    claims.extend(plain::read(&unclaimed, &files, hints, languages));

    let mut download = Download {
        layout,
        evidence,
        senders: Vec::new(),
        skipped: Vec::new(),
    };
    let mut senders: BTreeMap<(bool, String), Sender> = BTreeMap::new();
    for (path, entry) in files {
        let Some(Claim {
            sender: claimed,
            own_name,
        }) = claims.remove(&path)
        else {
            if !matches!(entry, Entry::Folder) {
                download
                    .skipped
                    .push(skip(&path, "it belongs to no student"));
            }
            continue;
        };
        let is_late = claimed.is_late;
        let sender = senders
            .entry((claimed.is_from_site, claimed.id.clone()))
            .or_insert(claimed);
        sender.is_late |= is_late;
        match own_name {
            _ if matches!(entry, Entry::Folder) => {}
            None => {}
            Some(name) => add_file(sender, name, entry, online_text::is_page(&path)),
        }
    }
    download.senders = senders.into_values().collect();
    download.skipped.extend(skipped);
    download
}

fn skip(path: &str, reason: &str) -> Skipped {
    Skipped {
        path: escape::visible(path),
        reason: reason.into(),
    }
}

fn choose(files: &Listing, hints: &Hints, languages: &Languages) -> (Layout, String, Claims) {
    let read = |site| match site {
        Layout::Moodle => moodle::read(files),
        Layout::Canvas => canvas::read(files, hints),
        Layout::Blackboard => blackboard::read(files, hints),
        Layout::Plain => Reading {
            claims: Claims::new(),
            objection: None,
        },
    };
    if let Some(layout) = hints.required {
        return (layout, "--layout says so".into(), read(layout).claims);
    }
    let mut evidence = "the names are not those of a site's download".to_owned();
    let mut sites = SITES;
    sites.sort_by_key(|&site| hints.expected != Some(site));
    for site in sites {
        let Reading {
            claims,
            mut objection,
        } = read(site);
        if claims.is_empty() {
            continue;
        }
        let others = plain::read(
            &unclaimed(files, &claims, site, languages),
            files,
            hints,
            languages,
        );
        let (named, unnamed) = (count_senders(&claims), count_senders(&others));
        if unnamed > named && hints.expected != Some(site) {
            objection = Some("most do not");
        }
        let Some(objection) = objection else {
            let evidence = format!("it fits {}", count(named, "submission"));
            return (site, evidence, claims);
        };
        evidence = format!(
            "some names look like {}'s, but {objection}; if they are, pass --layout {}",
            site.title(),
            site.title().to_lowercase()
        );
    }
    (Layout::Plain, evidence, Claims::new())
}

fn count_senders(claims: &Claims) -> usize {
    claims
        .values()
        .map(|claim| &claim.sender.id)
        .collect::<BTreeSet<_>>()
        .len()
}

/// Of what the teacher has added to a site's download, only programs are taken for somebody's work.
fn unclaimed<'a>(
    files: &'a Listing,
    claims: &Claims,
    layout: Layout,
    languages: &Languages,
) -> Vec<(&'a str, &'a str)> {
    // The folder that holds the site's names is no student's.
    let mut wrappers = BTreeSet::new();
    for (path, claim) in claims {
        let own = claim
            .own_name
            .as_deref()
            .unwrap_or_default()
            .matches('/')
            .count();
        let depth = path.matches('/').count().saturating_sub(own);
        wrappers.extend(
            path.match_indices('/')
                .take(depth)
                .map(|(end, _)| &path[..=end]),
        );
    }
    let mut paths = Vec::new();
    for path in files.keys().filter(|path| !claims.contains_key(*path)) {
        let ends = path.rmatch_indices('/').map(|(slash, _)| slash + 1);
        let start = ends
            .into_iter()
            .find(|&end| wrappers.contains(&path[..end]))
            .unwrap_or(0);
        if layout == Layout::Plain || plain::is_work(path, languages) {
            paths.push((path.as_str(), &path[start..]));
        }
    }
    paths
}

/// The first part of the path that `pattern` matches, and what follows that part.
fn find_part<'p>(pattern: &regex::Regex, path: &'p str) -> Option<(regex::Captures<'p>, &'p str)> {
    let mut rest = path;
    loop {
        let (part, below) = rest.split_once('/').unwrap_or((rest, ""));
        if let Some(found) = pattern.captures(part) {
            let after = &rest[found.get(0)?.end()..];
            return Some((found, after.trim_start_matches('/')));
        }
        if below.is_empty() {
            return None;
        }
        rest = below;
    }
}

/// Neither of two files with one name is lost.
fn add_file(sender: &mut Sender, mut name: String, mut entry: Entry, is_page: bool) {
    while sender.files.contains_key(&name) {
        name.insert_str(0, "again/");
    }
    if is_page && let Some(bytes) = entry.bytes() {
        match online_text::text_of(&String::from_utf8_lossy(&encoding::decode(bytes))) {
            Ok(text) => {
                for extension in online_text::extensions_for(&text) {
                    let name = format!("{}.{extension}", stem(&name));
                    let source = DataFile::in_memory(name.clone(), text.clone().into());
                    add_file(sender, name, Entry::File(source), false);
                }
            }
            Err(error) => entry = Entry::Unreadable(escape::visible(error.to_string())),
        }
    }
    sender.files.insert(name, entry);
}
