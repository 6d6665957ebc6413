//! Zips that are the same, byte for byte, whenever and wherever they are made.

use std::io::{self, Cursor, Seek, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use tempter_plumbing::error::{Context, Result};
use tempter_plumbing::folder::Tree;

/// The files, with `folder` before each name.
pub fn zip(files: &Tree, folder: &str) -> Result<Vec<u8>> {
    let members = files
        .iter()
        .map(|(name, bytes)| Ok((format!("{folder}{name}"), bytes)));
    Ok(write_zip(Cursor::new(Vec::new()), members)
        .trying("make a zip")?
        .into_inner())
}

/// The members are stored and not deflated, because a compressor's output may change with its version
/// and with the processor.
pub fn write_zip<W: Write + Seek>(
    target: W,
    members: impl Iterator<Item = io::Result<(String, impl AsRef<[u8]>)>>,
) -> io::Result<W> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Stored)
        .last_modified_time(DateTime::default())
        .unix_permissions(0o644);
    let mut writer = ZipWriter::new(target);
    for member in members {
        let (name, bytes) = member?;
        writer.start_file(name, options)?;
        writer.write_all(bytes.as_ref())?;
    }
    Ok(writer.finish()?)
}
