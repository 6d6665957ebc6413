//! A download, sorted by who sent each file, as far as the download itself says.

mod blackboard;
mod canvas;
mod claim;
mod dating;
mod gradescope;
mod hints;
mod layout;
mod moodle;
mod plain;
mod sender;
#[cfg(test)]
mod tests;

pub use dating::Dating;
pub use hints::Hints;
pub use layout::{Download, sort};
pub use sender::{Handin, Layout, Sender, SenderDoubt, SentFile};

use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use bytesize::ByteSize;
use encoding_rs::Encoding;

use super::online_text;
use tempter_judge::run::{Languages, is_wanted};
use tempter_plumbing::error::Result;
use tempter_plumbing::files::{Listing, Purpose, Reader, extension, file_name, is_archive};

const SOURCE_LIMIT: ByteSize = ByteSize::mib(1);
const INNER_ARCHIVE_LIMIT: ByteSize = ByteSize::mib(64);

/// `output` is left out, in case it lies within the folder.
pub fn read(
    class: &Path,
    output: &Path,
    languages: &Languages,
    names: Option<&'static Encoding>,
) -> Result<Listing> {
    let limit_for = |name: &str| {
        if is_archive(name) || file_name(name) == gradescope::METADATA {
            return Some(INNER_ARCHIVE_LIMIT);
        }
        let is_text = extension(name) == "txt" || online_text::is_page(name);
        (is_text || is_wanted(name, languages)).then_some(SOURCE_LIMIT)
    };
    Reader::new(Purpose::Contents, &limit_for)
        .leaving_out(output)
        .with_names_in(names)
        .read(class)
}

/// When the file was saved, or the newest file in the folder.
pub fn time_saved(class: &Path, output: &Path) -> SystemTime {
    let output = output.canonicalize().ok();
    let walk = walkdir::WalkDir::new(class).into_iter();
    let own = walk.filter_entry(|entry| {
        !entry.file_type().is_dir() || entry.path().canonicalize().ok() != output
    });
    let files = own
        .flatten()
        .filter_map(|entry| entry.path().metadata().ok())
        .filter(|it| it.is_file());
    files
        .filter_map(|file| file.modified().ok())
        .max()
        .unwrap_or(UNIX_EPOCH)
        .max(UNIX_EPOCH)
}
