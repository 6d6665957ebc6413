//! A program that a student typed into the site's editor, which the site saves as a page.

use quick_xml::events::Event;

/// Moodle's and Canvas's.
const PAGE_NAMES: [&str; 2] = ["onlinetext.html", "_text.html"];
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

/// The text as a browser shows it.
pub fn text_of(page: &str) -> Result<String, quick_xml::Error> {
    let mut reader = quick_xml::Reader::from_str(page);
    let config = reader.config_mut();
    (
        config.check_end_names,
        config.allow_unmatched_ends,
        config.allow_dangling_amp,
    ) = (false, true, true);
    let mut text = String::new();
    loop {
        match reader.read_event()? {
            Event::Eof => return Ok(text.replace('\u{a0}', " ")),
            // What stands above is Canvas's heading.
            Event::End(tag) if ["head", "h1"].contains(&tag.name().as_ref()) => text.clear(),
            Event::Start(tag) | Event::Empty(tag)
                if LINE_TAGS.contains(&tag.name().as_ref()) && !text.ends_with('\n') =>
            {
                text.push('\n')
            }
            Event::Text(part) => text += &part.into_inner(),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", name.into_inner()).replace("&nbsp;", " ");
                text +=
                    &quick_xml::escape::unescape(&reference).unwrap_or(reference.as_str().into());
            }
            _ => {}
        }
    }
}

pub fn extensions_for(text: &str) -> &'static [&'static str] {
    let sign = SIGNS.iter().find(|(sign, _)| text.contains(sign));
    sign.map_or(&[], |(_, extensions)| extensions)
}

#[cfg(test)]
mod tests {
    use super::*;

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
            ("<p>See my <b>file</b></p></div>", "See my file", &[]),
        ] {
            let text = text_of(page).unwrap();
            assert_eq!((text.trim(), extensions_for(&text)), (expected, extensions));
        }
    }
}
