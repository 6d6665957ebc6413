//! The Markdown of a story: CommonMark, with tables, and formulas between dollar signs.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::Images;

const OPTIONS: Options = Options::ENABLE_MATH.union(Options::ENABLE_TABLES);

/// What looks like HTML in a story is text, as it has to be in LaTeX.
pub fn parse(markdown: &str) -> impl Iterator<Item = Event<'_>> {
    Parser::new_ext(markdown, OPTIONS).map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        other => other,
    })
}

pub fn image_addresses(markdown: &str) -> Vec<String> {
    let mut addresses = Vec::new();
    for event in parse(markdown) {
        if let Event::Start(Tag::Image { dest_url, .. }) = event {
            addresses.push(dest_url.into_string());
        }
    }
    addresses
}

pub fn is_on_the_web(address: &str) -> bool {
    address.starts_with("https://") || address.starts_with("http://")
}

/// Plain text, as Markdown.
pub fn escaped(text: &str) -> String {
    let mut markdown = String::new();
    for letter in text.chars() {
        if "\\`*_<>[]$&|#".contains(letter) {
            markdown.push('\\');
        }
        markdown.push(letter);
    }
    markdown
}

/// For a reader of Markdown other than ours. HTML becomes text, and each image is named as its file is
/// in a package, after `prefix`.
pub fn for_others(markdown: &str, images: &Images, prefix: &str) -> String {
    let mut text = String::new();
    let mut copied = 0;
    let mut events = Parser::new_ext(markdown, OPTIONS).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let replacement = match event {
            Event::Html(_) | Event::InlineHtml(_) => markdown[range.clone()].replace('<', "&lt;"),
            Event::Start(Tag::Image { dest_url, .. }) if images.contains_key(&*dest_url) => {
                let caption = caption(events.by_ref().map(|(event, _)| event));
                format!(
                    "![{}]({prefix}{})",
                    escaped(&caption),
                    images[&*dest_url].file_name()
                )
            }
            _ => continue,
        };
        if range.start >= copied {
            text += &markdown[copied..range.start];
            text += &replacement;
            copied = range.end;
        }
    }
    text + &markdown[copied..]
}

/// Takes the rest of an image that has just begun, and gives its words.
pub fn caption<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let mut caption = String::new();
    for event in events.take_while(|event| *event != Event::End(TagEnd::Image)) {
        if let Event::Text(text) | Event::Code(text) | Event::InlineMath(text) = event {
            caption += &text;
        }
    }
    caption
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Image;

    #[test]
    fn others_get_no_html_and_the_images_by_their_new_names() {
        let image = Image::new("png", Vec::new()).unwrap();
        let images = Images::from([("a b.png".into(), image)]);
        for (story, expected) in [
            ("a <b>c `<i>`", "a &lt;b>c `<i>`"),
            (
                "![*A* maze](<a b.png> 'x')!",
                "![A maze](file://image-e3b0c442.png)!",
            ),
            (
                "![m][1]\n\n[1]: <a b.png>",
                "![m](file://image-e3b0c442.png)\n\n[1]: <a b.png>",
            ),
            (
                "![m](https://example.com/a.png)",
                "![m](https://example.com/a.png)",
            ),
        ] {
            assert_eq!(for_others(story, &images, "file://"), expected);
        }
    }
}
