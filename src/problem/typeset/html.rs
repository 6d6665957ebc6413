//! Markdown as HTML that needs no other file.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use pulldown_cmark::{Event, Tag};

use super::Document;
use crate::{Images, markdown};

/// Signs of TeX that a formula may hold, as text.
const SIGNS: [(&str, &str); 8] = [
    ("\\leq", "≤"),
    ("\\geq", "≥"),
    ("\\neq", "≠"),
    ("\\le ", "≤ "),
    ("\\ge ", "≥ "),
    ("\\ne ", "≠ "),
    ("\\times", "×"),
    ("\\cdot", "·"),
];

/// With each document in turn. There is at least one.
pub fn page(documents: &[Document]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(documents[0].language) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (documents[0].title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                @for document in documents {
                    section lang=(document.language) {
                        h1 { (document.title) }
                        (fragment(&document.body, &document.images))
                    }
                }
            }
        }
    };
    page.into_string() + "\n"
}

pub fn fragment(text: &str, images: &Images) -> Markup {
    let events = markdown::parse(text).map(|mut event| {
        match &mut event {
            Event::InlineMath(formula) | Event::DisplayMath(formula) => {
                return Event::InlineHtml(plain_formula(formula).into());
            }
            Event::Start(Tag::Image { dest_url, .. }) if images.contains_key(&**dest_url) => {
                *dest_url = images[&**dest_url].data_address().into();
            }
            // Any other kind of address could run a script.
            Event::Start(Tag::Link { dest_url, .. })
                if dest_url.contains(':')
                    && !markdown::is_on_the_web(dest_url)
                    && !dest_url.starts_with("mailto:") =>
            {
                *dest_url = "".into();
            }
            _ => {}
        }
        event
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    PreEscaped(html)
}

/// A site need not have a typesetter for formulas, so they are set as text.
fn plain_formula(formula: &str) -> String {
    if formula.parse::<u32>().is_ok() {
        return formula.into();
    }
    let mut text = formula.to_owned();
    for (sign, letter) in SIGNS {
        text = text.replace(sign, letter);
    }
    html! { var { (text) } }.into_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_set_as_text_and_nothing_can_run() {
        for (markdown, html) in [
            ("$12$", "12"),
            (r"$2 \le N < M$", "<var>2 ≤ N &lt; M</var>"),
            ("a <script>b</script>", "a &lt;script&gt;b&lt;/script&gt;"),
            ("[a](javascript:b)", r#"<a href="">a</a>"#),
            (
                "[a](https://b.example)",
                r#"<a href="https://b.example">a</a>"#,
            ),
        ] {
            let drawn = fragment(markdown, &Images::new()).into_string();
            assert_eq!(drawn, format!("<p>{html}</p>\n"));
        }
    }
}
