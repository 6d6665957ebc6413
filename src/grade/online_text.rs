//! A program that a student typed into the site's editor, which the site saves as a page.

use html5gum::{Token, Tokenizer};

use tempter_plumbing::encoding;

/// Moodle's and Canvas's.
const PAGE_NAMES: [&str; 2] = ["onlinetext.html", "_text.html"];
/// What is left of both, once the sender is taken off the name.
pub const ENDING: &str = "text.html";
/// How a line of a program can begin, where it has none of the signs that prose seldom has.
const OPENINGS: [&str; 11] = [
    "#", "//", "/*", "import ", "from ", "package ", "class ", "def ", "while ", "for ", "try:",
];
const LINE_TAGS: [&str; 5] = ["p", "div", "br", "pre", "li"];
/// The page does not say its language. The first text that it holds decides, and each extension is tried.
const SIGNS: [(&str, &[&str]); 11] = [
    ("std::", &["cpp"]),
    ("using namespace", &["cpp"]),
    ("#include", &["c", "cpp"]),
    ("void main(String", &["java"]),
    ("void Main(", &["cs"]),
    ("package main", &["go"]),
    ("fun main(", &["kt"]),
    ("fn main(", &["rs"]),
    ("console.log", &["js"]),
    ("writeln", &["pas"]),
    ("print", &["py"]),
];

pub fn is_page(path: &str) -> bool {
    PAGE_NAMES.iter().any(|name| path.ends_with(name))
}

/// Each way to take the page for a program, with a name for it. Students greet the teacher above their
/// code and sign below it, so one way leaves such lines out.
pub fn sources(name: &str, page: &[u8]) -> Vec<(String, String)> {
    let stem = name.trim_end_matches(".html");
    let whole = text_of(&encoding::source_text(page));
    let code = without_words(&whole);
    let mut sources = Vec::new();
    for extension in extensions_for(&code) {
        sources.push((format!("{stem}.{extension}"), whole.clone()));
        if code.trim() != whole.trim() {
            sources.push((format!("{stem}-code.{extension}"), code.clone()));
        }
    }
    sources
}

/// From the first line that looks like code to the last.
fn without_words(text: &str) -> String {
    let is_code = |line: &&str| {
        let is_call = line.contains('(') && line.trim_end().ends_with(')') && !line.contains(" (");
        let is_indented = line.starts_with([' ', '\t']) && !line.trim().is_empty();
        line.contains([';', '{', '}', '='])
            || is_call
            || is_indented
            || line.trim_end() == "end."
            || OPENINGS.iter().any(|opening| line.starts_with(opening))
    };
    let lines: Vec<&str> = text.lines().collect();
    match (
        lines.iter().position(is_code),
        lines.iter().rposition(is_code),
    ) {
        (Some(first), Some(last)) => lines[first..=last].join("\n") + "\n",
        _ => String::new(),
    }
}

/// The text as a browser shows it.
fn text_of(page: &str) -> String {
    let is_among = |names: &[&str], tag: &[u8]| names.iter().any(|name| name.as_bytes() == tag);
    let mut text = String::new();
    for Ok(token) in Tokenizer::new(page) {
        match token {
            // What stands above is Canvas's heading.
            Token::EndTag(tag) if is_among(&["head", "h1"], &tag.name) => text.clear(),
            Token::StartTag(tag) if is_among(&LINE_TAGS, &tag.name) && !text.ends_with('\n') => {
                text.push('\n');
            }
            Token::String(part) => text += &String::from_utf8_lossy(&part),
            _ => {}
        }
    }
    text.replace('\u{a0}', " ")
}

fn extensions_for(text: &str) -> &'static [&'static str] {
    let sign = SIGNS.iter().find(|(sign, _)| text.contains(sign));
    sign.map_or(&[], |(_, extensions)| extensions)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_above_and_below_the_code_are_left_out() {
        for (text, expected) in [
            (
                "Dear Professor, my solution:\n#include <a>\nint main() {}\nThanks",
                "#include <a>\nint main() {}\n",
            ),
            (
                "Name: Dan (group 2)\n\ndef f():\n  return 1\nprint(f())\nBye",
                "def f():\n  return 1\nprint(f())\n",
            ),
            ("Please see the attached file. I print YES or NO.", ""),
        ] {
            assert_eq!(without_words(text), expected);
        }
    }

    #[test]
    fn a_page_gives_its_lines_and_their_language() {
        for (page, expected, extensions) in [
            (
                "<head><meta charset=\"UTF-8\"></head><pre>#include &lt;a&gt;\n&#039;</pre>",
                "#include <a>\n'",
                &["c", "cpp"][..],
            ),
            (
                "<h1>Lab: Ann</h1><p>if a:</p><p>&nbsp; print(1)<br>x &amp; y</p>",
                "if a:\n  print(1)\nx & y",
                &["py"],
            ),
            (
                "<P>print(a < b &times; 2)<BR>x",
                "print(a < b × 2)\nx",
                &["py"],
            ),
            ("<p>See my <b>file</b></p></div>", "See my file", &[]),
        ] {
            let text = text_of(page);
            assert_eq!((text.trim(), extensions_for(&text)), (expected, extensions));
        }
    }
}
