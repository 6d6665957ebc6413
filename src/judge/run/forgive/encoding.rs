//! Sources that are not plain UTF-8.

use super::{Forgiven, pattern};
use crate::run::Language;
use tempter_plumbing::encoding;

pub const LEGACY: &str = "it is in a legacy encoding, and was converted to UTF-8";

impl Forgiven {
    pub(super) fn mend_encoding(&mut self, bytes: &mut Vec<u8>, language: &Language) {
        if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
            self.note("it is in UTF-16, and was converted to UTF-8");
        }
        *bytes = encoding::decode(bytes);
        if str::from_utf8(bytes).is_ok() {
            return;
        }
        if !language.keeps_bytes {
            self.convert_to_utf8(bytes);
            return;
        }
        let false_backslash = pattern(r"(?m)([\x81-\xfe])\\(\r?)$");
        if false_backslash.is_match(bytes) {
            *bytes = false_backslash
                .replace_all(bytes, b"${1}_${2}")
                .into_owned();
            self.note(
                "a comment ends in a double-byte character that a compiler reads as a backslash, \
                 which would hide the next line",
            );
        }
    }

    /// The letters may come out as other letters. All that matters is that names which differed
    /// still do, and that the ASCII between them stays as it is.
    pub(super) fn convert_to_utf8(&mut self, bytes: &mut Vec<u8>) {
        let text = encoding::source_text(bytes);
        // Python would go by a declaration of the old encoding.
        let declaration = pattern(r"\A((?:[^\n]*\n)?[ \t]*#[^\n]*)coding([:=])");
        *bytes = declaration
            .replace(text.as_bytes(), b"${1}CODING${2}")
            .into_owned();
        self.note(LEGACY);
    }
}
