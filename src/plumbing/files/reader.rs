//! Lists a folder or an archive.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;

use bytesize::ByteSize;
use encoding_rs::Encoding;

use super::archive::{self, Member, NAME_TWICE, Source};
use super::budget::Budget;
use super::{DataFile, Entry, Junk, Listing, is_archive};
use crate::error::{Context, Error, Result};
use crate::input::{FileId, too_large};
use crate::{encoding, escape};

/// Archives within archives within what is read.
const MAX_NESTING: usize = 3;
const LINK: &str = "it is a link or a special file";
const BROKEN_LINK: &str = "it is a link that leads to no file";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The user's own files. Links are followed, and a file on disk is not read yet.
    Data,
    /// Other people's files, of which those on disk are not read yet. No link is followed: it could
    /// lead to another student's work, or to the user's own files.
    Programs,
    /// The same, but each wanted file is read now, and an archive among them is opened as a folder.
    Contents,
}

pub struct Reader<'a> {
    purpose: Purpose,
    /// The most that is read of the file at a path, or `None` if it is not wanted. The limit of an inner
    /// archive is for what it holds too, so that one student's archive cannot use up the budget.
    limit_for: &'a dyn Fn(&str) -> Option<ByteSize>,
    left_out: Option<FileId>,
    names: Option<&'static Encoding>,
    budget: Budget,
}

/// The archive, or the folder, whose files are being listed.
#[derive(Clone, Copy, Default)]
struct Container<'a> {
    /// What stands before the names of its files in messages.
    label: &'a str,
    /// How many inner archives it is, or lies within.
    depth: usize,
    /// For an inner archive: its limit, and the bytes that were held before it was opened.
    share: Option<(ByteSize, u64)>,
}

impl<'a> Reader<'a> {
    pub fn new(purpose: Purpose, limit_for: &'a dyn Fn(&str) -> Option<ByteSize>) -> Self {
        Self {
            purpose,
            limit_for,
            left_out: None,
            names: None,
            budget: Budget::default(),
        }
    }

    /// For an output folder, which may lie within what is read.
    pub fn leaving_out(mut self, folder: &Path) -> Self {
        self.left_out = folder.metadata().ok().as_ref().map(FileId::of);
        self
    }

    /// The encoding of names that are not UTF-8. Without one, it is detected.
    pub fn with_names_in(mut self, encoding: Option<&'static Encoding>) -> Self {
        self.names = encoding;
        self
    }

    /// A folder or an archive.
    pub fn read(&self, path: &Path) -> Result<Listing> {
        if path.metadata().at("read", path)?.is_dir() {
            self.folder(path).at("read", path)
        } else {
            self.archive(&DataFile::at(path))
        }
    }

    pub fn archive(&self, file: &DataFile) -> Result<Listing> {
        if !is_archive(&file.label) {
            let shown = escape::visible(&file.label);
            return Err(Error::Invalid(format!(
                "{shown} is neither a folder nor an archive"
            )));
        }
        let container = Container {
            label: &file.label,
            ..Container::default()
        };
        let listing = match file.path() {
            Some(path) => {
                File::open(path).and_then(|file| self.unpack(&mut BufReader::new(file), container))
            }
            None => {
                let bytes = file.held().unwrap_or_default();
                self.unpack(&mut Cursor::new(bytes), container)
            }
        };
        listing.at("read", file.label.as_ref())
    }

    fn folder(&self, folder: &Path) -> io::Result<Listing> {
        let name_of = |path: &Path| {
            let inner = path.strip_prefix(folder).unwrap_or(path);
            encoding::file_name(inner.as_os_str().as_encoded_bytes(), self.names)
        };
        let container = Container {
            label: &encoding::path_name(folder),
            ..Container::default()
        };
        let mut listing = Listing::new();
        let walk = walkdir::WalkDir::new(folder).follow_links(self.purpose == Purpose::Data);
        let mut walk = walk.min_depth(1).into_iter();
        while let Some(found) = walk.next() {
            self.budget.count_files(1)?;
            let found = match found {
                Ok(found) => found,
                Err(error) => {
                    let Some(path) = error.path().filter(|path| *path != folder) else {
                        return Err(error.into());
                    };
                    // Data without one of its folders would be other data.
                    if self.purpose == Purpose::Data && !path.is_symlink() {
                        return Err(error.into());
                    }
                    let (name, cause) = match error.io_error() {
                        Some(cause) if path.is_dir() => (name_of(path) + "/", cause.to_string()),
                        _ => (name_of(path), BROKEN_LINK.into()),
                    };
                    self.add(name, Member::Unreadable(cause), container, &mut listing)?;
                    continue;
                }
            };
            let (name, path) = (name_of(found.path()), found.path());
            let is_wanted = Junk::in_path(&name).is_none() && (self.limit_for)(&name).is_some();
            if found.file_type().is_dir() {
                let is_left_out = path
                    .metadata()
                    .is_ok_and(|it| Some(FileId::of(&it)) == self.left_out);
                if is_left_out || Junk::in_path(&format!("{name}/")).is_some() {
                    walk.skip_current_dir();
                }
                if !is_left_out {
                    self.add(name, Member::Folder, container, &mut listing)?;
                }
            } else if !is_wanted || !found.file_type().is_file() {
                self.add(
                    name,
                    Member::Unreadable(LINK.into()),
                    container,
                    &mut listing,
                )?;
            } else if self.purpose == Purpose::Contents {
                match File::open(path).and_then(|file| Ok((file.metadata()?.len(), file))) {
                    Ok((size, mut file)) => {
                        let content = &mut file;
                        self.add(
                            name,
                            Member::File { size, content },
                            container,
                            &mut listing,
                        )?;
                    }
                    Err(error) => insert(&mut listing, name, unreadable(error)),
                }
            } else {
                insert(&mut listing, name, Entry::File(DataFile::at(path)));
            }
        }
        Ok(listing)
    }

    fn unpack(&self, source: &mut dyn Source, container: Container) -> io::Result<Listing> {
        let mut listing = Listing::new();
        let mut links = Vec::new();
        archive::members(source, self.names, &self.budget, &mut |name, member| {
            if let Member::Link {
                target,
                is_symbolic,
            } = &member
                && (!is_symbolic || self.purpose == Purpose::Data)
            {
                links.push((name, target.clone()));
                return Ok(());
            }
            self.add(name, member, container, &mut listing)
        })?;
        for (name, target) in links {
            match listing.get(&target).cloned() {
                Some(Entry::File(file)) => {
                    let content = &mut file.held().unwrap_or_default();
                    let size = content.len() as u64;
                    self.add(
                        name,
                        Member::File { size, content },
                        container,
                        &mut listing,
                    )?;
                }
                _ => self.add(
                    name,
                    Member::Unreadable(BROKEN_LINK.into()),
                    container,
                    &mut listing,
                )?,
            }
        }
        Ok(listing)
    }

    /// Fails only if a budget is spent. Any other trouble is that one file's.
    fn add(
        &self,
        mut name: String,
        member: Member,
        container: Container,
        listing: &mut Listing,
    ) -> io::Result<()> {
        if name.is_empty() {
            return Ok(());
        }
        if matches!(member, Member::Folder) {
            name.push('/');
        }
        if let Some((junk, path)) = Junk::in_path(&name) {
            listing.insert(path.into(), Entry::Junk(junk));
            return Ok(());
        }
        let entry = match (member, (self.limit_for)(&name)) {
            (Member::Folder, _) => Entry::Folder,
            (Member::Unreadable(cause), _) if name.ends_with('/') => unreadable(cause),
            (_, None) => Entry::Unwanted,
            (Member::Unreadable(cause), _) => unreadable(cause),
            (Member::Link { .. }, _) => unreadable(LINK),
            (Member::File { size, .. }, Some(limit)) if size > limit.as_u64() => {
                unreadable(too_large(limit))
            }
            (Member::File { size, content }, Some(limit)) => {
                let label = format!("{}/{name}", container.label);
                if is_archive(&name) && self.purpose == Purpose::Contents {
                    let inner = Container {
                        label: &label,
                        depth: container.depth + 1,
                        share: container.share.or(Some((limit, self.budget.held.get()))),
                    };
                    return self.open(name, (size, content), inner, listing);
                }
                self.hold(size, container)?;
                match read_exactly(size, content) {
                    Ok(bytes) => Entry::File(DataFile::in_memory(label, bytes)),
                    Err(error) => unreadable(error),
                }
            }
        };
        insert(listing, name, entry);
        self.budget.check()
    }

    fn hold(&self, size: u64, container: Container) -> io::Result<()> {
        if let Some((limit, held_before)) = container.share
            && self.budget.held.get() + size > held_before + limit.as_u64()
        {
            return Err(io::Error::other(format!(
                "it is over {limit} when unpacked"
            )));
        }
        self.budget.hold(size)
    }

    /// Lists an inner archive as a folder.
    fn open(
        &self,
        name: String,
        (size, content): (u64, &mut dyn Read),
        inner: Container,
        listing: &mut Listing,
    ) -> io::Result<()> {
        if inner.depth > MAX_NESTING {
            let cause = format!("it lies within more than {MAX_NESTING} archives");
            insert(listing, name, unreadable(cause));
            return Ok(());
        }
        let held_before = self.budget.held.get();
        let unpacked = read_exactly(size, content)
            .and_then(|bytes| self.unpack(&mut Cursor::new(&bytes[..]), inner));
        if let Err(spent) = self.budget.check() {
            let name = escape::visible(&name);
            return Err(io::Error::other(format!("{spent}; it stopped at {name}")));
        }
        match unpacked {
            Ok(files) => {
                for (path, entry) in files {
                    insert(listing, format!("{name}/{path}"), entry);
                }
                insert(listing, name + "/", Entry::Folder);
            }
            Err(error) => {
                self.budget.held.set(held_before);
                insert(listing, name, unreadable(error));
            }
        }
        Ok(())
    }
}

fn read_exactly(size: u64, content: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(size as usize);
    // One byte more reaches the end, where a checksum is checked.
    content.take(size + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 != size {
        return Err(io::Error::other("it is cut off, or damaged"));
    }
    Ok(bytes)
}

fn unreadable(cause: impl ToString) -> Entry {
    Entry::Unreadable(escape::visible(cause.to_string()))
}

/// Where two different files have one name, neither is taken for it.
fn insert(listing: &mut Listing, name: String, entry: Entry) {
    if matches!(entry, Entry::Unreadable(_)) {
        // What was unpacked from another archive of this name.
        let inside = format!("{name}/")..format!("{name}0");
        listing.extract_if(inside, |_, _| true).for_each(drop);
    }
    let entry = match (listing.remove(&name), entry) {
        (Some(Entry::File(first)), Entry::File(_)) if first.path().is_some() => {
            unreadable("two files have this name, in different encodings")
        }
        (Some(Entry::File(first)), Entry::File(second)) if first.held() != second.held() => {
            unreadable(NAME_TWICE)
        }
        (Some(first @ Entry::Unreadable(_)), _) => first,
        (_, entry) => entry,
    };
    listing.insert(name, entry);
}
