//! One student of the class list.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Attempt, Evidence};
use crate::adjustments::Adjustment;
use crate::doubt::{OwnerDoubt, UnreadFile};
use crate::download::Sender;
use crate::remark::Remark;
use crate::worksheet::Participant;

#[derive(Default)]
pub struct Student {
    pub id: String,
    pub name: String,
    pub roster_id: Option<String>,
    pub group: Option<String>,
    /// Whether `id` is the site's, so that the site takes a mark under it.
    pub is_on_site: bool,
    /// Their row of the worksheet.
    pub participant: Option<Participant>,
    /// What names them, and nobody else, in `adjustments.csv`.
    pub handle: String,
    pub work: Vec<Work>,
    pub evidence: Vec<Evidence>,
    /// For a row that is only some work, which may be any student's.
    pub stray: Option<Stray>,
    pub remarks: Vec<Remark>,
    /// The programs that may count, the oldest first as far as names tell.
    pub attempts: Vec<Attempt>,
    /// Why there is no attempt. It is safe to print.
    pub no_program: Option<String>,
    /// Every file of theirs.
    pub files: Vec<String>,
    pub unread: Vec<UnreadFile>,
    /// A file of code that may be their solution, and is in no attempt.
    pub unjudged: Option<String>,
    pub adjustment: Adjustment,
    pub(super) was_marked_before: bool,
    pub(super) other_ids: Vec<String>,
}

/// What one sender has sent, as a student's.
#[derive(Clone)]
pub struct Work {
    /// A group's is shared by its members.
    pub sender: Arc<Sender>,
    pub tie: Tie,
}

/// What makes it theirs.
#[derive(Clone, Copy, PartialEq)]
pub enum Tie {
    Own,
    Group,
    /// A line of the adjustments, which may take points for it too.
    Given {
        has_change: bool,
    },
}

pub struct Stray {
    pub doubt: OwnerDoubt,
    /// The handle of the student whose it most likely is.
    pub likely_owner: Option<String>,
    pub(super) likely_index: Option<usize>,
}

impl Student {
    /// Each id under which the teacher may know them.
    pub(super) fn ids(&self) -> impl Iterator<Item = &String> {
        [&self.id]
            .into_iter()
            .chain(&self.roster_id)
            .chain(&self.other_ids)
    }

    /// What they sent through the site.
    pub fn site_work(&self) -> Option<&Work> {
        self.work.iter().find(|work| work.sender.is_from_site)
    }

    /// Their group's work, if they have no other. Its page may then go to the whole group.
    pub fn only_groups_work(&self) -> Option<&Sender> {
        match &self.work[..] {
            [
                Work {
                    sender,
                    tie: Tie::Group,
                },
            ] => Some(sender),
            _ => None,
        }
    }

    pub fn files_besides(&self, used: &[String]) -> Vec<String> {
        let used: BTreeSet<&String> = used.iter().collect();
        self.files
            .iter()
            .filter(|file| !used.contains(file))
            .cloned()
            .collect()
    }

    /// Whether the teacher has looked at the work, and said what counts.
    pub fn is_settled(&self) -> bool {
        self.adjustment.score.is_some() || self.adjustment.program.is_some()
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
