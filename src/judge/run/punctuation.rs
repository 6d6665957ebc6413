//! Finds a mark that was typed with a Chinese or Japanese keyboard, such as `；` for `;`. Compilers call it a
//! stray byte.

use regex::Regex;

use super::sources::Sources;
use tempter_plumbing::encoding;
use tempter_plumbing::messages::Message;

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
fn first_in(text: &str) -> Option<(usize, char, char)> {
    let tokens = r#"(?s)/\*.*?\*/|""".*?"""|(?://|#)[^\n]*|"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*'|([^\x00-\x7f])"#;
    let tokens = Regex::new(tokens).expect("the pattern is valid");
    let mut marks = tokens.captures_iter(text).filter_map(|found| found.get(1));
    marks.find_map(|found| {
        let mark = found.as_str().chars().next()?;
        let meant = meant(mark)?;
        Some((text[..found.start()].matches('\n').count() + 1, mark, meant))
    })
}

/// Only for a line that the compiler's `messages` name.
pub fn hint(sources: &Sources, messages: &str) -> Option<Message> {
    sources.files.iter().find_map(|(name, bytes)| {
        let (line, mark, meant) = first_in(&encoding::source_text(bytes))?;
        let places = [
            format!("{name}:{line}:"),
            format!("{name}\", line {line}"),
            format!("{name}({line},"),
        ];
        let hint = Message::new("hint-full-width").with("line", line.to_string());
        let hint = hint
            .with("mark", mark.to_string())
            .with("meant", meant.to_string());
        places
            .iter()
            .any(|place| messages.contains(place))
            .then_some(hint)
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
            ("x = 1 # 好，\ny = '，'", None),
        ] {
            assert_eq!(first_in(text), found, "{text}");
        }
    }
}
