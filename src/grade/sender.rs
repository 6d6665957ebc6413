//! A download, sorted by who sent each file, as far as the download itself says.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::files::{DataFile, Entry, Listing};
use crate::run::Skipped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    Moodle,
    Canvas,
    Blackboard,
    /// A folder, an archive or a file for each student.
    Plain,
}

impl Layout {
    pub fn title(self) -> &'static str {
        match self {
            Self::Moodle => "Moodle",
            Self::Canvas => "Canvas",
            Self::Blackboard => "Blackboard",
            Self::Plain => "plain",
        }
    }
}

pub struct Download {
    pub layout: Layout,
    /// Why that layout was taken. It is safe to print.
    pub evidence: String,
    pub senders: Vec<Sender>,
    /// Files that are nobody's.
    pub skipped: Vec<Skipped>,
}

/// A student, a group, or only a name on a file.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sender {
    /// The site's id, or else the name of the file or folder.
    pub id: String,
    /// Empty if the download gives none.
    pub name: String,
    /// Whether the site named these files, and not a person.
    pub is_from_site: bool,
    /// Why the id may be wrong.
    pub doubt: Option<String>,
    pub is_late: bool,
    /// Whether it is kept from an earlier download, and missing from this one.
    #[serde(skip)]
    pub is_kept: bool,
    /// By the names that the student gave them. On Blackboard, each attempt is a folder.
    #[serde(serialize_with = "store_files", deserialize_with = "load_files")]
    pub files: Listing,
}

impl Sender {
    /// What it is called while it is no student's. An id alone could be another student's.
    pub fn label(&self) -> String {
        if self.name.is_empty() || self.name == self.id {
            self.id.clone()
        } else {
            format!("{}_{}", self.name, self.id)
        }
    }
}

impl Download {
    /// Adds the senders of an earlier download that this one lacks.
    pub fn keep(&mut self, earlier: Vec<Sender>) {
        let key = |sender: &Sender| (sender.is_from_site, sender.id.clone());
        let present: std::collections::HashSet<_> = self.senders.iter().map(key).collect();
        for sender in earlier {
            if !present.contains(&key(&sender)) {
                self.senders.push(Sender {
                    is_kept: true,
                    ..sender
                });
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredFile {
    /// Each byte as one character, since a source may be in any encoding.
    Bytes(String),
    Unreadable(String),
    Unwanted,
}

fn store_files<S: Serializer>(files: &Listing, serializer: S) -> Result<S::Ok, S::Error> {
    let stored = |entry: &Entry| match (entry, entry.bytes()) {
        (_, Some(bytes)) => StoredFile::Bytes(bytes.iter().copied().map(char::from).collect()),
        (Entry::Unreadable(cause), _) => StoredFile::Unreadable(cause.clone()),
        _ => StoredFile::Unwanted,
    };
    serializer.collect_map(files.iter().map(|(path, entry)| (path, stored(entry))))
}

fn load_files<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Listing, D::Error> {
    let mut files = Listing::new();
    for (path, stored) in BTreeMap::<String, StoredFile>::deserialize(deserializer)? {
        let entry = match stored {
            StoredFile::Bytes(text) => {
                let bytes = text.chars().map(|byte| byte as u8).collect();
                Entry::File(DataFile::in_memory(path.clone(), bytes))
            }
            StoredFile::Unreadable(cause) => Entry::Unreadable(cause),
            StoredFile::Unwanted => Entry::Unwanted,
        };
        files.insert(path, entry);
    }
    Ok(files)
}
