//! The class as the record keeps it: all that has been sent, and the newest lists. Adding to it loses nothing.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::download::{Dating, Layout, Sender, SenderDoubt};
use crate::sheet::Sheet;
use crate::worksheet::Worksheet;
use tempter_plumbing::error::Result;
use tempter_plumbing::hash::sha256;

#[derive(Default, Serialize, Deserialize)]
pub struct Class {
    pub layout: Layout,
    pub senders: Vec<Sender>,
    pub roster: Option<Sheet>,
    pub worksheet: Option<Sheet>,
    /// The gradebook's column, by its id.
    pub column: Option<String>,
    /// By the fingerprint of each worksheet that has been given, when each copy of it was saved.
    pub worksheets: BTreeMap<String, BTreeSet<SystemTime>>,
    /// The fingerprints of the site's downloads, each with the time at which it was saved.
    pub downloads: BTreeSet<String>,
}

impl Class {
    pub fn read_worksheet(&self) -> Result<Option<Worksheet>> {
        let read = |sheet| Worksheet::read(sheet, self.column.as_deref(), &self.senders);
        self.worksheet.as_ref().map(read).transpose()
    }

    /// Adds the senders of a download, and gives the labels of those whose work there is older than what is
    /// kept. `unproven` are the labels that do not say whose work they are on.
    pub fn add(
        &mut self,
        download: Vec<Sender>,
        saved: SystemTime,
        worksheet: Option<&Worksheet>,
        unproven: &HashSet<String>,
    ) -> Vec<String> {
        let times = worksheet.map(Worksheet::times_sent);
        let from_site = download.iter().filter(|it| it.is_from_site);
        let handins: Vec<_> = from_site.map(|it| (&it.id, &it.handin)).collect();
        // The very file of an earlier run, as from the shell's history, says nothing of the site today.
        let is_repeated = !self
            .downloads
            .insert(sha256(serde_json::json!([saved, handins]).to_string()));

        let mut senders: BTreeMap<_, _> = self.senders.drain(..).map(|it| (it.key(), it)).collect();
        let mut outdated = Vec::new();
        for mut new in download {
            new.is_in_download = true;
            if !new.is_from_site && unproven.contains(&new.id.to_lowercase()) {
                keep_apart(&mut new, &senders);
            }
            let Some(kept) = senders.get_mut(&new.key()) else {
                senders.insert(new.key(), new);
                continue;
            };
            let is_same = kept.handin.is_same_as(&new.handin);
            // On Moodle, a student may go back to earlier files. The other sites give each upload an id or a date.
            let was_replaced = kept.earlier.iter().any(|it| it.is_same_as(&new.handin));
            if new.is_from_site
                && !is_same
                && was_replaced
                && (is_repeated || self.layout != Layout::Moodle)
            {
                outdated.push(new.label());
                continue;
            }
            let time = times
                .as_ref()
                .and_then(|time_of| time_of(kept))
                .filter(|_| !is_repeated);
            new.dating = kept.dating.clone().after_download(is_same, time);
            new.earlier = std::mem::take(&mut kept.earlier);
            new.earlier.extend((!is_same).then(|| kept.handin.clone()));
            *kept = new;
        }
        self.senders = senders.into_values().collect();
        outdated
    }

    /// A worksheet that comes after some work has that work's time, whichever time it is.
    pub fn expect_any_time(&mut self) {
        for sender in &mut self.senders {
            if let Dating::Awaited { outdated } = &mut sender.dating {
                *outdated = None;
            }
        }
    }

    pub fn forget_worksheet(&mut self) {
        (self.worksheet, self.worksheets) = Default::default();
        self.downloads.clear();
        for sender in &mut self.senders {
            sender.dating = Dating::default();
        }
    }

    /// Gives the worksheet's time to each piece of the site's work that has been waiting for one.
    pub fn date(&mut self, worksheet: &Worksheet) {
        if self.layout != Layout::Moodle {
            return;
        }
        let time_of = worksheet.times_sent();
        for sender in self.senders.iter_mut().filter(|it| it.is_from_site) {
            if let (Dating::Awaited { outdated }, Some(time)) = (&sender.dating, time_of(sender))
                && outdated.as_ref() != Some(&time)
            {
                sender.dating = Dating::Known(time);
            }
        }
    }
}

/// Two people may both call their file `dog.c`. So other work under such a label gets a label of its own.
fn keep_apart(new: &mut Sender, senders: &BTreeMap<(bool, String), Sender>) {
    let label = new.id.clone();
    for copy in 2.. {
        if senders
            .get(&new.key())
            .is_none_or(|kept| kept.handin.is_same_as(&new.handin))
        {
            return;
        }
        new.id = format!("{label} ({copy})");
        new.doubt = Some(SenderDoubt::SameNameAs(label.clone()));
    }
}
