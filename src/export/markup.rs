//! The statement as Markdown and as HTML.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use pulldown_cmark::{Event, Options, Parser};

use super::Contents;
use crate::maze::answer_text;
use crate::problem::Statement;

pub fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_MATH)
}

/// With the sample, in the fences that Hydro shows side by side.
pub fn markdown(contents: &Contents) -> String {
    let Statement {
        story,
        input,
        output,
        credit,
    } = &contents.statement;
    let sample = &contents.sample.input;
    let answers = answer_text(&contents.sample.answers);
    format!(
        "{story}\n\n## Input\n\n{input}\n\n## Output\n\n{output}\n\n## Sample\n\n\
         ```input1\n{sample}```\n\n```output1\n{answers}```\n\n*{credit}*\n"
    )
}

/// A whole page.
pub fn page(contents: &Contents) -> String {
    let Contents {
        edition,
        statement,
        sample,
        ..
    } = contents;
    let seconds = edition.time_limit.as_secs_f64();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head { meta charset="utf-8"; title { (edition.title) } }
            body {
                h1 { (edition.title) }
                p { (format!("Time limit: {seconds} s. Memory limit: {} MiB.", edition.memory_mib())) }
                (to_html(&statement.story))
                h2 { "Input" }
                (to_html(&statement.input))
                h2 { "Output" }
                (to_html(&statement.output))
                h2 { "Sample input" }
                pre { (sample.input) }
                h2 { "Sample output" }
                pre { (answer_text(&sample.answers)) }
                (to_html(&statement.credit))
            }
        }
    };
    page.into_string() + "\n"
}

pub fn to_html(markdown: &str) -> Markup {
    let events = parse(markdown).map(|event| match event {
        Event::InlineMath(formula) => Event::InlineHtml(plain_formula(&formula).into()),
        other => other,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    PreEscaped(html.replace("</p>\n", "</p>"))
}

/// A site need not have a typesetter for formulas, so they are set as text.
fn plain_formula(formula: &str) -> String {
    if formula.parse::<u32>().is_ok() {
        return formula.into();
    }
    html! { var { (formula.replace("\\le", "≤")) } }.into_string()
}
