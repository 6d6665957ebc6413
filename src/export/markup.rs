//! A statement as Markdown and as HTML.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use pulldown_cmark::{Event, Options, Parser, Tag};

use super::Contents;
use crate::problem::Statement;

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

/// What looks like HTML in a story is text, as it has to be in LaTeX.
pub fn parse(markdown: &str) -> impl Iterator<Item = Event<'_>> {
    Parser::new_ext(markdown, Options::ENABLE_MATH).map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        other => other,
    })
}

pub fn has_image(markdown: &str) -> bool {
    parse(markdown).any(|event| matches!(event, Event::Start(Tag::Image { .. })))
}

/// With the sample, in the fences that Hydro shows side by side.
pub fn markdown(contents: &Contents, statement: &Statement) -> String {
    let mut text = without_html(&statement.story) + "\n\n";
    for (heading, section) in statement.sections() {
        text += &format!("## {heading}\n\n{section}\n\n");
    }
    text += &format!("## {}\n\n", statement.phrases.sample_heading);
    text += &format!("```input1\n{}```\n\n", contents.sample.input);
    text += &format!("```output1\n{}```\n\n", contents.sample.answer_text());
    let mut credit = String::new();
    for letter in statement.credit.chars() {
        if "\\`*_<>[]$&".contains(letter) {
            credit.push('\\');
        }
        credit.push(letter);
    }
    text + &format!("*{credit}*\n")
}

fn without_html(markdown: &str) -> String {
    let mut text = String::new();
    let mut copied = 0;
    for (event, range) in Parser::new_ext(markdown, Options::ENABLE_MATH).into_offset_iter() {
        if matches!(event, Event::Html(_) | Event::InlineHtml(_)) && range.start >= copied {
            text += &markdown[copied..range.start];
            text += &markdown[range.clone()].replace('<', "&lt;");
            copied = range.end;
        }
    }
    text + &markdown[copied..]
}

/// A whole page, with each language in turn.
pub fn page(contents: &Contents, mebibytes: u64) -> String {
    let first = &contents.statements[0];
    let page = html! {
        (DOCTYPE)
        html lang=(first.language) {
            head { meta charset="utf-8"; title { (first.title) } }
            body {
                @for statement in &contents.statements {
                    @let phrases = statement.phrases;
                    @let limits = phrases.limits.replace("{seconds}", &contents.seconds().to_string());
                    section lang=(statement.language) {
                        h1 { (statement.title) }
                        p { (limits.replace("{mebibytes}", &mebibytes.to_string())) }
                        (to_html(&statement.story))
                        @for (heading, section) in statement.sections() {
                            h2 { (heading) }
                            (to_html(section))
                        }
                        h2 { (phrases.sample_input_heading) }
                        pre { (contents.sample.input) }
                        h2 { (phrases.sample_output_heading) }
                        pre { (contents.sample.answer_text()) }
                        p { em { (statement.credit) } }
                    }
                }
            }
        }
    };
    page.into_string() + "\n"
}

pub fn to_html(markdown: &str) -> Markup {
    let events = parse(markdown).map(|event| match event {
        Event::InlineMath(formula) | Event::DisplayMath(formula) => {
            Event::InlineHtml(plain_formula(&formula).into())
        }
        other => other,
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
