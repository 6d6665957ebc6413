//! `submission_ID/…`, beside a file that says who sent each submission, and when.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::claim::{Claim, Reading};
use super::{Handin, Sender};
use crate::Moment;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::files::{Entry, Listing, file_name, folder_of};
use tempter_plumbing::{encoding, escape};

pub const METADATA: &str = "submission_metadata.yml";

#[derive(Deserialize)]
struct Submission {
    #[serde(rename = ":submitters")]
    submitters: Vec<Submitter>,
    #[serde(rename = ":created_at")]
    created_at: Option<String>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    sid: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

pub fn read(files: &Listing) -> Result<Reading> {
    let mut reading = Reading::default();
    let found = files.iter().filter(|(path, _)| file_name(path) == METADATA);
    let Some((path, entry)) = found.min_by_key(|(path, _)| path.len()) else {
        return Ok(reading);
    };
    // One that lies within a student's work is not the site's.
    let root = folder_of(path);
    if files
        .keys()
        .any(|other| !other.starts_with(root) && !root.starts_with(folder_of(other)))
    {
        return Ok(reading);
    }
    let submissions =
        parse(entry).map_err(|cause| Error::Invalid(cause).within(escape::visible(path)))?;
    for path in files.keys() {
        let Some(inner) = path.strip_prefix(root) else {
            continue;
        };
        let (key, own_name) = inner.split_once('/').unwrap_or_default();
        let Some(submission) = submissions.get(key) else {
            continue;
        };
        let mut senders = submission
            .submitters
            .iter()
            .filter_map(|it| it.sender(key, submission));
        if let Some(sender) = senders.next() {
            let claim = Claim {
                sender,
                partners: senders.collect(),
                own_name: Some(own_name.into()),
            };
            reading.claims.insert(path.clone(), claim);
        }
    }
    Ok(reading)
}

fn parse(entry: &Entry) -> std::result::Result<BTreeMap<String, Submission>, String> {
    if let Entry::Unreadable(cause) = entry {
        return Err(cause.clone());
    }
    // The file holds the autograder's results too, which for a large class are over the parser's usual budget.
    let options = serde_saphyr::options! { budget: None };
    let text = encoding::source_text(entry.bytes().unwrap_or_default());
    serde_saphyr::from_str_with_options(&text, options).map_err(|error| {
        escape::visible(
            error
                .to_string()
                .lines()
                .next()
                .unwrap_or_default()
                .trim_start_matches("error: "),
        )
    })
}

impl Submitter {
    fn sender(&self, key: &str, submission: &Submission) -> Option<Sender> {
        let mut ids = [&self.sid, &self.email, &self.name].into_iter().flatten();
        Some(Sender {
            id: ids.find(|id| !id.trim().is_empty())?.trim().into(),
            name: self.name.clone().unwrap_or_default(),
            email: self.email.clone(),
            team: (submission.submitters.len() > 1).then(|| key.into()),
            is_from_site: true,
            handin: Handin {
                time_sent: submission.created_at.as_deref().and_then(Moment::read),
                ..Handin::default()
            },
            ..Sender::default()
        })
    }
}
