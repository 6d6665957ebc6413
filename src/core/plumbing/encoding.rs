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

/// Text that is not UTF-8, read as GBK, the commonest such encoding among this problem's users.
/// Shift_JIS and Big5 pair their bytes in the same way, so the ASCII in them comes through too.
pub fn double_byte(bytes: &[u8]) -> Option<String> {
    let text = encoding_rs::GB18030.decode_without_bom_handling_and_without_replacement(bytes)?;
    Some(text.into_owned())
}

/// A source, to be shown.
pub fn source_text(bytes: &[u8]) -> String {
    let bytes = decode(bytes);
    String::from_utf8(bytes.clone())
        .ok()
        .or_else(|| double_byte(&bytes))
        .unwrap_or_else(|| String::from_utf8_lossy(&bytes).into())
}

/// A relative path as text in which different names stay different.
pub fn file_name(bytes: &[u8]) -> String {
    let mut parts = Vec::new();
    for part in bytes.split(|&byte| byte == b'/') {
        parts.push(match str::from_utf8(part) {
            Ok(text) => text.to_owned(),
            Err(_) => double_byte(part).unwrap_or_else(|| part.escape_ascii().to_string()),
        });
    }
    parts.join("/")
}

pub fn path_name(path: &std::path::Path) -> String {
    file_name(path.as_os_str().as_encoded_bytes())
}
