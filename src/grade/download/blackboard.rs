//! `ASSIGNMENT_USERNAME_attempt_DATE_FILE`, and a receipt for each attempt that ends in `DATE.txt`. The
//! word `attempt` is translated, and both the assignment and the username may hold `_`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use super::claim::{Claim, Claims, Reading, find_part};
use super::{Hints, Layout, Sender, SenderDoubt};
use tempter_plumbing::encoding;
use tempter_plumbing::files::Listing;

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?<prefix>.+?_.+?)_(?<word>[^_]+)_(?<date>[0-9]{4}(?:-[0-9]{2}){5})(?:_|(?<receipt>\.txt$))")
        .expect("the pattern is valid")
});

struct Receipt {
    username: String,
    name: String,
}

pub fn read(files: &Listing, hints: &Hints) -> Reading {
    let mut named = Vec::new();
    // By `ASSIGNMENT_USERNAME`.
    let mut receipts: BTreeMap<String, Option<Receipt>> = BTreeMap::new();
    for (path, entry) in files {
        if let Some((found, own_name)) = find_part(&NAME, path) {
            let receipt = receipts.entry(found["prefix"].into()).or_default();
            if found.name("receipt").is_some() && receipt.is_none() {
                *receipt = entry
                    .bytes()
                    .and_then(|bytes| Receipt::read(bytes, &found["prefix"]));
            }
            named.push((path, found, own_name));
        }
    }
    let titles = titles(&receipts, hints);
    let is_borne_out = receipts.values().any(Option::is_some)
        || named
            .iter()
            .all(|(_, found, _)| &found["word"] == "attempt")
        || hints.expected == Some(Layout::Blackboard);

    let mut claims = Claims::new();
    for (path, found, own_name) in named {
        let prefix = &found["prefix"];
        let mut sender = Sender {
            is_from_site: true,
            ..Sender::default()
        };
        if let Some(receipt) = &receipts[prefix] {
            (sender.id, sender.name) = (receipt.username.clone(), receipt.name.clone());
        } else {
            let title = titles.first().map_or("", String::as_str);
            sender.id = prefix.strip_prefix(title).unwrap_or(prefix).into();
            if titles.len() > 1 {
                sender.doubt = Some(SenderDoubt::NoReceipt);
            }
        }
        let own_name = found
            .name("receipt")
            .is_none()
            .then(|| format!("{}/{own_name}", &found["date"]));
        claims.insert(path.clone(), Claim::new(sender, own_name));
    }
    Reading {
        claims,
        objection: (!is_borne_out).then_some("there is no receipt"),
    }
}

/// The readings of the assignment's title, with its `_`, that leave the most known usernames. The
/// longest is first.
fn titles(receipts: &BTreeMap<String, Option<Receipt>>, hints: &Hints) -> Vec<String> {
    let mut scores: BTreeMap<&str, usize> = BTreeMap::new();
    for (prefix, receipt) in receipts {
        for (end, _) in prefix.match_indices('_') {
            let (title, username) = prefix.split_at(end + 1);
            let is_known = receipt
                .as_ref()
                .map_or(hints.knows_id(username), |it| it.username == username);
            *scores.entry(title).or_default() += usize::from(is_known);
        }
    }
    scores.retain(|title, _| receipts.keys().all(|prefix| prefix.starts_with(title)));
    let best = scores.values().copied().max();
    let best: BTreeSet<&str> = scores
        .iter()
        .filter(|(_, score)| Some(**score) == best)
        .map(|(title, _)| *title)
        .collect();
    let mut titles: Vec<String> = best.into_iter().rev().map(String::from).collect();
    // With nobody known, there is nobody to be mistaken for.
    if scores.values().all(|&score| score == 0) {
        titles.truncate(1);
    }
    titles
}

impl Receipt {
    /// From the line `Name: First Last (username)`, in any language.
    fn read(bytes: &[u8], prefix: &str) -> Option<Self> {
        let text = String::from_utf8_lossy(&encoding::decode(bytes)).into_owned();
        let line = text.lines().find(|line| !line.trim().is_empty())?;
        let (before, username) = line
            .trim()
            .strip_suffix([')', '）'])?
            .rsplit_once(['(', '（'])?;
        let (_, name) = before.split_once([':', '：']).unwrap_or(("", before));
        prefix.ends_with(&format!("_{username}")).then(|| Self {
            username: username.into(),
            name: name.trim().into(),
        })
    }
}
