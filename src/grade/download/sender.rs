//! Who sent something, and what they sent.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Dating;
use crate::Moment;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    Moodle,
    Canvas,
    Blackboard,
    Gradescope,
    // A folder, an archive or a file for each student.
    #[default]
    Plain,
}

impl Layout {
    pub fn title(self) -> &'static str {
        match self {
            Self::Moodle => "Moodle",
            Self::Canvas => "Canvas",
            Self::Blackboard => "Blackboard",
            Self::Gradescope => "Gradescope",
            Self::Plain => "plain",
        }
    }

    /// Whether it is a site's that has a worksheet to fill in.
    pub fn takes_marks(self) -> bool {
        matches!(self, Self::Moodle | Self::Canvas | Self::Blackboard)
    }
}

/// A student, a group, or only a name on a file.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sender {
    /// The site's id, or else the name of the file or folder.
    pub id: String,
    /// Empty if the download gives none.
    pub name: String,
    pub email: Option<String>,
    /// The same for all who sent one submission together, where the site names each of them.
    pub team: Option<String>,
    /// Whether the site named these files, and not a person.
    pub is_from_site: bool,
    pub doubt: Option<SenderDoubt>,
    /// Whether the names of the files say so.
    pub is_late: bool,
    pub handin: Handin,
    /// What that has replaced, the oldest first.
    pub earlier: Vec<Handin>,
    pub dating: Dating,
    /// Whether it is in the download of this run.
    #[serde(skip)]
    pub is_in_download: bool,
}

/// Why a sender's id may be wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SenderDoubt {
    NoReceipt,
    Anonymous,
    /// It came under this name, which other work had before it.
    SameNameAs(String),
}

/// What a sender has sent at one time.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Handin {
    /// By the names that the student gave them. On Blackboard, each attempt is a folder.
    pub files: BTreeMap<String, SentFile>,
    /// Canvas's id of one of them, by which it takes feedback.
    pub attachment: Option<u64>,
    pub time_sent: Option<Moment>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SentFile {
    /// The hash of its bytes.
    Content(String),
    /// Why, in words that are safe to print.
    Unreadable(String),
    /// It is of a kind that holds no program.
    Unwanted,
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

    /// No two of a class have the same.
    pub fn key(&self) -> (bool, String) {
        (self.is_from_site, self.id.clone())
    }
}

impl Handin {
    /// A file that either had no use for makes no difference. With another table of languages, that may be another.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let is_same_file = |path: &String| {
            let [own, others] = [self, other].map(|it| it.files.get(path));
            own == others || [own, others].contains(&Some(&SentFile::Unwanted))
        };
        (self.attachment, self.time_sent) == (other.attachment, other.time_sent)
            && self
                .files
                .keys()
                .chain(other.files.keys())
                .all(is_same_file)
    }
}
