//! The statement as LaTeX.

use pulldown_cmark::{Event, TagEnd};

use super::{Contents, markup};

/// Without the sample and the limits, which the contest system adds.
pub fn statement(contents: &Contents) -> String {
    let statement = &contents.statement;
    let parts = [
        format!("\\problemname{{{}}}", contents.edition.title),
        from_markdown(&statement.story),
        format!("\\emph{{{}}}", from_markdown(&statement.credit)),
        "\\section*{Input}".into(),
        from_markdown(&statement.input),
        "\\section*{Output}".into(),
        from_markdown(&statement.output),
    ];
    parts.join("\n\n") + "\n"
}

fn from_markdown(markdown: &str) -> String {
    let mut latex = String::new();
    for event in markup::parse(markdown) {
        match event {
            Event::Text(text) => latex += &text,
            Event::Code(code) => latex += &format!("``\\texttt{{{code}}}''"),
            Event::InlineMath(formula) => latex += &format!("${formula}$"),
            Event::SoftBreak => latex += "\n",
            Event::End(TagEnd::Paragraph) => latex += "\n\n",
            _ => {}
        }
    }
    latex.trim_end().into()
}
