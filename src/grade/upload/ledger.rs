//! What tempter has written for upload. It cannot know which of that was uploaded, so a mark on the site
//! is its own if it is any that may have been.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::worksheet::{Grade, Participant, Worksheet};

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    /// By the site's id.
    rows: BTreeMap<String, Account>,
    /// Whether a sheet has been written from the present worksheet.
    has_sheet: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct Account {
    /// Each share of the full mark that the site may have from us, the oldest first.
    shares: Vec<f64>,
    /// Those from the adjustments.
    comments: BTreeSet<String>,
    /// What the first sheet from the present worksheet gave them.
    first: Option<Offer>,
    /// Whether any sheet since has given them something else.
    has_changed: bool,
}

/// Our part of a row.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub share: f64,
    pub sentences: Vec<String>,
    pub comment: Option<String>,
}

impl Ledger {
    pub fn is_ours(&self, worksheet: &Worksheet, participant: &Participant) -> bool {
        let mut shares = self
            .rows
            .get(&participant.entry.id)
            .into_iter()
            .flat_map(|it| &it.shares);
        participant.grade == Grade::Empty
            || shares.any(|&share| worksheet.shows(&participant.grade, share))
    }

    /// Whether the worksheet shows a mark of ours, or a sheet from it has had one.
    pub fn may_be_on_site(&self, worksheet: &Worksheet, participant: &Participant) -> bool {
        let is_offered = self
            .rows
            .get(&participant.entry.id)
            .is_some_and(|it| it.first.is_some() || it.has_changed);
        self.is_ours(worksheet, participant) && (is_offered || participant.grade != Grade::Empty)
    }

    pub fn comments(&self, id: &str) -> BTreeSet<String> {
        self.rows
            .get(id)
            .map(|it| it.comments.clone())
            .unwrap_or_default()
    }

    /// Notes what a sheet gives a student, and says whether their row has changed at any time since the first
    /// sheet. A mark that only agrees with the teacher's is not `ours`, and so cannot be changed later.
    pub fn offer(&mut self, id: &str, offer: Offer, is_ours: bool) -> bool {
        let account = self.rows.entry(id.into()).or_default();
        if is_ours && account.shares.last() != Some(&offer.share) {
            account.shares.push(offer.share);
        }
        account.comments.extend(offer.comment.clone());
        if self.has_sheet {
            account.has_changed |= account.first.as_ref() != Some(&offer);
        } else {
            account.first = Some(offer);
        }
        account.has_changed
    }

    pub fn close_sheet(&mut self) {
        self.has_sheet = true;
    }

    /// Learns from a fresh worksheet which of our marks the site has moved past.
    pub fn take_in(&mut self, fresh: &Worksheet, earlier: Option<&Worksheet>) {
        let earlier = earlier.map(Worksheet::by_id).unwrap_or_default();
        for now in fresh
            .participants
            .iter()
            .filter(|it| it.grade != Grade::Empty)
        {
            let Some(account) = self.rows.get_mut(&now.entry.id) else {
                continue;
            };
            let shares = &mut account.shares;
            let is_shown = |share: &f64| fresh.shows(&now.grade, *share);
            // The mark is as it was, though it has been saved since, and we have offered another. So the
            // teacher may have uploaded that, and put this one back.
            let is_put_back = shares.last().is_some_and(|last| !is_shown(last))
                && earlier
                    .get(now.entry.id.as_str())
                    .is_some_and(|was| was.grade == now.grade && was.graded != now.graded);
            let outdated = shares.iter().position(is_shown).filter(|_| !is_put_back);
            shares.drain(..outdated.unwrap_or(shares.len()));
        }
        for account in self.rows.values_mut() {
            (account.first, account.has_changed) = (None, false);
        }
        self.has_sheet = false;
    }
}
