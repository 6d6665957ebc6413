//! `NAME_ID_assignsubmission_file/…`. In a group assignment, the name and the id are a group's, and the
//! default group has no id. Older versions end the folder's name with `_`, or have no folder.

use std::sync::LazyLock;

use regex::Regex;

use super::Sender;
use super::claim::{Claim, Claims, Reading, find_part};
use tempter_plumbing::files::Listing;

static NAME: LazyLock<Regex> = LazyLock::new(|| pattern("[^_]*", ""));
/// A group's name may hold `_`. So may a file of another site that only ends like Moodle's, so here
/// nothing may follow.
static WHOLE_NAME: LazyLock<Regex> = LazyLock::new(|| pattern(".*?", "$"));

fn pattern(name: &str, end: &str) -> Regex {
    Regex::new(&format!(
        "^(?<name>{name})(?:_(?<id>[0-9]+))?_assignsubmission_[a-z]+_?{end}"
    ))
    .expect("the pattern is valid")
}

pub fn is_senders_folder(name: &str) -> bool {
    NAME.is_match(name) || WHOLE_NAME.is_match(name)
}

pub fn read(files: &Listing) -> Reading {
    let mut claims = Claims::new();
    for path in files.keys() {
        let readings = [&NAME, &WHOLE_NAME].map(|pattern| find_part(pattern, path));
        let outermost = readings
            .into_iter()
            .flatten()
            .max_by_key(|(_, rest)| rest.len());
        if let Some((found, own_name)) = outermost {
            let sender = Sender {
                id: found
                    .name("id")
                    .map_or(&found["name"], |id| id.as_str())
                    .into(),
                name: found["name"].into(),
                is_from_site: true,
                ..Sender::default()
            };
            claims.insert(path.clone(), Claim::new(sender, Some(own_name.into())));
        }
    }
    Reading {
        claims,
        objection: None,
    }
}
