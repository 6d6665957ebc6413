//! The record's worksheet is the newest that it has been given, and is of one assignment.

use std::time::SystemTime;

use crate::download::Sender;
use crate::record::Record;
use crate::sheet::Sheet;
use crate::upload::Ledger;
use crate::worksheet::Worksheet;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::notes::Notes;

pub const NEW_FOLDER: &str = "A folder is one assignment's record, so use a new one";

/// `given` comes with the time at which its file was saved. `senders` are the kept ones and the new ones.
pub fn choose(
    given: Option<(Sheet, SystemTime)>,
    column: Option<&str>,
    senders: &[Sender],
    record: &mut Record,
    notes: &dyn Notes,
) -> Result<()> {
    let class = &mut record.class;
    let kept = class.read_worksheet()?;
    let Some(sheet) = given
        .as_ref()
        .map(|(sheet, _)| sheet)
        .or(class.worksheet.as_ref())
    else {
        class.column = column.map(String::from).or(class.column.take());
        return Ok(());
    };
    let in_kept_column = Worksheet::read(sheet, class.column.as_deref(), senders);
    let (new, in_kept_column) = match column {
        Some(_) => (
            Worksheet::read(sheet, column, senders)?,
            in_kept_column.ok(),
        ),
        None => (
            in_kept_column.map_err(|error| with_assignment(error, kept.as_ref()))?,
            None,
        ),
    };
    if let Some(kept) = kept.as_ref().or(in_kept_column.as_ref())
        && let Some(cause) = new.difference_from(kept, &class.senders)
    {
        return Err(Error::Invalid(format!(
            "{} {}. {NEW_FOLDER}",
            sheet.label,
            escape::visible(cause)
        )));
    }
    class.column = new.assignment.clone().map(|(id, _)| id);
    let label = sheet.label.clone();
    let Some((sheet, saved)) = given else {
        notes.remark(format!("using {label} as it was in an earlier run"));
        return Ok(());
    };

    // A migrated folder has not noted its worksheet yet.
    class
        .worksheets
        .entry(kept.as_ref().unwrap_or(&new).fingerprint())
        .or_default();
    let is_known = class.worksheets.contains_key(&new.fingerprint());
    let is_same_file = !class
        .worksheets
        .entry(new.fingerprint())
        .or_default()
        .insert(saved);
    match &kept {
        Some(kept) if kept.fingerprint() == new.fingerprint() => {}
        Some(kept)
            if is_same_file
                || new.is_older_than(kept)
                || (is_known && !is_safer(&new, kept, &record.ledger)) =>
        {
            notes.warn(format!("{label} is older than the worksheet of an earlier run, so that one is used; --reset worksheet forgets it"));
            return Ok(());
        }
        _ => {
            class.expect_any_time();
            record.ledger.take_in(&new, kept.as_ref());
        }
    }
    class.worksheet = Some(sheet);
    Ok(())
}

/// A file that says just what an earlier one said is a copy of it, or else the site has gone back to that state.
/// It is taken only if it protects a mark by hand, and the kept one protects none that it lacks.
fn is_safer(new: &Worksheet, kept: &Worksheet, ledger: &Ledger) -> bool {
    let protects_more = |own: &Worksheet, other: &Worksheet| {
        let others = other.by_id();
        let mut by_hand = own
            .participants
            .iter()
            .filter(|it| !ledger.is_ours(own, it));
        by_hand.any(|it| {
            others
                .get(it.entry.id.as_str())
                .is_none_or(|same| ledger.is_ours(other, same))
        })
    };
    protects_more(new, kept) && !protects_more(kept, new)
}

fn with_assignment(error: Error, kept: Option<&Worksheet>) -> Error {
    match kept.and_then(|it| it.assignment.as_ref()) {
        Some((id, title)) => error.within(escape::visible(format!(
            "this folder is for \"{title}\" ({id})"
        ))),
        None => error,
    }
}
