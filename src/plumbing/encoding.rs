//! Bytes as editors and shells save them.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// Drops a byte order mark, and decodes UTF-16 if the mark says so. Other bytes pass unchanged.
pub fn decoded<R: Read>(source: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source)
}

/// [`decoded`], for bytes in memory.
pub fn decode(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    // Reading from memory cannot fail.
    let _ = decoded(bytes).read_to_end(&mut plain);
    plain
}
