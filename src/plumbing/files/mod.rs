//! The one reader of folders and archives.
//!
//! It gives a listing in which every name has an entry, so that the caller can account for each.
//! Nothing is unpacked to disk, so an archive's paths can do no harm.

mod archive;
mod budget;
mod data_file;
mod name;
mod reader;

pub use data_file::DataFile;
pub use name::{Junk, extension, file_name, folder_of, is_archive, stem};
pub use reader::{Purpose, Reader};

use std::collections::BTreeMap;

/// By path, with `/` between the parts. A folder's path ends in `/`.
pub type Listing = BTreeMap<String, Entry>;

#[derive(Clone)]
pub enum Entry {
    File(DataFile),
    /// An inner archive that was opened is one too.
    Folder,
    /// A file that the caller has no use for.
    Unwanted,
    /// What lies within a folder of junk is not listed.
    Junk(Junk),
    /// Why a wanted file could not be read, in words that are safe to print.
    Unreadable(String),
}

impl Entry {
    /// The contents of a file that is in memory.
    pub fn bytes(&self) -> Option<&[u8]> {
        match self {
            Self::File(file) => file.held(),
            _ => None,
        }
    }
}
