//! What is known of a class apart from its download, and helps to read that.

use std::collections::HashSet;

use super::{Layout, Sender};
use crate::names;
use crate::sheet::{COLUMNS_SEARCHED, Sheet};

#[derive(Default)]
pub struct Hints {
    /// From `--layout`.
    pub required: Option<Layout>,
    /// That of the worksheet, or of an earlier download.
    pub expected: Option<Layout>,
    /// The name of the download itself, which may be one student's folder.
    pub own_name: String,
    /// Those of a gradebook, in lower case.
    site_ids: HashSet<String>,
    known: HashSet<String>,
}

impl Hints {
    /// Any cell may be a student's id or name, and so may any two that are next to each other.
    pub fn learn_sheet(&mut self, sheet: &Sheet) {
        for row in &sheet.rows {
            let cells = &row.cells[..row.cells.len().min(COLUMNS_SEARCHED)];
            for cell in cells {
                self.learn_name(cell);
            }
            for pair in cells.windows(2) {
                self.learn_name(&pair.join(" "));
            }
        }
    }

    pub fn learn_site_id(&mut self, id: &str) {
        self.site_ids.insert(id.to_lowercase());
    }

    pub fn learn_sender(&mut self, sender: &Sender) {
        self.learn_name(&sender.id);
        self.learn_name(&sender.name);
    }

    pub(super) fn learn_name(&mut self, name: &str) {
        self.known.extend(names::name_keys(name));
    }

    pub(super) fn knows(&self, text: &str) -> bool {
        self.known.contains(&names::key(text))
    }

    pub(super) fn knows_id(&self, id: &str) -> bool {
        self.site_ids.contains(&id.to_lowercase()) || (self.site_ids.is_empty() && self.knows(id))
    }

    pub(super) fn knows_part_of(&self, label: &str) -> bool {
        let phrases = names::phrases(&names::words(label));
        phrases
            .iter()
            .any(|phrase| self.known.contains(&phrase.key))
    }
}
