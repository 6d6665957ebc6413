//! `NAME[_LATE]_ID_ATTACHMENT_FILE`. People name their own files like that too, so the numbers have to
//! behave as Canvas's do. For a group, the name is the group's and the id is one member's.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use super::claim::{Claim, Claims, Reading, find_part};
use super::{Handin, Hints, Layout, Sender, SenderDoubt};
use tempter_plumbing::files::Listing;

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let sender =
        r"(?<early>LATE_)?(?:anon_(?<anon>[^_]+)|(?<name>.*?)(?<late>_LATE)?_(?<id>[0-9]+))";
    Regex::new(&format!(
        r"^{sender}_(?:(?<attachment>[0-9]+)_|(?<entry>(?:text|link)\.html)$)"
    ))
    .expect("the pattern is valid")
});

pub fn read(files: &Listing, hints: &Hints) -> Reading {
    let mut claims = Claims::new();
    let mut names_by_id: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    let mut ids_by_attachment: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for path in files.keys() {
        let Some((found, own_name)) = find_part(&NAME, path) else {
            continue;
        };
        let group = |name| found.name(name).map(|group| group.as_str());
        let id = group("id").or(group("anon")).unwrap_or_default();
        names_by_id
            .entry(id)
            .or_default()
            .insert(group("name").unwrap_or(id));
        if let Some(attachment) = group("attachment") {
            ids_by_attachment.entry(attachment).or_default().insert(id);
        }
        let sender = Sender {
            id: id.into(),
            name: group("name").unwrap_or_default().into(),
            is_from_site: true,
            doubt: group("anon").map(|_| SenderDoubt::Anonymous),
            is_late: group("late").or(group("early")).is_some(),
            handin: Handin {
                attachment: group("attachment").and_then(|id| id.parse().ok()),
                ..Handin::default()
            },
            ..Sender::default()
        };
        let own_name = Some(group("entry").unwrap_or(own_name).into());
        claims.insert(path.clone(), Claim::new(sender, own_name));
    }

    let names: BTreeSet<&str> = names_by_id.values().flatten().copied().collect();
    let is_borne_out = claims.values().any(|claim| claim.sender.is_late)
        || (hints.expected == Some(Layout::Canvas)
            && names_by_id.keys().any(|id| hints.knows_id(id)));
    let objection = if names_by_id.values().any(|names| names.len() > 1) {
        Some("one id would have several names")
    } else if ids_by_attachment.values().any(|ids| ids.len() > 1) {
        Some("several students would have one attachment")
    } else if is_borne_out {
        None
    } else if names.len() == 1 && ids_by_attachment.len() > 1 {
        Some("all of them would have one name")
    } else if ids_by_attachment.keys().any(|number| hints.knows(number)) {
        Some("the number of an attachment would be a student's id")
    } else {
        None
    };
    Reading { claims, objection }
}
