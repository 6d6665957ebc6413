//! Turns bytes from users and contestants into text that a terminal or a page shows as it is.

use std::fmt::Write;
use std::path::Path;

/// One line of text, with every control, invisible or undecodable character spelt out.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\\' | '\'' | '"' => text.push(c),
                // Accents are kept on their letter; `escape_debug` would detach them.
                '\u{300}'..='\u{36f}' => text.push(c),
                _ => text.extend(c.escape_debug()),
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// Like [`visible`], cut off after `width` characters.
pub fn clipped(bytes: &[u8], width: usize) -> String {
    // No character takes more than four bytes, so the rest cannot show.
    let text = visible(&bytes[..bytes.len().min(4 * width + 4)]);
    match text.char_indices().nth(width) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// The first `limit` lines of a message, each made visible, and a count of the rest.
pub fn excerpt(bytes: &[u8], limit: usize) -> String {
    let mut lines = bytes.trim_ascii_end().split(|&byte| byte == b'\n');
    let mut shown = Vec::new();
    for line in lines.by_ref().take(limit) {
        shown.push(clipped(line.trim_ascii_end(), 200).replace("\\t", "    "));
    }
    let more = lines.count();
    if more > 0 {
        shown.push(format!("… and {more} more lines"));
    }
    shown.join("\n")
}

/// A path as visible text.
pub fn path(path: &Path) -> String {
    visible(super::encoding::path_name(path))
}

/// A word that a POSIX shell reads back unchanged, and that is safe to print.
pub fn shell_word(word: &std::ffi::OsStr) -> String {
    let bytes = word.as_encoded_bytes();
    let text = visible(bytes);
    match shlex::try_quote(&text) {
        Ok(quoted) if text.as_bytes() == bytes => quoted.into_owned(),
        _ => format!("$'{}'", bytes.escape_ascii()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_characters_are_spelt_out() {
        assert_eq!(visible(b"a\x1b[2J\xff\r"), "a\\u{1b}[2J\\xff\\r");
        assert_eq!(
            visible("\u{202e}\u{a0}\u{feff}"),
            "\\u{202e}\\u{a0}\\u{feff}"
        );
        assert_eq!(visible("Zoë's 迷宫"), "Zoë's 迷宫");
    }

    #[test]
    fn long_text_is_cut_and_says_so() {
        assert_eq!(clipped(b"abcdef", 3), "abc…");
        assert_eq!(excerpt(b"a\nb\nc\nd\n", 2), "a\nb\n… and 2 more lines");
    }

    #[test]
    fn shell_words_stay_one_inert_word() {
        assert_eq!(shell_word("a.cpp".as_ref()), "a.cpp");
        assert_eq!(shell_word("$(x) y".as_ref()), "'$(x) y'");
        assert_eq!(shell_word("a\n'b".as_ref()), r"$'a\n\'b'");
    }
}
