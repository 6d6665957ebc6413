//! Zips that are the same, byte for byte, whenever and wherever they are made.

use std::io::{self, Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use crate::plumbing::error::{Context, Result};
use crate::plumbing::folder::Tree;

/// The files, with `folder` before each name. They are stored and not deflated, because a
/// compressor's output may change with its version and with the processor.
pub fn zip(files: &Tree, folder: &str) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Stored)
        .last_modified_time(DateTime::default())
        .unix_permissions(0o644);
    let write = || {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            writer.start_file(format!("{folder}{name}"), options)?;
            writer.write_all(bytes)?;
        }
        io::Result::Ok(writer.finish()?.into_inner())
    };
    write().trying("make a zip")
}
