//! Reads a folder that holds one program.

use std::path::Path;

use super::submission::is_executable;
use super::{Language, Languages, SOURCE_LIMIT, Sources, finder};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::files::{self, Entry, Purpose, Reader, is_archive};

const MAX_FILES: usize = 1000;
/// Extensions of what a build leaves behind.
const COMPILED: [&str; 10] = [
    "o", "obj", "exe", "out", "class", "jar", "pyc", "ppu", "pdb", "ipch",
];

impl Sources {
    pub fn of_project<'a>(folder: &Path, languages: &'a Languages) -> Result<(&'a Language, Self)> {
        let invalid =
            |cause: String| Error::Invalid(escape::visible(cause)).within(escape::path(folder));
        let limit_for = |name: &str| {
            let is_compiled = COMPILED.contains(&files::extension(name).as_str())
                || (!name.contains('.') && is_executable(&folder.join(name)));
            (!is_compiled && !is_archive(name)).then_some(SOURCE_LIMIT)
        };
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
                && finder::may_be_source(name, languages)
                && !folder.join(name).is_symlink()
            {
                return Err(invalid(format!("cannot read {name}: {cause}")));
            }
        }
        let found = finder::project(&listing, languages).map_err(invalid)?;
        Ok((languages.named(&found.language_key), found.sources))
    }
}
