//! The files among which tests are looked for.

use bytesize::ByteSize;

use super::DataFiles;
use super::pairing::{self, is_named_as_test};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::files::{Entry, Junk, Listing, is_archive};
use tempter_plumbing::notes::Notes;

/// The most that is read of an input file. `solve` streams, and has no limit.
pub const INPUT_LIMIT: ByteSize = ByteSize::mib(256);
/// The most that is read of answers, or of a program's saved output.
pub const ANSWER_LIMIT: ByteSize = ByteSize::mib(128);
/// A larger file in an archive is unpacked only if its name says that it is data.
const UNKNOWN_FILE_LIMIT: ByteSize = ByteSize::mib(32);

pub fn limit_for(name: &str) -> Option<ByteSize> {
    let is_data = is_named_as_test(name) || is_archive(name) || name.ends_with(".xml");
    // The reader's own budget is the limit for data.
    Some(if is_data {
        ByteSize(u64::MAX)
    } else {
        UNKNOWN_FILE_LIMIT
    })
}

/// A test that cannot be read is an error. Anything else is only mentioned.
pub fn readable(listing: Listing, label: &str, notes: &dyn Notes) -> Result<DataFiles> {
    let mut files = DataFiles::new();
    let mut unreadable = Vec::new();
    for (name, entry) in listing {
        match entry {
            Entry::File(file) => {
                files.insert(name, file);
            }
            Entry::Unreadable(cause) => unreadable.push((name, cause)),
            Entry::Junk(junk @ Junk::Generated) => unreadable.push((name, junk.reason().into())),
            Entry::Folder | Entry::Unwanted | Entry::Junk(Junk::Hidden) => {}
        }
    }
    for (name, cause) in unreadable {
        let pattern = pairing::pattern(&name);
        let is_numbered_like_others =
            pattern != name && files.keys().any(|other| pairing::pattern(other) == pattern);
        let shown = escape::visible(&name);
        if is_named_as_test(&name) || is_archive(&name) || is_numbered_like_others {
            let label = escape::visible(label);
            return Err(Error::Invalid(format!(
                "cannot read {label}: {shown}: {cause}"
            )));
        }
        notes.remark(format!("left out {shown}: {cause}"));
    }
    Ok(files)
}
