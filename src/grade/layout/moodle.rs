//! `NAME_ID_assignsubmission_file/…`. In a group assignment, the name and the id are a group's, and the
//! default group has no id. Older versions end the folder's name with `_`, or have no folder.

use std::sync::LazyLock;

use regex::Regex;

use super::{Claim, Claims, Reading, find_part};
use crate::files::Listing;
use crate::grade::sender::Sender;

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?<name>[^_]*)(?:_(?<id>[0-9]+))?_assignsubmission_[a-z]+_?")
        .expect("the pattern is valid")
});

pub fn is_senders_folder(name: &str) -> bool {
    NAME.is_match(name)
}

pub fn read(files: &Listing) -> Reading {
    let mut claims = Claims::new();
    for path in files.keys() {
        if let Some((found, own_name)) = find_part(&NAME, path) {
            let sender = Sender {
                id: found
                    .name("id")
                    .map_or(&found["name"], |id| id.as_str())
                    .into(),
                name: found["name"].into(),
                is_from_site: true,
                ..Sender::default()
            };
            claims.insert(
                path.clone(),
                Claim {
                    sender,
                    own_name: Some(own_name.into()),
                },
            );
        }
    }
    Reading {
        claims,
        objection: None,
    }
}
