//! Bytes as editors and shells save them.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// Drops a byte order mark, and decodes UTF-16 if the mark says so. Other bytes pass unchanged.
pub fn decoded<R: Read>(source: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source)
}

/// By its byte order mark.
pub fn is_utf16(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff")
}

/// [`decoded`], for bytes in memory.
pub fn decode(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    // Reading from memory cannot fail.
    let _ = decoded(bytes).read_to_end(&mut plain);
    plain
}

/// The encoding that `chardetng` finds. A name of two ideographs is too short to tell by, so the
/// library is told where most of this problem's legacy files come from.
fn detected(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"cn"), Utf8Detection::Allow)
}

/// A source in any encoding, as text.
pub fn source_text(bytes: &[u8]) -> String {
    String::from_utf8(decode(bytes)).unwrap_or_else(|_| detected(bytes).decode(bytes).0.into())
}

/// A relative path as text in which different names stay different. `stated` is the encoding of the
/// parts that are not UTF-8, if the user has named one.
pub fn file_name(bytes: &[u8], stated: Option<&'static Encoding>) -> String {
    let text = |part: &[u8]| match str::from_utf8(part) {
        Ok(text) => text.to_owned(),
        Err(_) => stated
            .unwrap_or_else(|| detected(part))
            .decode_without_bom_handling_and_without_replacement(part)
            .map_or_else(
                || part.escape_ascii().to_string().replace("\\x", "%"),
                String::from,
            ),
    };
    let parts: Vec<String> = bytes.split(|&byte| byte == b'/').map(text).collect();
    parts.join("/")
}

pub fn path_name(path: &std::path::Path) -> String {
    file_name(path.as_os_str().as_encoded_bytes(), None)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, UTF_8, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_name_is_in_utf8_or_the_stated_encoding_or_the_detected_one() {
        for (bytes, stated, expected) in [
            (&b"M\xfcller.c"[..], Some(WINDOWS_1252), "Müller.c"),
            (b"M\xc3\xbcller/\xe9", Some(WINDOWS_1252), "Müller/é"),
            (b"\x95\x5c.c", Some(SHIFT_JIS), "表.c"),
            (b"M\xfcller.c", Some(UTF_8), "M%fcller.c"),
            (b"\xcd\xf5\xb7\xbc/\xc3\xd4\xb9\xac.c", None, "王芳/迷宫.c"),
            (b"Jos\xe9.c", None, "José.c"),
        ] {
            assert_eq!(file_name(bytes, stated), expected);
        }
    }
}
