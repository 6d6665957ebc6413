//! Whose each file of a download is. A site's layout is taken only if the download as a whole fits it.

use std::collections::{BTreeMap, BTreeSet};

use super::claim::{Claim, Claims, Reading};
use super::{Hints, Layout, Sender, SentFile, blackboard, canvas, gradescope, moodle, plain};
use crate::contents::Contents;
use tempter_judge::run::{Languages, Skipped};
use tempter_plumbing::error::Result;
use tempter_plumbing::escape;
use tempter_plumbing::files::{Entry, Listing};
use tempter_plumbing::wording::count;

const SITES: [Layout; 4] = [
    Layout::Gradescope,
    Layout::Moodle,
    Layout::Blackboard,
    Layout::Canvas,
];

pub struct Download {
    pub layout: Layout,
    /// Why that layout was taken. It is safe to print.
    pub evidence: String,
    pub senders: Vec<Sender>,
    /// Files that are nobody's.
    pub skipped: Vec<Skipped>,
}

/// The bytes of the senders' files go to `contents`.
pub fn sort(
    mut files: Listing,
    hints: &Hints,
    languages: &Languages,
    contents: &mut Contents,
) -> Result<Download> {
    let mut junk = Vec::new();
    for (path, entry) in files.extract_if(.., |_, entry| matches!(entry, Entry::Junk(_))) {
        if let Entry::Junk(kind) = entry {
            junk.push(skip(&path, kind.reason()));
        }
    }
    if moodle::is_senders_folder(&hints.own_name) || plain::is_one_students(&files, hints) {
        files = files
            .into_iter()
            .map(|(path, entry)| (format!("{}/{path}", hints.own_name), entry))
            .collect();
    }
    let (layout, evidence, mut claims) = choose(&files, hints, languages)?;
    let unclaimed = unclaimed(&files, &claims, layout, languages);
    claims.extend(plain::read(&unclaimed, &files, hints, languages));

    let mut senders: BTreeMap<(bool, String), Sender> = BTreeMap::new();
    let mut skipped = Vec::new();
    for (path, entry) in files {
        let Some(Claim {
            sender,
            partners,
            own_name,
        }) = claims.remove(&path)
        else {
            let is_sites_own = layout == Layout::Gradescope && path.ends_with(gradescope::METADATA);
            if !matches!(entry, Entry::Folder) && !is_sites_own {
                skipped.push(skip(&path, "it belongs to no student"));
            }
            continue;
        };
        let file = own_name.and_then(|name| Some((name, sent_file(&entry, contents)?)));
        for claimed in [sender].into_iter().chain(partners) {
            let (is_late, attachment) = (claimed.is_late, claimed.handin.attachment);
            let sender = senders.entry(claimed.key()).or_insert(claimed);
            sender.is_late |= is_late;
            if let Some((name, file)) = &file {
                // Canvas shows feedback under the name of the file that it answers, so that had better be text.
                if matches!(file, SentFile::Content(_)) && !name.contains('/') {
                    sender.handin.attachment = attachment.or(sender.handin.attachment);
                }
                add_file(sender, name.clone(), file.clone());
            }
        }
    }
    skipped.extend(junk);
    Ok(Download {
        layout,
        evidence,
        senders: senders.into_values().collect(),
        skipped,
    })
}

fn sent_file(entry: &Entry, contents: &mut Contents) -> Option<SentFile> {
    match entry {
        Entry::File(_) => Some(SentFile::Content(contents.add(entry.bytes()?.into()))),
        Entry::Unreadable(cause) => Some(SentFile::Unreadable(cause.clone())),
        Entry::Unwanted => Some(SentFile::Unwanted),
        Entry::Folder | Entry::Junk(_) => None,
    }
}

fn skip(path: &str, reason: &str) -> Skipped {
    Skipped {
        path: escape::visible(path),
        reason: reason.into(),
    }
}

fn choose(
    files: &Listing,
    hints: &Hints,
    languages: &Languages,
) -> Result<(Layout, String, Claims)> {
    let read = |site| match site {
        Layout::Moodle => Ok(moodle::read(files)),
        Layout::Canvas => Ok(canvas::read(files, hints)),
        Layout::Blackboard => Ok(blackboard::read(files, hints)),
        Layout::Gradescope => gradescope::read(files),
        Layout::Plain => Ok(Reading::default()),
    };
    if let Some(layout) = hints.required {
        return Ok((layout, "--layout says so".into(), read(layout)?.claims));
    }
    let mut evidence = "the names are not those of a site's download".to_owned();
    let mut sites = SITES;
    sites.sort_by_key(|&site| hints.expected != Some(site));
    for site in sites {
        let Reading {
            claims,
            mut objection,
        } = read(site)?;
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
            return Ok((site, evidence, claims));
        };
        evidence = format!(
            "some names look like {}'s, but {objection}; if they are, pass --layout {}",
            site.title(),
            site.title().to_lowercase()
        );
    }
    Ok((Layout::Plain, evidence, Claims::new()))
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

/// Neither of two files with one name is lost.
fn add_file(sender: &mut Sender, mut name: String, file: SentFile) {
    while sender.handin.files.contains_key(&name) {
        name.insert_str(0, "again/");
    }
    sender.handin.files.insert(name, file);
}
