//! Finds a mark that was typed with a Chinese or Japanese keyboard, such as `；` for `;`. Compilers call it a
//! stray byte.

use super::sources::{Sources, names_line};
use tempter_plumbing::encoding;
use tempter_plumbing::messages::Message;
use tempter_source::{Outline, Syntax};

/// From a full-width form to its ASCII one.
const OFFSET: u32 = '！' as u32 - '!' as u32;

fn meant(mark: char) -> Option<char> {
    match mark {
        '！'..='～' => char::from_u32(u32::from(mark) - OFFSET),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '。' => Some('.'),
        '【' => Some('['),
        '】' => Some(']'),
        '《' => Some('<'),
        '》' => Some('>'),
        '\u{3000}' | '\u{a0}' => Some(' '),
        _ => None,
    }
}

/// The first such mark outside comments and strings, with its line and what was meant.
fn first_in(syntax: Syntax, text: &str) -> Option<(usize, char, char)> {
    let code = Outline::of(syntax, text.as_bytes()).code();
    let code = String::from_utf8_lossy(&code);
    let mut lines = (1..).zip(code.split('\n'));
    lines.find_map(|(number, line)| {
        line.chars()
            .find_map(|mark| Some((number, mark, meant(mark)?)))
    })
}

/// Only for a line that the compiler's `messages` name. Most languages with no grammar here have C's comments.
pub fn hint(syntax: Option<Syntax>, sources: &Sources, messages: &str) -> Option<Message> {
    sources.files.iter().find_map(|(name, bytes)| {
        let (line, mark, meant) =
            first_in(syntax.unwrap_or(Syntax::C), &encoding::source_text(bytes))?;
        let hint = Message::new("hint-full-width").with("line", line.to_string());
        let hint = hint
            .with("mark", mark.to_string())
            .with("meant", meant.to_string());
        names_line(messages, name, line).then_some(hint)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_mark_in_the_code_is_found() {
        for (text, found) in [
            ("int a；", Some((1, '；', ';'))),
            (
                "// 好，\n/* ；\n */ puts(\"请输入：\"）;",
                Some((3, '）', ')')),
            ),
            ("int 行;\nputs(“YES”);", Some((2, '“', '"'))),
        ] {
            assert_eq!(first_in(Syntax::C, text), found, "{text}");
        }
        assert_eq!(first_in(Syntax::Python, "x = 1 # 好，\ny = '，'"), None);
    }
}
