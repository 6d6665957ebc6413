//! Reads a folder that holds one program.

use std::path::Path;

use super::{Finder, FoundProgram, Languages, SOURCE_LIMIT, is_wanted};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::files::{Entry, Purpose, Reader};

const MAX_FILES: usize = 1000;

impl FoundProgram {
    pub fn in_folder(folder: &Path, languages: &Languages) -> Result<Self> {
        let invalid =
            |cause: String| Error::Invalid(escape::visible(cause)).within(escape::path(folder));
        let limit_for = |name: &str| is_wanted(name, languages).then_some(SOURCE_LIMIT);
        let listing = Reader::new(Purpose::Contents, &limit_for).read(folder)?;
        let sizes: Vec<usize> = listing
            .values()
            .filter_map(Entry::bytes)
            .map(<[u8]>::len)
            .collect();
        if sizes.len() > MAX_FILES || sizes.iter().sum::<usize>() as u64 > SOURCE_LIMIT.as_u64() {
            return Err(invalid(format!(
                "it is over the limit of {MAX_FILES} files and {SOURCE_LIMIT} for one program"
            )));
        }
        for (name, entry) in &listing {
            if let Entry::Unreadable(cause) = entry
                && is_wanted(name, languages)
                && !folder.join(name).is_symlink()
            {
                return Err(invalid(format!("cannot read {name}: {cause}")));
            }
        }
        Finder::new(&listing, languages).project().map_err(invalid)
    }
}
