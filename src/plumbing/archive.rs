//! Reads zips and tars into memory.
//!
//! Nothing is unpacked to disk, so an archive's paths can do no harm.

use std::cell::Cell;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use bytesize::ByteSize;

use super::encoding;
use super::folder::Tree;
use super::input::Limited;

/// The most that is unpacked, from all archives together.
const MOST_BYTES: ByteSize = ByteSize::mib(256);
pub const MOST_FILES: usize = 250_000;
/// A zip's list of files is held whole, and takes several times its size in memory.
const LONGEST_LISTING: ByteSize = ByteSize::mib(20);
/// A tar has to be read through, even where its files are not wanted.
const LONGEST_TAR: ByteSize = ByteSize::gib(1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    Zip,
    Tar,
    GzippedTar,
    BzippedTar,
    /// An archive that has to be unpacked by something else.
    Other,
}

impl Packing {
    pub fn of(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let (_, extension) = name.rsplit_once('.')?;
        match extension {
            "zip" => Some(Self::Zip),
            "tar" => Some(Self::Tar),
            "tgz" => Some(Self::GzippedTar),
            "tbz2" => Some(Self::BzippedTar),
            _ if name.ends_with(".tar.gz") => Some(Self::GzippedTar),
            _ if name.ends_with(".tar.bz2") => Some(Self::BzippedTar),
            "7z" | "rar" | "xz" | "zst" | "gz" | "bz2" => Some(Self::Other),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Unpacked {
    pub files: Tree,
    /// The names of what was not wanted, and of folders, which end in a slash.
    pub left_out: Vec<String>,
    /// Links that lead to no file of the archive.
    pub broken_links: Vec<String>,
    /// Each link's name, and the name that it leads to.
    links: Vec<(String, String)>,
}

/// Counts all that it has unpacked against the limits.
pub struct Unpacker {
    most_bytes: ByteSize,
    bytes_left: u64,
    files_left: usize,
}

/// Whether to unpack the file of this name and size.
pub type Wanted<'a> = &'a dyn Fn(&str, ByteSize) -> bool;

impl Unpacker {
    pub fn new() -> Self {
        Self::with_limit(MOST_BYTES)
    }

    pub fn with_limit(most_bytes: ByteSize) -> Self {
        Self {
            most_bytes,
            bytes_left: most_bytes.as_u64(),
            files_left: MOST_FILES,
        }
    }

    pub fn unpack(
        &mut self,
        packing: Packing,
        source: impl Read + Seek,
        wanted: Wanted,
    ) -> io::Result<Unpacked> {
        let source = BufReader::new(source);
        let mut unpacked = match packing {
            Packing::Zip => self.unzip(source, wanted)?,
            Packing::Tar => self.untar(source, wanted)?,
            Packing::GzippedTar => self.untar(flate2::read::MultiGzDecoder::new(source), wanted)?,
            Packing::BzippedTar => self.untar(bzip2::read::MultiBzDecoder::new(source), wanted)?,
            Packing::Other => {
                return Err(io::Error::other(
                    "only zip, tar, tar.gz and tar.bz2 can be read; unpack it first",
                ));
            }
        };
        for (name, target) in std::mem::take(&mut unpacked.links) {
            match unpacked.files.get(&target) {
                Some(bytes) => {
                    let copy = self.read(&bytes[..], bytes.len() as u64)?;
                    unpacked.add(name, copy)?;
                }
                None => unpacked.broken_links.push(name),
            }
        }
        Ok(unpacked)
    }

    fn unzip(&mut self, source: impl Read + Seek, wanted: Wanted) -> io::Result<Unpacked> {
        let allowance = Cell::new(LONGEST_LISTING.as_u64());
        let opened = zip::ZipArchive::new(Metered {
            source,
            allowance: &allowance,
        });
        if allowance.replace(u64::MAX) == 0 {
            return Err(io::Error::other(format!(
                "it has no list of files within the limit of {LONGEST_LISTING}"
            )));
        }
        let mut archive = opened?;
        self.count_files(archive.len())?;

        let mut unpacked = Unpacked::default();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            let name = tidy_name(entry.name_raw());
            let (size, is_link) = (entry.size(), entry.is_symlink());
            if entry.is_dir() || !wanted(&name, ByteSize(size)) {
                unpacked
                    .left_out
                    .push(if entry.is_dir() { name + "/" } else { name });
                continue;
            }
            drop(entry);
            let in_entry =
                |error| io::Error::other(format!("{}: {error}", super::escape::visible(&name)));
            let entry = archive
                .by_index(index)
                .map_err(io::Error::from)
                .map_err(in_entry)?;
            let bytes = self.read(entry, size).map_err(in_entry)?;
            if is_link {
                unpacked.links.push((name.clone(), followed(&name, &bytes)));
            } else {
                unpacked.add(name, bytes)?;
            }
        }
        Ok(unpacked)
    }

    fn untar(&mut self, source: impl Read, wanted: Wanted) -> io::Result<Unpacked> {
        let mut archive = tar::Archive::new(Limited::new(source, LONGEST_TAR));
        let mut unpacked = Unpacked::default();
        for entry in archive.entries()? {
            let entry = entry?;
            self.count_files(1)?;
            let name = tidy_name(&entry.path_bytes());
            let (kind, size) = (entry.header().entry_type(), entry.size());
            if kind.is_dir() || !wanted(&name, ByteSize(size)) {
                unpacked
                    .left_out
                    .push(if kind.is_dir() { name + "/" } else { name });
                continue;
            }
            if let Some(target) = entry.link_name_bytes() {
                // A hard link is named from the archive's root.
                let from = if kind.is_hard_link() { "" } else { &name };
                unpacked.links.push((name.clone(), followed(from, &target)));
            } else if kind.is_file() || kind.is_gnu_sparse() {
                let bytes = self.read(entry, size)?;
                if bytes.len() as u64 != size {
                    return Err(io::Error::other("the archive is cut off"));
                }
                unpacked.add(name, bytes)?;
            }
        }
        // A compressed stream is checked only at its very end.
        io::copy(&mut archive.into_inner(), &mut io::sink())?;
        Ok(unpacked)
    }

    fn count_files(&mut self, count: usize) -> io::Result<()> {
        let Some(left) = self.files_left.checked_sub(count) else {
            return Err(too_many_files());
        };
        self.files_left = left;
        Ok(())
    }

    /// Counts the bytes as they come too, because an archive can lie about its sizes.
    fn read(&mut self, entry: impl Read, stated_size: u64) -> io::Result<Vec<u8>> {
        let most_bytes = self.most_bytes;
        let too_large = || io::Error::other(format!("the data is over {most_bytes} when unpacked"));
        if stated_size > self.bytes_left {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(stated_size as usize);
        entry.take(self.bytes_left + 1).read_to_end(&mut bytes)?;
        self.bytes_left = self
            .bytes_left
            .checked_sub(bytes.len() as u64)
            .ok_or_else(too_large)?;
        Ok(bytes)
    }
}

pub fn too_many_files() -> io::Error {
    let most = super::wording::number(MOST_FILES);
    io::Error::other(format!("it is over the limit of {most} files"))
}

impl Unpacked {
    fn add(&mut self, name: String, bytes: Vec<u8>) -> io::Result<()> {
        if self
            .files
            .get(&name)
            .is_some_and(|earlier| *earlier != bytes)
        {
            let name = super::escape::visible(name);
            return Err(io::Error::other(format!(
                "it holds two different files named {name}"
            )));
        }
        self.files.insert(name, bytes);
        Ok(())
    }
}

/// With `/` between its parts, as Windows does not always write it, and no `./`.
fn tidy_name(raw: &[u8]) -> String {
    let name = match str::from_utf8(raw)
        .ok()
        .map(String::from)
        .or_else(|| encoding::double_byte(raw))
    {
        Some(name) => name.replace('\\', "/"),
        None => encoding::file_name(raw),
    };
    let parts: Vec<&str> = name
        .split('/')
        .filter(|part| !["", "."].contains(part))
        .collect();
    parts.join("/")
}

/// The name to which a link leads. One that leaves the archive leads to no file's name.
fn followed(link: &str, target: &[u8]) -> String {
    let target = encoding::file_name(target);
    let mut parts: Vec<&str> = link.split('/').collect();
    parts.pop();
    for part in target.split('/') {
        match part {
            "." => {}
            ".." if !parts.is_empty() => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Ends early once its allowance has been read.
struct Metered<'a, R> {
    source: R,
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self
            .source
            .by_ref()
            .take(self.allowance.get())
            .read(buffer)?;
        self.allowance.set(self.allowance.get() - count as u64);
        Ok(count)
    }
}

impl<R: Seek> Seek for Metered<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.source.seek(to)
    }
}
