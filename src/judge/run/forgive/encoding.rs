//! Sources that are not plain UTF-8. Each function tells whether it changed the source.

use super::pattern;
use tempter_plumbing::encoding;

/// Drops a byte order mark, and converts UTF-16.
pub fn decode(bytes: &mut Vec<u8>) -> bool {
    let decoded = encoding::decode(bytes);
    std::mem::replace(bytes, decoded) != *bytes
}

/// The letters may come out as other letters. All that matters is that names which differed
/// still do, and that the ASCII between them stays as it is.
pub fn convert_legacy(bytes: &mut Vec<u8>) -> bool {
    if str::from_utf8(bytes).is_ok() {
        return false;
    }
    let text = encoding::source_text(bytes);
    // Python would go by a declaration of the old encoding.
    let declaration = pattern(r"\A((?:[^\n]*\n)?[ \t]*#[^\n]*)coding([:=])");
    *bytes = declaration
        .replace(text.as_bytes(), b"${1}CODING${2}")
        .into_owned();
    true
}

/// The second byte of a character can be that of a backslash, which would join the next line to a comment.
pub fn drop_false_backslashes(bytes: &mut Vec<u8>) -> bool {
    if str::from_utf8(bytes).is_ok() {
        return false;
    }
    let mended = pattern(r"(?m)([\x81-\xfe])\\(\r?)$")
        .replace_all(bytes, b"${1}_${2}")
        .into_owned();
    std::mem::replace(bytes, mended) != *bytes
}
