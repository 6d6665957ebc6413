//! Goes through the members of a zip, a 7z or a tar.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::io::{self, Read, Seek, SeekFrom};

use bytesize::ByteSize;
use encoding_rs::Encoding;

use super::budget::Budget;
use crate::encoding;

/// A zip's list of files is held whole, and takes several times its size in memory.
const MAX_ZIP_LIST: ByteSize = ByteSize::mib(20);
/// For the dictionary of a 7z or an xz. The strongest setting of 7-Zip asks for 256 MiB.
const MAX_DECODER_KIB: u32 = 300 * 1024;
const TAR_BLOCK: usize = 512;
const MAX_LINK_BYTES: u64 = 4096;
pub const NAME_TWICE: &str = "the archive holds two different files of this name";

pub trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

pub enum Member<'a> {
    Folder,
    /// `size` is what the archive states.
    File {
        size: u64,
        content: &'a mut dyn Read,
    },
    /// `target` is a path from the archive's root.
    Link {
        target: String,
        is_symbolic: bool,
    },
    Unreadable(String),
}

type Visit<'a> = &'a mut dyn FnMut(String, Member) -> io::Result<()>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Packing {
    Zip,
    Tar,
    Gzip,
    Bzip2,
    Xz,
    SevenZip,
    /// Something else has to unpack it.
    Other(&'static str),
}

impl Packing {
    /// By the first block of its content.
    fn of(start: &[u8]) -> Self {
        match start {
            // A tar begins with a file's name, which may look like any of the marks below.
            _ if is_tar(start) => Self::Tar,
            [0x1f, 0x8b, ..] => Self::Gzip,
            [b'B', b'Z', b'h', ..] => Self::Bzip2,
            [b'7', b'z', 0xbc, 0xaf, ..] => Self::SevenZip,
            [b'R', b'a', b'r', b'!', ..] => Self::Other("RAR"),
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Self::Xz,
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Self::Other("Zstandard"),
            // A zip is read from its end, and may begin with anything.
            _ => Self::Zip,
        }
    }
}

/// Old tars have no mark, but each header has a checksum. An empty tar is all zeros.
fn is_tar(start: &[u8]) -> bool {
    if start.len() != TAR_BLOCK {
        return false;
    }
    let stated = tar::Header::from_byte_slice(start);
    let mut summed = stated.clone();
    summed.set_cksum();
    stated.cksum().ok() == summed.cksum().ok() || start.iter().all(|&byte| byte == 0)
}

fn first_block(source: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    source.take(TAR_BLOCK as u64).read_to_end(&mut start)?;
    Ok(start)
}

/// `names` is the encoding of those that are not UTF-8, if it is known.
pub fn members(
    source: &mut dyn Source,
    names: Option<&'static Encoding>,
    budget: &Budget,
    visit: Visit,
) -> io::Result<()> {
    let packing = Packing::of(&first_block(source)?);
    source.rewind()?;
    let stream: &mut dyn Read = match packing {
        Packing::Zip => return unzip(source, names, budget, visit),
        Packing::SevenZip => return un7z(source, budget, visit),
        Packing::Tar => source,
        Packing::Xz => &mut lzma_rust2::XzReader::new_mem_limit(source, true, MAX_DECODER_KIB),
        Packing::Gzip => &mut flate2::read::MultiGzDecoder::new(source),
        Packing::Bzip2 => &mut bzip2::read::MultiBzDecoder::new(source),
        Packing::Other(kind) => return Err(unsupported(&format!("it is packed with {kind}"))),
    };
    let start = first_block(stream)?;
    if !is_tar(&start) {
        return Err(unsupported("it is one compressed file"));
    }
    untar(&mut start.chain(stream), names, budget, visit)
}

fn unsupported(what: &str) -> io::Error {
    io::Error::other(format!(
        "{what}, and only zip, 7z, tar, tar.gz, tar.bz2 and tar.xz can be read; unpack it first"
    ))
}

fn unzip(
    source: &mut dyn Source,
    names: Option<&'static Encoding>,
    budget: &Budget,
    visit: Visit,
) -> io::Result<()> {
    let allowance = Cell::new(MAX_ZIP_LIST.as_u64());
    let opened = zip::ZipArchive::new(Capped {
        source,
        allowance: &allowance,
    });
    if allowance.replace(u64::MAX) == 0 {
        return Err(io::Error::other(format!(
            "it has no list of files within the limit of {MAX_ZIP_LIST}"
        )));
    }
    let mut archive = opened?;
    budget.count_files(archive.len())?;

    for index in 0..archive.len() {
        let entry = archive.by_index_data(index)?;
        let name = tidy_name(entry.name_raw(), names);
        let (size, is_link) = (entry.size(), entry.is_symlink());
        if entry.is_dir() {
            visit(name, Member::Folder)?;
            continue;
        }
        match archive.by_index(index) {
            Err(error) => visit(name, Member::Unreadable(error.to_string()))?,
            Ok(mut entry) if is_link => {
                let link = symbolic_link(&name, &mut entry, names)?;
                visit(name, link)?;
            }
            Ok(entry) => {
                let content = &mut budget.meter(entry);
                visit(name, Member::File { size, content })?;
            }
        }
    }
    if archive.has_duplicate_names() {
        let start = archive.central_directory_start();
        let mut list = archive.into_inner();
        list.seek(SeekFrom::Start(start))?;
        for name in names_used_twice(&mut list, names)? {
            visit(name, Member::Unreadable(NAME_TWICE.into()))?;
        }
    }
    Ok(())
}

/// The `zip` crate keeps only the last member of each name, so this reads the list of files itself.
/// The places of the fields are from section 4.3.12 of the zip specification.
fn names_used_twice(
    list: &mut dyn Source,
    names: Option<&'static Encoding>,
) -> io::Result<HashSet<String>> {
    const SIGNATURE: &[u8] = b"PK\x01\x02";
    const HEADER_BYTES: usize = 46;
    const CHECKSUM: std::ops::Range<usize> = 16..20;
    const LENGTHS_AT: [usize; 3] = [28, 30, 32];

    let (mut checksums, mut used_twice) = (HashMap::new(), HashSet::new());
    let mut header = [0; HEADER_BYTES];
    while list.read_exact(&mut header).is_ok() && header.starts_with(SIGNATURE) {
        let [name_bytes, extra_bytes, comment_bytes] =
            LENGTHS_AT.map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
        let mut name = vec![0; name_bytes.into()];
        list.read_exact(&mut name)?;
        list.seek_relative(i64::from(extra_bytes) + i64::from(comment_bytes))?;
        let (name, checksum) = (tidy_name(&name, names), header[CHECKSUM].to_vec());
        if *checksums.entry(name.clone()).or_insert(checksum.clone()) != checksum {
            used_twice.insert(name);
        }
    }
    Ok(used_twice)
}

fn un7z(source: &mut dyn Source, budget: &Budget, visit: Visit) -> io::Result<()> {
    // An archive from Unix has a file's mode in the upper half of its attributes.
    const KIND: u32 = 0o170_000 << 16;
    const LINK: u32 = 0o120_000 << 16;

    let unreadable = |error| match error {
        sevenz_rust2::Error::Io(error, _) => error,
        sevenz_rust2::Error::UnsupportedCompressionMethod(method) if method.contains("AES") => {
            io::Error::other("it has a password")
        }
        other => io::Error::other(format!("it cannot be unpacked as a 7z: {other}")),
    };
    let (password, limit) = (sevenz_rust2::Password::empty(), MAX_DECODER_KIB as usize);
    let mut archive = sevenz_rust2::ArchiveReader::new_with_memory_limit(source, password, limit)
        .map_err(unreadable)?;
    // With more threads, it would unpack ahead of the budget.
    archive.set_thread_count(1);
    budget.count_files(archive.archive().files.len())?;
    let each = |entry: &sevenz_rust2::ArchiveEntry, content: &mut dyn Read| {
        let name = tidy_name(entry.name.as_bytes(), None);
        let (size, content) = (entry.size, &mut budget.meter(content));
        if entry.is_directory {
            visit(name, Member::Folder)?;
        } else if entry.windows_attributes & KIND == LINK {
            let link = symbolic_link(&name, content, None)?;
            visit(name, link)?;
        } else {
            visit(name, Member::File { size, content })?;
        }
        // Files are packed as one stream, so one that is not wanted is unpacked all the same.
        io::copy(content, &mut io::sink())?;
        Ok(true)
    };
    archive.for_each_entries(each).map_err(unreadable)
}

/// From a member whose content is the link's target.
fn symbolic_link(
    name: &str,
    content: &mut dyn Read,
    names: Option<&'static Encoding>,
) -> io::Result<Member<'static>> {
    let mut target = Vec::new();
    content.take(MAX_LINK_BYTES).read_to_end(&mut target)?;
    Ok(Member::Link {
        target: followed(name, &target, names),
        is_symbolic: true,
    })
}

fn untar(
    source: &mut dyn Read,
    names: Option<&'static Encoding>,
    budget: &Budget,
    visit: Visit,
) -> io::Result<()> {
    let mut archive = tar::Archive::new(budget.meter(source));
    for entry in archive.entries()? {
        let mut entry = entry?;
        budget.count_files(1)?;
        let name = tidy_name(&entry.path_bytes(), names);
        let (kind, size) = (entry.header().entry_type(), entry.size());
        if kind.is_dir() {
            visit(name, Member::Folder)?;
        } else if let Some(target) = entry.link_name_bytes() {
            // A hard link is named from the archive's root.
            let is_symbolic = !kind.is_hard_link();
            let target = followed(if is_symbolic { &name } else { "" }, &target, names);
            visit(
                name,
                Member::Link {
                    target,
                    is_symbolic,
                },
            )?;
        } else if kind.is_file() || kind.is_gnu_sparse() {
            let content = &mut entry;
            visit(name, Member::File { size, content })?;
        }
    }
    // A compressed stream is checked only at its very end.
    io::copy(&mut archive.into_inner(), &mut io::sink())?;
    Ok(())
}

/// With `/` between its parts, as Windows does not always write it, and no `./`.
fn tidy_name(raw: &[u8], names: Option<&'static Encoding>) -> String {
    let name = encoding::file_name(raw, names).replace('\\', "/");
    let parts: Vec<&str> = name
        .split('/')
        .filter(|part| !["", "."].contains(part))
        .collect();
    parts.join("/")
}

/// The name to which a link leads. One that leaves the archive leads to no file's name.
fn followed(link: &str, target: &[u8], names: Option<&'static Encoding>) -> String {
    let target = encoding::file_name(target, names);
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
struct Capped<'a> {
    source: &'a mut dyn Source,
    allowance: &'a Cell<u64>,
}

impl Read for Capped<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&mut self.source).take(self.allowance.get()).read(buffer)?;
        self.allowance.update(|left| left - count as u64);
        Ok(count)
    }
}

impl Seek for Capped<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.source.seek(to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_archive_is_known_by_its_content() {
        let mut old_tar = tar::Header::new_old();
        old_tar.set_path("BZh.c").unwrap();
        old_tar.set_cksum();
        let table: [(&[u8], Packing); 7] = [
            (old_tar.as_bytes(), Packing::Tar),
            (&[0; TAR_BLOCK], Packing::Tar),
            (b"BZh91AY", Packing::Bzip2),
            (b"\x1f\x8b\x08", Packing::Gzip),
            (b"Rar!\x1a\x07", Packing::Other("RAR")),
            (b"PK\x03\x04", Packing::Zip),
            (&[b'#'; TAR_BLOCK], Packing::Zip),
        ];
        for (start, packing) in table {
            assert_eq!(Packing::of(start), packing, "{}", start.escape_ascii());
        }
    }
}
