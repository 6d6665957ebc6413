//! One student of the class list.

use serde::Serialize;

use super::adjustments::Adjustment;
use super::sender::Sender;
use super::{Attempt, Moment};

/// `id`, `name`, `roster_id` and `group` are as they were found. All other text is safe to print.
#[derive(Default)]
pub struct Student {
    pub id: String,
    pub name: String,
    pub roster_id: Option<String>,
    pub group: Option<String>,
    /// Whether `id` is the site's, so that the site takes a mark under it.
    pub is_on_site: bool,
    /// Why this work is taken for this student's.
    pub evidence: Vec<String>,
    /// While it is there, the mark goes into no sheet for a site.
    pub doubt: Option<Doubt>,
    /// Why the teacher should see this one, apart from any doubt.
    pub remarks: Vec<String>,
    /// Whether the site calls the work late.
    pub is_late: bool,
    /// From the worksheet, and only with `--due`.
    pub time_sent: Option<Moment>,
    /// The programs that may count, the oldest first as far as names tell.
    pub attempts: Vec<Attempt>,
    /// Why there is no attempt.
    pub no_program: Option<String>,
    /// Every file of theirs.
    pub files: Vec<String>,
    /// Files that may have held a program, with why they were not read.
    pub unread: Vec<String>,
    /// The name and the id on the folder that the site made for this work.
    pub site_folder: Option<(String, String)>,
    /// Whether all of their work is their group's, so that its page may go to the whole group.
    pub has_only_groups_work: bool,
    pub adjustment: Adjustment,
    pub(super) other_ids: Vec<String>,
    pub(super) senders: Vec<Sender>,
}

#[derive(Clone, Serialize)]
pub struct Doubt {
    pub reason: String,
    /// The line of `adjustments.csv` that would settle it.
    pub adjustment: String,
}

impl Student {
    /// Each id under which the teacher may know them.
    pub(super) fn ids(&self) -> impl Iterator<Item = &String> {
        [&self.id]
            .into_iter()
            .chain(&self.roster_id)
            .chain(&self.other_ids)
    }

    /// A known time beats the site's word, but only with a time that is due.
    pub fn was_late(&self, attempt: Option<&Attempt>, due: Option<Moment>) -> bool {
        match (attempt.and_then(|it| it.time_sent).or(self.time_sent), due) {
            _ if self.files.is_empty() => false,
            (Some(sent), Some(due)) => sent > due,
            _ => self.is_late,
        }
    }

    pub fn files_besides(&self, used: &[String]) -> Vec<String> {
        self.files
            .iter()
            .filter(|file| !used.contains(file))
            .cloned()
            .collect()
    }

    /// The name, or the id if there is none.
    pub fn title(&self) -> &str {
        if self.name.is_empty() {
            &self.id
        } else {
            &self.name
        }
    }
}
