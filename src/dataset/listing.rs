//! The files of a folder or an archive, by name.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::Path;

use bytesize::ByteSize;

use super::DataFile;
use super::data_file::INPUT_LIMIT;
use super::pairing::is_named_as_test;
use crate::plumbing::archive::{self, MOST_FILES, Packing, Unpacker};
use crate::plumbing::error::{Context, Error, Result};
use crate::plumbing::notes::Notes;
use crate::plumbing::{encoding, escape};

/// A larger file in an archive is unpacked only if its name says that it is data.
const LARGEST_UNKNOWN_FILE: ByteSize = ByteSize::mib(32);

/// By their path below the data's root, with `/` between the parts.
pub type Listing = BTreeMap<String, DataFile>;

/// What editors and operating systems leave behind. The one hidden file that matters is let through.
fn is_litter(name: &str) -> bool {
    (name.starts_with('.') && ![".timelimit", ".."].contains(&name)) || name == "__MACOSX"
}

pub fn of_folder(folder: &Path, notes: &dyn Notes) -> Result<Listing> {
    let is_wanted =
        |path: &Path| !is_litter(&path.file_name().unwrap_or_default().to_string_lossy());
    let name_of = |path: &Path| encoding::path_name(path.strip_prefix(folder).unwrap_or(path));
    let mut listing = Listing::new();
    let walk = walkdir::WalkDir::new(folder)
        .follow_links(true)
        .min_depth(1);
    for entry in walk
        .into_iter()
        .filter_entry(|entry| is_wanted(entry.path()))
    {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => match error.path() {
                Some(path) if !is_wanted(path) => continue,
                Some(path) if path.is_symlink() => {
                    passed_over(
                        &name_of(path),
                        "a link that leads nowhere, or in a circle",
                        notes,
                    )?;
                    continue;
                }
                _ => return Err(error).at("read", folder),
            },
        };
        let name = name_of(entry.path());
        if entry.file_type().is_file() {
            if let Some(twin) = listing.insert(name, DataFile::at(entry.path())) {
                let name = escape::visible(twin.label);
                return Err(Error::Invalid(format!(
                    "two files are named {name}, in different encodings"
                )));
            }
        } else if !entry.file_type().is_dir() {
            notes.remark(format!(
                "left out {}: not a regular file",
                escape::visible(name)
            ));
        }
        if listing.len() > MOST_FILES {
            return Err(archive::too_many_files()).at("read", folder);
        }
    }
    Ok(listing)
}

/// A test that cannot be read is an error. Anything else is only mentioned.
fn passed_over(name: &str, reason: &str, notes: &dyn Notes) -> Result<()> {
    let shown = escape::visible(name);
    if is_named_as_test(name) {
        return Err(Error::Invalid(format!("{shown} is {reason}")));
    }
    notes.remark(format!("left out {shown}: {reason}"));
    Ok(())
}

pub fn of_archive(
    file: &DataFile,
    packing: Packing,
    unpacker: &mut Unpacker,
    notes: &dyn Notes,
) -> Result<Listing> {
    match file.path() {
        Some(path) => unpack(
            File::open(path).at("read", path)?,
            &file.label,
            packing,
            unpacker,
            notes,
        ),
        None => unpack(
            Cursor::new(file.bytes(INPUT_LIMIT)?),
            &file.label,
            packing,
            unpacker,
            notes,
        ),
    }
}

fn unpack(
    source: impl Read + Seek,
    label: &str,
    packing: Packing,
    unpacker: &mut Unpacker,
    notes: &dyn Notes,
) -> Result<Listing> {
    let is_wanted = |name: &str, size: ByteSize| {
        if name.split('/').any(is_litter) {
            return false;
        }
        let is_data =
            is_named_as_test(name) || Packing::of(name).is_some() || name.ends_with(".xml");
        if size > LARGEST_UNKNOWN_FILE && !is_data {
            notes.remark(format!(
                "left out {}: over {LARGEST_UNKNOWN_FILE}",
                escape::visible(name)
            ));
            return false;
        }
        true
    };
    let unpacked = unpacker
        .unpack(packing, source, &is_wanted)
        .at("read", label.as_ref())?;
    for link in &unpacked.broken_links {
        passed_over(link, "a link to no file of its archive", notes)?;
    }
    let mut listing = Listing::new();
    for (name, bytes) in unpacked.files {
        let file = DataFile::in_memory(format!("{label}/{name}"), bytes);
        listing.insert(name, file);
    }
    Ok(listing)
}
